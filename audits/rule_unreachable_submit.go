package audits

import (
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreachable-submit", Category: matrix.Reach, Severity: Error,
	Summary: "No scroll position shows a form's submit control whole and clear of the page's bars.",
	Doc: `This is unreachable-control for the control that submits a form or is its primary action. The user can fill in the
form and cannot send it.`,
	Hint: "let the form scroll (max-height: 100dvh; overflow-y: auto), or leave room for the bar that covers its end",
	Example: Example{
		Failing: `<form style="position: fixed; inset: 16px; overflow: hidden">
  <p style="height: 1200px">Your address</p>
  <button>Order</button>
</form>`,
		Passing: `<form style="position: fixed; inset: 16px; overflow: auto">
  <p style="height: 1200px">Your address</p>
  <button>Order</button>
</form>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: plainOrVariant,
	check: func(c *ruleContext) {
		for _, group := range c.reach.Groups(func(u reach.Unreachable) bool { return c.Is(u.Node, geometry.Submit) }) {
			c.report(c.reach.ControlDraft(group, "this submit control"))
		}
	},
})

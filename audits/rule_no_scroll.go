package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "no-scroll", Category: matrix.Reach, Severity: Error,
	Summary: "Text or controls lie past the viewport, and nothing scrolls to them.",
	Doc: `Text or controls extend past the viewport, and the user has no way to scroll to them: a wide table in a card that
clips it, or a long form on a page with overflow: hidden. A script can scroll such a box, but a person cannot, so the
wheel, a finger and a mouse drag are tried first.`,
	Hint: "let the box that clips it scroll, or make it fit",
	Example: Example{
		Failing: `<main style="height: 100dvh; overflow: hidden">
  <h1 style="height: 1200px">Terms</h1>
  <p>The last paragraph</p>
</main>`,
		Passing: `<main style="height: 100dvh; overflow: auto">
  <h1 style="height: 1200px">Terms</h1>
  <p>The last paragraph</p>
</main>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: plainOrVariant,
	check: checkNoScroll,
})

func checkNoScroll(c *ruleContext) {
	for _, group := range c.reach.Groups(func(u reach.Unreachable) bool {
		return u.Kind == reach.NoScroller && u.PastViewport || u.Kind == reach.StuckScroller && u.Cause == geometry.Root
	}) {
		u, d := group[0], c.reach.Draft(group[0])
		d.Node, d.Amount = blame.Culprit(c.View, c.probe, c.OutermostClipped(u.Clipping), u.Edge), group.Furthest()
		d.Related = append([]geometry.NodeID{u.Cause}, group.Nodes()...)
		d.Evidence = finding.Evidence{Edge: u.Edge, By: c.Box(d.Node).Past(u.Window.Reach, u.Edge), Scrolled: u.Kind != reach.StuckScroller}
		if d.Evidence.By <= geometry.Rounding {
			d.Evidence.Victim, d.Evidence.By = u.Node, u.By
		}
		obstacle := "nothing lets the user scroll to it"
		if u.Kind == reach.StuckScroller {
			obstacle = finding.ScrollInput(c.Cell) + " does not scroll the page"
		}
		d.Message = fmt.Sprintf("content runs %s past what the viewport shows at the %s, and %s", finding.Px(d.Amount), u.Edge, obstacle)
		c.report(d)
	}
	c.listOpaqueFrames()
}

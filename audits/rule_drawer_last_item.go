package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "drawer-last-item", Category: matrix.Overlap, Severity: Error,
	Summary: "The last item of an open drawer, sidebar or bottom sheet cannot be scrolled into view.",
	Doc: `When the drawer is scrolled to its end, its last item is still below the visible area or under a system bar. The usual
cause is a height of 100vh, which does not shrink when the URL bar shows.

A drawer is a tall, fixed or sticky box at the side of the screen, or such a box marked up as navigation or a sidebar.
A bottom sheet is a wide fixed box at the bottom that is taller than a bar.`,
	Hint: "give the drawer height: 100dvh and padding-bottom: env(safe-area-inset-bottom)",
	Example: Example{
		Failing: `<nav style="position: fixed; top: 0; left: 0; width: 240px; height: 100vh; overflow-y: auto">
  <div style="height: 1200px">Menu</div>
  <a href="/sign-out">Sign out</a>
</nav>`,
		Passing: `<nav style="position: fixed; top: 0; left: 0; width: 240px; height: 100dvh; overflow-y: auto">
  <div style="height: 1200px">Menu</div>
  <a href="/sign-out">Sign out</a>
</nav>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: func(cell matrix.Cell) bool { return anyChrome(cell) && cell.Chrome.Kind != matrix.Keyboard },
	check: func(c *ruleContext) {
		for drawer, item := range c.reach.HiddenLastItems {
			d := c.reach.ChromeDraft(item, drawer)
			d.Hint += c.seeExplain()
			d.Amount, d.WarningReason = item.By, c.reach.Try(item).WarningReason
			d.Message = fmt.Sprintf("%sthis last item ends %s below what shows when its drawer is scrolled to the end", finding.InChromeState(c.Cell), finding.Px(item.By))
			c.report(d)
		}
	},
})

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "control-under-chrome", Category: matrix.Overlap, Severity: Error,
	Summary: "The URL bar, a system bar, the notch or the keyboard hides part of a control.",
	Doc: `Part of a button, link or field, not counting its padding, lies under one of these or is pushed out of view by it, and
no scroll position shows it. A control that is out of reach even without them is reported by unreachable-control.

Only text fields and their form's submit control are checked against the keyboard. Where the user can pan the page
out from under it, which is the default, a fixed field that it hides is a warning.

Under viewport-fit=cover, a page reaches under the notch and the system bars, and env(safe-area-inset-top), -right,
-bottom and -left give the room that they take. The URL bar is no inset: it shrinks dvh, and leaves vh as it is.`,
	Hint: "pad the box that holds it with env(safe-area-inset-*)",
	Example: Example{
		Failing: `<meta name="viewport" content="width=device-width, viewport-fit=cover">
<nav style="position: fixed; bottom: 0"><button>Home</button></nav>`,
		Passing: `<meta name="viewport" content="width=device-width, viewport-fit=cover">
<nav style="position: fixed; bottom: env(safe-area-inset-bottom)"><button>Home</button></nav>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: func(cell matrix.Cell) bool { return anyChrome(cell) && !cell.Plain() },
	check: checkControlUnderChrome,
	// Chrome lies over the screen, so what it hides has not been clipped away.
	checkClipped: checkControlUnderChrome,
})

func checkControlUnderChrome(c *ruleContext) {
	pannable := c.Measurement.Pannable
	for _, group := range c.reach.Groups(func(u reach.Unreachable) bool {
		return !pannable || u.Window.Fixed != geometry.Root && u.Kind != reach.UnderBar
	}) {
		u := group[0]
		holder := u.Window.Fixed
		if holder == geometry.Root && u.Kind != reach.UnderBar {
			holder = c.OutermostClipped(u.Clipping)
		}
		d := c.reach.ChromeDraft(u.Clipping, holder)
		d.Peers, d.WarningReason, d.Cause = group[1:].Nodes(), u.WarningReason, c.reach.CauseKey(u)
		d.Message = fmt.Sprintf("%s%s of this control is hidden at the %s, and no scroll position frees it", finding.InChromeState(c.Cell), finding.Px(d.Amount), u.Edge)
		if u.Kind == reach.UnderBar {
			d.Related, d.Suspects, d.Hint = []geometry.NodeID{u.Cause}, nil, "leave room for the bar, insets included, at the end of the page"
			d.Evidence.Against = u.Cause
			d.Message = finding.InChromeState(c.Cell) + "this control stays under " + c.reach.NameCover(u.Cause)
		}
		if d.Hint += c.seeExplain(); pannable {
			d.WarningReason = "the user can pan to it"
		}
		c.report(d)
	}
	c.listOpaqueFrames()
	if c.probe.Experiments() {
		c.listUntriedScrollers(anyWay)
	}
	for id := range c.Drawn(geometry.OpenEnded) {
		if !c.Box(id).Intersect(c.Box(geometry.Root)).Within(c.Unobscured(), geometry.Rounding) {
			c.undecided(id, "it reaches under a system bar or the keyboard, and how far it scrolls is not known")
		}
	}
}

package audits

import (
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreachable-control", Category: matrix.Reach, Severity: Error,
	Summary: "No scroll position shows a control whole and clear of the page's bars.",
	Doc: `No scrolling that a person can do, by finger on phones and tablets and by wheel on desktops, puts the control wholly
inside the viewport and clear of fixed or sticky bars, and of invisible boxes that take its clicks. A control that is
larger than the viewport only has to be scrollable from end to end.

A drawer or menu that is open and has no room for its controls counts too, as when a backdrop-filter or a transform on
the header keeps a fixed drawer within it.

A control is ignored if it is in a closed box, off screen in a carousel, inert or behind a modal. It is also ignored
under a popup or a toast that closes on Escape or by itself. It is a warning if it is covered by what may be an open
drawer or menu, or in part by a floating button or a toast.`,
	Hint: "let the box that clips it scroll, or leave room for the bar that covers it",
	Example: Example{
		Failing: `<main style="padding-top: 1200px"><a href="/help">Help</a></main>
<footer style="position: fixed; inset: auto 0 0; height: 64px; background: teal">Basket</footer>`,
		Passing: `<main style="padding-top: 1200px; padding-bottom: 64px"><a href="/help">Help</a></main>
<footer style="position: fixed; inset: auto 0 0; height: 64px; background: teal">Basket</footer>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: plainOrVariant,
	check: func(c *ruleContext) {
		for _, group := range c.reach.Groups(func(u reach.Unreachable) bool {
			return c.Is(u.Node, geometry.Control) && !c.Is(u.Node, geometry.Submit)
		}) {
			c.report(c.reach.ControlDraft(group, "this control"))
		}
	},
})

package audits

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreachable-control", Category: matrix.Reach, Severity: Error,
	Summary: "No scroll position shows a control whole and clear of the bars.",
	Doc: `No scrolling that a person can do, by finger on mobile rows and by wheel on desktop ones, puts the control wholly
inside the viewport and clear of fixed or sticky bars and of invisible boxes that take its clicks. A control that is larger than the viewport only has to be
scrollable from end to end.

A drawer or menu that is open and has no room for its controls counts too, as when a backdrop-filter or a transform on
the header keeps a fixed drawer within it.

Controls that are closed away, off screen in a carousel, inert or behind a modal are not judged. Nor are those under a
popup or a toast that goes on Escape or by itself. One that is covered by what may be an open drawer or menu, or in part
by a floating button or a toast, draws a warning.`,
	Hint:  "let the box that crops it scroll, or leave room for the bar that covers it",
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	check: func(s *scene) {
		s.reportControls("this control", func(t trap) bool { return s.is(t.node, geometry.Control) && !s.is(t.node, geometry.Submit) })
	},
})

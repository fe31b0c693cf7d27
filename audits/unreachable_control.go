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
inside the viewport and clear of fixed or sticky bars. A control that is larger than the viewport only has to be
scrollable from end to end.

Controls that are closed away, parked in a carousel, inert or behind a modal are not judged. One that is covered by
what may be an open drawer or menu, or in part by a floating button, draws a warning.`,
	Hint:  "let the box that crops it scroll, or leave room for the bar that covers it",
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	check: func(s *scene) {
		s.reportControls("this control", func(t trap) bool { return s.is(t.node, geometry.Control) && !s.is(t.node, geometry.Submit) })
	},
})

package audits

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreachable-submit", Category: matrix.Reach, Severity: Error,
	Summary: "No scroll position shows a form's submit control whole and clear of the bars.",
	Doc: `As unreachable-control, for the control that submits a form or is its primary action. The user can fill the
form in and cannot send it.`,
	Hint:  "let the form scroll (max-height: 100dvh; overflow-y: auto), or leave room for the bar that covers its end",
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	check: func(s *scene) {
		s.reportControls("this submit control", func(t trap) bool { return s.is(t.node, geometry.Submit) })
	},
})

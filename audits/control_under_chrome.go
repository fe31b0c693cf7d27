package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "control-under-chrome", Category: matrix.Overlap, Severity: Error,
	Summary: "The URL bar, a system inset or the keyboard hides part of a control.",
	Doc: `Part of a button, link or field, its padding aside, lies under the chrome or is pushed out of view by it, and no
scroll position frees it. A control that is out of reach with no chrome at all belongs to category E.

Only text fields and their form's submit control are judged against the keyboard. Where the user can pan the page
out from under it, which is the default, a fixed field that it hides draws a warning.`,
	Hint:    "pad the box that holds it with env(safe-area-inset-*); see specs/app-layout/safe-area.kmd § Web",
	Needs:   []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	applies: func(cell matrix.Cell) bool { return cell.Chrome.Kind != matrix.NoChrome },
	check:   checkControlUnderChrome,
	// Chrome lies over the screen, so what it hides has not been clipped away.
	checkClipped: checkControlUnderChrome,
})

func checkControlUnderChrome(s *scene) {
	pannable := s.measurement.Pannable
	for _, group := range s.groupTraps(func(t trap) bool { return !pannable || t.window.Fixed != root && t.kind != underBar }) {
		t := group[0]
		holder := t.window.Fixed
		if holder == root && t.kind != underBar {
			holder = s.outermostCut(t.cut)
		}
		f := s.chromeFault(t.node, holder, t.edge, t.by)
		f.peers, f.doubt, f.cause = nodesOf(group[1:]), t.doubt, s.causeOf(t)
		f.message = fmt.Sprintf("%s, %s of this control is hidden at the %s, and no scroll position frees it", s.withChrome(), px(f.amount), t.edge)
		if t.kind == underBar {
			f.related, f.suspects, f.hint = []nodeID{t.cause}, nil, "leave room for the bar, insets included, at the end of the page"
			f.shown.Against = t.cause
			f.message = fmt.Sprintf("%s, this control stays under %s", s.withChrome(), s.nameCover(t.cause))
		}
		if pannable {
			f.doubt = "the user can pan to it"
		}
		s.report(f)
	}
	s.listUnseenFrames()
	if s.experiments() {
		s.listUntriedScrollers()
	}
	for id := range s.drawn(geometry.OpenEnded) {
		if !s.box(id).Intersect(s.box(root)).Within(s.box(root).Inset(s.measurement.Overlay), rounding) {
			s.undecided(id, "it reaches under the chrome, and how far it scrolls is not known")
		}
	}
}

func (s *scene) withChrome() string {
	if s.cell.Chrome.Kind == matrix.NoChrome {
		return "even with no chrome"
	}
	return "in the " + s.cell.Chrome.ID + " state"
}

// chromeFault starts the fault for a node that chrome hides, within the box that should have made room.
func (s *scene) chromeFault(id, holder nodeID, edge geometry.Edge, by float64) fault {
	f := fault{node: id, related: []nodeID{holder}, amount: min(by, s.substance(id)[edge.Axis].Len()), unit: "px"}
	f.shown = Evidence{Edge: edge, By: by + s.box(id).Past(s.substance(id), edge), Scrolled: true}
	heights := suspecting(holder, "height", "max-height", "min-height")
	switch overlay := s.measurement.Overlay.At(edge); {
	case s.cell.Chrome.Kind == matrix.Keyboard:
		f.hint = "raise it by env(keyboard-inset-height), or ask for interactive-widget=resizes-content and size it in dvh"
	case overlay > 0:
		f.hint = fmt.Sprintf("pad the box that holds it with env(safe-area-inset-%s); see specs/app-layout/safe-area.kmd § Web", edge)
		f.suspects = []suspect{suspecting(holder, "padding-"+edge.String(), edge.String(), "height")}
	default:
		f.hint = "size the box that holds it in dvh, not vh or px, and let it scroll; see specs/app-layout/safe-area.kmd § Web"
		f.suspects = []suspect{heights}
	}
	return f
}

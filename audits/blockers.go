package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// blockedShare is the part of a control from which an invisible box that moves with the page takes its clicks.
	blockedShare = 0.8
	maxBlockers  = 200
	// maxCardControls tells a card from a table or a form.
	maxCardControls = 4
	// maxVictims bounds the controls that are tried against one box. The rest would only lengthen its finding.
	maxVictims = 8
)

// takesInputUnseen reports whether a box takes clicks where it draws nothing of its own. A control may be invisible
// on purpose, as a file input over its button is.
func (s *scene) takesInputUnseen(id nodeID) bool {
	seen := s.box(id).Intersect(s.Window(id).Reach)
	return s.is(id, geometry.TakesInput) && (s.is(id, geometry.Hidden) || !s.is(id, geometry.Painted|geometry.Image)) && !s.is(id, geometry.Body|geometry.Inert|geometry.Moving) &&
		!s.isWithin(id, geometry.Control) && min(seen.Width(), seen.Height()) > speck && !s.Window(id).Shut
}

// findBlockers lists the invisible boxes that lie in the page and move with it. Those that are fixed count as bars.
func (s *scene) findBlockers() (blockers []nodeID) {
	for i, node := range s.Nodes {
		id := nodeID(i)
		if node.Is(geometry.OutOfFlow) && node.Container != screen && len(blockers) < maxBlockers && s.takesInputUnseen(id) &&
			s.countIn(id, geometry.Text|geometry.Image|geometry.Painted) == 0 {
			blockers = append(blockers, id)
		}
	}
	return blockers
}

// trapByBlocker leaves out a box within the control's own card or widget, such as one that shows on hover.
func (b bars) trapByBlocker(id nodeID) (trap, bool) {
	rect := b.substance(id)
	for _, blocker := range b.blockers {
		container := b.Nodes[blocker].Container
		inOwnWidget := container > root && b.Holds(container, id) && b.box(container).Area() < layerShare*b.Page.Area() &&
			b.countIn(container, geometry.Control) <= maxCardControls
		if inOwnWidget || b.areKin(blocker, id) || !b.isWorthTrying(blocker) || !b.is(id, geometry.TakesInput) || b.Window(blocker).Travel != b.Window(id).Travel ||
			b.box(blocker).Intersect(b.Window(blocker).Reach).Intersect(rect).Area() < blockedShare*rect.Area() {
			continue
		}
		view, _ := b.look(id, geometry.Point{b.box(id)[geometry.X].Lo, b.Page.Height() / 3}, []nodeID{blocker})
		isOver := slices.ContainsFunc(view.Over, func(over contract.Placed) bool { return over.Node == blocker })
		if b.count(blocker, isOver); isOver && len(b.popups()) == 0 {
			return trap{cut: cut{node: id, edge: geometry.Bottom, by: rect.Height(), window: b.Window(id), layout: b.Layout}, kind: underBar, cause: blocker}, true
		}
	}
	return trap{}, false
}

// tally counts the controls that an invisible box was found to lie over and under.
type tally struct{ over, under int }

func (b bars) count(blocker nodeID, isOver bool) {
	t := b.tallies[blocker]
	if isOver {
		t.over++
	} else {
		t.under++
	}
	b.tallies[blocker] = t
}

// isWorthTrying is false for a box that has shown itself to be a background, or whose fault is known well enough.
func (b bars) isWorthTrying(blocker nodeID) bool {
	t := b.tallies[blocker]
	return t.over < maxVictims && (t.over > 0 || t.under < maxVictims)
}

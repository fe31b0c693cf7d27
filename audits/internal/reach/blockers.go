package reach

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/modal"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// blockedShare is the part of a control from which an invisible box that moves with the page takes its clicks.
	blockedShare = 0.8
	maxBlockers  = 200
	// maxCardControls tells a card from a table or a form.
	maxCardControls = 4
	// maxTried bounds the controls that are tried against one box. The rest would only lengthen its finding.
	maxTried = 8
)

// takesClicksUnseen reports whether a box takes clicks where it draws nothing of its own. A control may be invisible
// on purpose, as a file input over its button is.
func takesClicksUnseen(v *visibility.View, id geometry.NodeID) bool {
	seen := v.Box(id).Intersect(v.Window(id).Reach)
	isInvisible := v.Is(id, geometry.Hidden) || !v.Is(id, geometry.Painted|geometry.Image)
	return v.Is(id, geometry.TakesInput) && isInvisible && !v.Is(id, geometry.Body|geometry.Inert|geometry.Moving) &&
		!v.IsWithin(id, geometry.Control) && min(seen.Width(), seen.Height()) > visibility.Tiny && !v.Window(id).Shut
}

// findBlockers lists the invisible boxes that lie in the page and move with it. Those that are fixed count as bars.
func findBlockers(v *visibility.View) (blockers []geometry.NodeID) {
	for i, node := range v.Nodes {
		id := geometry.NodeID(i)
		if node.Is(geometry.OutOfFlow) && node.Container != geometry.Screen && len(blockers) < maxBlockers && takesClicksUnseen(v, id) &&
			v.CountIn(id, geometry.Text|geometry.Image|geometry.Painted) == 0 {
			blockers = append(blockers, id)
		}
	}
	return blockers
}

// checkBlockers leaves out a box within the control's own card or widget, such as one that shows on hover.
func (b bars) checkBlockers(id geometry.NodeID) (Unreachable, bool) {
	rect := b.ContentBox(id)
	for _, blocker := range b.blockers {
		container := b.Nodes[blocker].Container
		inOwnWidget := container > geometry.Root && b.Holds(container, id) && b.Box(container).Area() < modal.ScreenShare*b.Page.Area() &&
			b.CountIn(container, geometry.Control) <= maxCardControls
		if inOwnWidget || b.AreNested(blocker, id) || !b.isWorthTrying(blocker) || !b.Is(id, geometry.TakesInput) || b.Window(blocker).Travel != b.Window(id).Travel ||
			b.Box(blocker).Intersect(b.Window(blocker).Reach).Intersect(rect).Area() < blockedShare*rect.Area() {
			continue
		}
		seen, _ := b.probe.Look(id, geometry.Point{b.Box(id)[geometry.X].Lo, b.Page.Height() / 3}, []geometry.NodeID{blocker})
		isOver := slices.ContainsFunc(seen.Over, func(over contract.Placed) bool { return over.Node == blocker })
		if b.count(blocker, isOver); isOver && len(b.Popups()) == 0 {
			hidden := visibility.Clipping{Node: id, Edge: geometry.Bottom, By: rect.Height(), Window: b.Window(id), Layout: b.Layout}
			return Unreachable{Clipping: hidden, Kind: UnderBar, Cause: blocker}, true
		}
	}
	return Unreachable{}, false
}

// stacking counts the controls that an invisible box was found to lie over and under.
type stacking struct{ over, under int }

func (b bars) count(blocker geometry.NodeID, isOver bool) {
	counts := b.stacking[blocker]
	if isOver {
		counts.over++
	} else {
		counts.under++
	}
	b.stacking[blocker] = counts
}

// isWorthTrying is false for a box that has shown itself to be a background, or that blocks enough controls already.
func (b bars) isWorthTrying(blocker geometry.NodeID) bool {
	counts := b.stacking[blocker]
	return counts.over < maxTried && (counts.over > 0 || counts.under < maxTried)
}

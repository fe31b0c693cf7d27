package content

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// Side is the page at one width.
type Side struct {
	*visibility.View
	// Shown has the keys of the text and controls that show, in the order of the tree.
	Shown []uint64
	// NodeOf has every node that shows, by key.
	NodeOf map[uint64]geometry.NodeID
	// clipped has what lies past an edge, unless it is in a closed drawer, and the boxes that are left empty. That does not count, since any pixel of width moves some text over some edge.
	clipped map[uint64]bool
}

// NewSide reads what a measurement shows.
func NewSide(view *visibility.View) Side {
	s, page := Side{View: view, NodeOf: map[uint64]geometry.NodeID{}, clipped: map[uint64]bool{}}, New(view, nil, nil)
	for id := range geometry.NodeID(len(view.Nodes)) {
		key, float := view.KeyOf(id), view.NearestFloat(id)
		if view.IsShown(id) {
			s.NodeOf[key] = id
		} else if view.IsDrawn(id) && view.IsShown(float) || view.Box(id).Empty() && !view.Is(id, geometry.Text|geometry.Control|geometry.Hidden) {
			s.clipped[key] = true
		}
		if view.Is(id, geometry.Text|geometry.Control) && page.Counts(id) && !view.Is(id, geometry.Ornament) && !view.IsWithin(id, geometry.Slides) {
			s.Shown = append(s.Shown, key)
		}
	}
	return s
}

func (s Side) without(other Side) []uint64 {
	return slices.DeleteFunc(slices.Clone(s.Shown), func(key uint64) bool {
		_, isShown := other.NodeOf[key]
		return isShown || other.clipped[key]
	})
}

// Gap holds the keys of what belongs to the layout below a seam, and to that above. At the seam both show, or if Missing
// is set, neither does.
type Gap struct {
	Missing      bool
	Below, Above []uint64
}

// GapAt leaves out a layout that changes in two steps, in which one thing goes and then another.
func GapAt(below, seam, above Side) (gap Gap, found bool) {
	for _, gap := range []Gap{{true, below.without(seam), above.without(seam)}, {false, seam.without(above), seam.without(below)}} {
		if len(gap.Below) > 0 && len(gap.Above) > 0 {
			return gap, true
		}
	}
	return Gap{}, false
}

// Outermost is the highest box around a node that the other side does not show.
func (s Side) Outermost(id geometry.NodeID, other Side) geometry.NodeID {
	for ancestor := range s.Lineage(id, geometry.Root) {
		if _, isShown := other.NodeOf[s.KeyOf(ancestor)]; isShown || other.clipped[s.KeyOf(ancestor)] {
			break
		} else if s.IsShown(ancestor) {
			id = ancestor
		}
	}
	return id
}

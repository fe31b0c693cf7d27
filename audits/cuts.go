package audits

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// cut is a part of a node that no scroll position shows.
type cut struct {
	node nodeID
	edge geometry.Edge
	by   float64
	// cutter is the node whose edge hides it, or screen.
	cutter nodeID
	window *geometry.Window
	layout *geometry.Layout
}

// cutsOf lists the edges at which a rectangle passes the reach of a node's window, sides first.
func cutsOf(layout *geometry.Layout, id nodeID, rect geometry.Rect) (cuts []cut) {
	window := layout.Window(id)
	if rect.Within(window.Reach, rounding) {
		return nil
	}
	for _, edge := range geometry.Edges {
		if by := rect.Past(window.Reach, edge); by > rounding {
			cuts = append(cuts, cut{id, edge, by, window.Cutter(edge), window, layout})
		}
	}
	return cuts
}

// hidesAll reports whether all of a box lies beyond the cut's edge.
func (c cut) hidesAll(box geometry.Rect) bool {
	return box.Past(c.window.Reach, c.edge) >= box[c.edge.Axis].Len()-speck
}

// splits reports whether the cut's edge runs through a box.
func (c cut) splits(box geometry.Rect) bool {
	return box.Past(c.window.Reach, c.edge) > rounding && !c.hidesAll(box)
}

// isAtViewportSide reports whether a sideways cut is made by the viewport's edge, or by a wrapper that stands in for it.
func (s *scene) isAtViewportSide(c cut, rect geometry.Rect) bool {
	if rect.Past(s.Page, c.edge) <= rounding {
		return false
	}
	if s.isWholePage(c.cutter) {
		return true
	}
	full := s.Page[geometry.X]
	for id := range s.Lineage(c.cutter, root) {
		if s.is(id, geometry.Body) {
			full = full.Intersect(s.box(id)[geometry.X])
		}
	}
	span := s.box(c.cutter)[geometry.X]
	return span.Lo <= full.Lo+rounding && span.Hi >= full.Hi-rounding && s.Opening(c.cutter).Past(s.Extent(), c.edge) <= rounding
}

// outermostCut is the highest box below the cutter that crosses the same edge as the node.
func (s *scene) outermostCut(c cut) nodeID {
	outermost := c.node
	for id := range s.Lineage(c.node, c.cutter) {
		if s.is(id, geometry.Body) || s.box(id).Past(c.layout.Window(id).Reach, c.edge) <= rounding && !s.box(id).Empty() {
			break
		}
		if !s.box(id).Empty() {
			outermost = id
		}
		if s.Nodes[id].Container == screen {
			break
		}
	}
	return outermost
}

// mostSuspects bounds the search for what stretched a box.
const mostSuspects = 100

// culprit looks, inside a box that crosses a side, for the descendant that stretched it.
func (s *scene) culprit(outer nodeID, edge geometry.Edge) nodeID {
	width := s.box(outer).Width()
	room := min(s.box(max(s.Nodes[outer].Parent, root)).Width(), s.Page.Width())
	displaced := width < room/2 || s.ShiftOf(outer)[geometry.X] != 0
	if edge.Axis == geometry.Y || displaced || s.is(outer, geometry.OutOfFlow|geometry.Control|geometry.Text) {
		return outer
	}
	// What stretched a box fills it, but for padding. Every plain block fills it too, and must not crowd out the rest.
	var fillers, blocks []nodeID
	for id := outer + 1; id < s.After(outer); id++ {
		switch inner := s.box(id).Width(); {
		case s.is(id, geometry.OutOfFlow):
			id = s.After(id) - 1
		case inner < 0.7*width || inner > width+rounding:
		case s.is(id, geometry.Text|geometry.Image|geometry.Table):
			fillers = append(fillers, id)
		default:
			blocks = append(blocks, id)
		}
	}
	if len(fillers)+len(blocks) == 0 {
		return outer
	}
	widestFirst := func(a, b nodeID) int {
		return cmp.Or(cmp.Compare(s.box(b).Width(), s.box(a).Width()), cmp.Compare(a, b))
	}
	slices.SortFunc(fillers, widestFirst)
	suspects := slices.Concat([]nodeID{outer}, fillers[:min(len(fillers), mostSuspects)], blocks[:min(len(blocks), mostSuspects)])
	slices.SortFunc(suspects[1:], widestFirst)
	for i, detail := range s.describe(suspects...) {
		if detail.Rigid {
			return suspects[i]
		}
	}
	return outer
}

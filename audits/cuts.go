package audits

import (
	"math"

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
}

// cutsOf lists the edges at which a rectangle passes the reach of a node's window, sides first.
func cutsOf(layout *geometry.Layout, id nodeID, rect geometry.Rect) (cuts []cut) {
	window := layout.Window(id)
	if rect.Within(window.Reach, rounding) {
		return nil
	}
	for _, edge := range geometry.Edges {
		if by := rect.Past(window.Reach, edge); by > rounding {
			cuts = append(cuts, cut{id, edge, by, window.Cutter(edge), window})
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
		if s.is(id, geometry.Body) || s.box(id).Past(c.window.Reach, c.edge) <= rounding && !s.box(id).Empty() {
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

// deepestSearch bounds the descent from a stretched box to what stretched it.
const deepestSearch = 30

// culprit goes down from a box that crosses a side to the descendant that stretched it, if there is one.
func (s *scene) culprit(outer nodeID, edge geometry.Edge, bounds geometry.Rect) nodeID {
	parent := s.box(max(s.Nodes[outer].Parent, root))
	displaced := s.box(outer).Width() < min(parent.Width(), bounds.Width())/2 || s.ShiftOf(outer)[geometry.X] != 0
	if edge.Axis == geometry.Y || displaced || s.is(outer, geometry.OutOfFlow|geometry.Control|geometry.Text) {
		return outer
	}
	chain := []nodeID{outer}
	for len(chain) < deepestSearch {
		last, widest := chain[len(chain)-1], screen
		for child := range s.Children(last) {
			if !s.is(child, geometry.OutOfFlow) && (widest == screen || s.box(child).Width() > s.box(widest).Width()) {
				widest = child
			}
		}
		// What stretched a box fills it, but for padding.
		if widest == screen || s.box(widest).Width() < 0.7*s.box(outer).Width() || s.box(widest).Past(bounds, edge) <= -100 {
			break
		}
		chain = append(chain, widest)
	}
	if len(chain) == 1 {
		return outer
	}
	for i, detail := range s.describe(chain...) {
		wraps := s.is(chain[i], geometry.Text) && math.Abs(s.box(chain[i]).Width()-s.box(chain[max(i-1, 0)]).Width()) > s.box(chain[i]).Width()/4
		if _, exempt := s.MarkOf(chain[i], geometry.MarkOverflow); exempt || detail.Rigid && !wraps {
			return chain[i]
		}
	}
	return outer
}

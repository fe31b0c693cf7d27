package visibility

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

// Clipping is a part of a node that no scroll position shows.
type Clipping struct {
	Node geometry.NodeID
	Edge geometry.Edge
	By   float64
	// Clipper is the ancestor whose edge hides it, or geometry.Screen.
	Clipper geometry.NodeID
	Window  *geometry.Window
	Layout  *geometry.Layout
}

// Clippings lists the edges at which a rectangle passes the reach of a node's window, sides first.
func Clippings(layout *geometry.Layout, id geometry.NodeID, rect geometry.Rect) (all []Clipping) {
	window := layout.Window(id)
	if rect.Within(window.Reach, geometry.Rounding) {
		return nil
	}
	for _, edge := range geometry.Edges {
		if by := rect.Past(window.Reach, edge); by > geometry.Rounding {
			all = append(all, Clipping{id, edge, by, window.Cutter(edge), window, layout})
		}
	}
	return all
}

// HidesAll reports whether all of a box lies beyond the clipping edge.
func (c Clipping) HidesAll(box geometry.Rect) bool {
	return box.Past(c.Window.Reach, c.Edge) >= box[c.Edge.Axis].Len()-Tiny
}

// Splits reports whether the clipping edge runs through a box.
func (c Clipping) Splits(box geometry.Rect) bool {
	return box.Past(c.Window.Reach, c.Edge) > geometry.Rounding && !c.HidesAll(box)
}

// IsAtViewportSide reports whether a rectangle is clipped by the viewport's side, or by a wrapper that stands in for it.
func (v *View) IsAtViewportSide(c Clipping, rect geometry.Rect) bool {
	if rect.Past(v.Page, c.Edge) <= geometry.Rounding {
		return false
	}
	if v.IsWholePage(c.Clipper) {
		return true
	}
	full := v.Page[geometry.X]
	for id := range v.Lineage(c.Clipper, geometry.Root) {
		if v.Is(id, geometry.Body) {
			full = full.Intersect(v.Box(id)[geometry.X])
		}
	}
	span := v.Box(c.Clipper)[geometry.X]
	return span.Lo <= full.Lo+geometry.Rounding && span.Hi >= full.Hi-geometry.Rounding && v.Opening(c.Clipper).Past(v.Extent(), c.Edge) <= geometry.Rounding
}

// IsPastViewport reports whether it is the screen, and not just a box on it, that has no room for the node.
func (v *View) IsPastViewport(c Clipping) bool {
	if v.IsWholePage(c.Clipper) {
		return true
	}
	if v.PaintedBox(c.Node).Past(v.Page, c.Edge) <= geometry.Rounding {
		return false
	}
	opening, staysInPlace := v.Opening(c.Clipper), v.Window(c.Clipper).Travel.At(c.Edge) <= geometry.Rounding
	if c.Edge.Axis == geometry.X {
		// A small box clips its own text wherever it lies.
		if opening.Width() < v.Page.Width()/2 && opening.Past(v.Page, c.Edge) <= geometry.Rounding {
			return false
		}
		// In a sideways scroller, the viewport's side is not where it lies now.
		return staysInPlace || v.Window(c.Clipper).Scroller == geometry.Root
	}
	return staysInPlace && v.isTall(c.Clipper) || math.Abs(opening.Height()-v.Page.Height()) <= geometry.Rounding
}

func (v *View) isTall(clipper geometry.NodeID) bool {
	return v.Opening(clipper).Height() >= v.Page.Height()/2
}

// OutermostClipped is the highest box below the clipper that crosses the same edge as the node.
func (v *View) OutermostClipped(c Clipping) geometry.NodeID {
	outermost := c.Node
	for id := range v.Lineage(c.Node, c.Clipper) {
		if v.Is(id, geometry.Body) || v.Box(id).Past(c.Layout.Window(id).Reach, c.Edge) <= geometry.Rounding && !v.Box(id).Empty() {
			break
		}
		if !v.Box(id).Empty() {
			outermost = id
		}
		if v.Nodes[id].Container == geometry.Screen {
			break
		}
	}
	return outermost
}

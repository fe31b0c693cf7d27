package visibility

import (
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// minSlideSize tells the slides of a carousel from the items of a menu bar.
const minSlideSize = 100.0

// carouselIntent looks for a line of similar boxes, around the node, that is shown a few at a time.
func (v *View) carouselIntent(c Clipping) Intent {
	for id := range v.Lineage(c.Node, c.Clipper) {
		// The items of an open menu are not slides, whatever clips the menu.
		if v.Is(id, geometry.Table) || c.Clipper > geometry.Root && slices.Contains(v.Popups(), id) {
			return Intent{}
		}
	}
	declared := v.isDeclaredCarousel(c)
	for id := range v.Lineage(c.Node, c.Clipper) {
		box := v.Box(id)
		if v.Is(id, geometry.Inline) || box.Past(c.Window.Reach, c.Edge) <= geometry.Rounding || !v.hasNeighbour(id, c.Edge.Axis, !declared) {
			continue
		}
		switch {
		case c.HidesAll(box) && (declared || v.showsWholeSlides(id, c)):
			return Intent{IgnoreReason: OffscreenSlide}
		case declared && c.Splits(box) && box[c.Edge.Axis].Len() <= v.Opening(c.Clipper)[c.Edge.Axis].Len()+geometry.Rounding:
			return Intent{WarningReason: "it may be a carousel's next slide, which is meant to show in part"}
		}
	}
	return Intent{}
}

// IsSlide reports whether a box is one of a line of equal boxes, of which the clipper shows a whole number.
func (v *View) IsSlide(id geometry.NodeID, c Clipping) bool {
	return v.hasNeighbour(id, c.Edge.Axis, true) && v.showsWholeSlides(id, c)
}

// isDeclaredCarousel goes by the markup around the clipper, or by a track that has been moved along.
func (v *View) isDeclaredCarousel(c Clipping) bool {
	above := c.Clipper
	for range 3 {
		if above > geometry.Root {
			above = v.Nodes[above].Parent
		}
	}
	for id := range v.Lineage(c.Node, above) {
		// A dialog that slides in is not a track.
		if slices.Contains(v.Popups(), id) && !v.hasNeighbour(id, c.Edge.Axis, true) {
			return false
		}
		sideways := c.Edge.Axis == geometry.X
		// A tall list with a carousel's class name is still a list, unless a box of its own clips it.
		if v.Is(id, geometry.Slides) && (sideways || !v.IsWholePage(c.Clipper) && !v.isTall(c.Clipper)) {
			return true
		}
		if sideways && id > c.Clipper && -v.OffsetTowards(id, v.FarEdge(c.Clipper, geometry.X)) >= minSlideSize && !v.Is(id, geometry.OutOfFlow) {
			return true
		}
	}
	return false
}

// hasNeighbour reports whether the sibling before or after a box follows on from it along the axis.
func (v *View) hasNeighbour(id geometry.NodeID, axis geometry.Axis, sameLength bool) bool {
	parent, box := v.Nodes[id].Parent, v.Box(id)
	before := id - 1
	for before > parent && v.Nodes[before].Parent != parent {
		before = v.Nodes[before].Parent
	}
	for _, other := range [2]geometry.NodeID{before, v.After(id)} {
		if other <= parent || other >= v.After(parent) {
			continue
		}
		beside := v.Box(other)
		inLine := beside[axis.Cross()].Intersect(box[axis.Cross()]).Len() > 0 && beside[axis].Intersect(box[axis]).Len() <= geometry.Rounding
		if inLine && (!sameLength || math.Abs(beside[axis].Len()-box[axis].Len()) <= geometry.Rounding) {
			return true
		}
	}
	return false
}

// showsWholeSlides reports whether the clipper shows a whole number of the slides, which does not happen by accident.
func (v *View) showsWholeSlides(slide geometry.NodeID, c Clipping) bool {
	axis := c.Edge.Axis
	size, opening := v.Box(slide)[axis].Len(), v.Opening(c.Clipper)[axis].Len()
	onePerView := size >= 0.8*opening && size <= opening+geometry.Rounding
	switch {
	case axis == geometry.Y && (!onePerView || v.isTall(c.Clipper)):
		return false
	case !onePerView && (v.IsWholePage(c.Clipper) || size < minSlideSize || v.Is(slide, geometry.Control) && v.Box(slide).Height() < minSlideSize):
		return false
	}
	// Siblings come in order along the line, so the search ends at the first that is wholly beyond the edge.
	for sibling := range v.Children(v.Nodes[slide].Parent) {
		if c.Splits(v.Box(sibling)) {
			return false
		}
		if c.Edge == v.FarEdge(c.Clipper, axis) && c.HidesAll(v.Box(sibling)) {
			break
		}
	}
	return true
}

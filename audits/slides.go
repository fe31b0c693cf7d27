package audits

import (
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// smallestSlide tells the slides of a carousel from the items of a menu bar.
const smallestSlide = 100.0

// slideExcuse looks for a row of like boxes, around the node, that is shown a few at a time.
func (s *scene) slideExcuse(c cut) excuse {
	for id := range s.Lineage(c.node, c.cutter) {
		// The items of an open menu are not slides, whatever crops the menu.
		if s.is(id, geometry.Table) || c.cutter > root && slices.Contains(s.popups(), id) {
			return excuse{}
		}
	}
	declared := s.isDeclaredCarousel(c)
	for id := range s.Lineage(c.node, c.cutter) {
		box := s.box(id)
		if s.is(id, geometry.Inline) || box.Past(c.window.Reach, c.edge) <= rounding || !s.hasNeighbourInRow(id, c.edge.Axis, !declared) {
			continue
		}
		switch {
		case c.hidesAll(box) && (declared || s.fitsWhole(id, c)):
			return excuse{reason: parkedSlide}
		case declared && c.splits(box) && box[c.edge.Axis].Len() <= s.Opening(c.cutter)[c.edge.Axis].Len()+rounding:
			return excuse{doubt: "it may be a carousel's next slide, meant to peek in"}
		}
	}
	return excuse{}
}

// isDeclaredCarousel goes by the markup around the cutter, or by a track that has been moved along.
func (s *scene) isDeclaredCarousel(c cut) bool {
	above := c.cutter
	for range 3 {
		if above > root {
			above = s.Nodes[above].Parent
		}
	}
	for id := range s.Lineage(c.node, above) {
		// A dialog that slides in is no track.
		if slices.Contains(s.popups(), id) && !s.hasNeighbourInRow(id, c.edge.Axis, true) {
			return false
		}
		sideways := c.edge.Axis == geometry.X
		// A page of slides is wide; a tall list under such a name is still a list, unless a box of its own crops it.
		if s.is(id, geometry.Slides) && (sideways || !s.isWholePage(c.cutter) && !s.isScreenHigh(c)) {
			return true
		}
		if sideways && id > c.cutter && -s.push(id, s.farEdge(c.cutter, geometry.X)) >= smallestSlide && !s.is(id, geometry.OutOfFlow) {
			return true
		}
	}
	return false
}

func (s *scene) isScreenHigh(c cut) bool { return s.Opening(c.cutter).Height() >= s.Page.Height()/2 }

// hasNeighbourInRow reports whether the sibling before or after a box follows on from it along the axis.
func (s *scene) hasNeighbourInRow(id nodeID, axis geometry.Axis, sameLength bool) bool {
	parent, box := s.Nodes[id].Parent, s.box(id)
	before := id - 1
	for before > parent && s.Nodes[before].Parent != parent {
		before = s.Nodes[before].Parent
	}
	for _, other := range [2]nodeID{before, s.After(id)} {
		if other <= parent || other >= s.After(parent) {
			continue
		}
		beside := s.box(other)
		inRow := beside[axis.Cross()].Intersect(box[axis.Cross()]).Len() > 0 && beside[axis].Intersect(box[axis]).Len() <= rounding
		if inRow && (!sameLength || math.Abs(beside[axis].Len()-box[axis].Len()) <= rounding) {
			return true
		}
	}
	return false
}

// fitsWhole reports whether the cutter shows a whole number of the slides, which does not happen by accident.
func (s *scene) fitsWhole(slide nodeID, c cut) bool {
	axis := c.edge.Axis
	size, opening := s.box(slide)[axis].Len(), s.Opening(c.cutter)[axis].Len()
	onePerView := size >= 0.8*opening && size <= opening+rounding
	switch {
	case axis == geometry.Y && (!onePerView || s.isScreenHigh(c)):
		return false
	case !onePerView && (s.isWholePage(c.cutter) || size < smallestSlide || s.is(slide, geometry.Control) && s.box(slide).Height() < smallestSlide):
		return false
	}
	// Siblings come in order along the row, so the search ends at the first that is wholly beyond the edge.
	for sibling := range s.Children(s.Nodes[slide].Parent) {
		if c.splits(s.box(sibling)) {
			return false
		}
		if c.edge == s.farEdge(c.cutter, axis) && c.hidesAll(s.box(sibling)) {
			break
		}
	}
	return true
}

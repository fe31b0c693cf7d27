package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// listUnseenFrames says, under the current rule, which frames could not be seen into.
func (s *scene) listUnseenFrames() {
	for id := range s.drawn(geometry.Opaque) {
		if s.isShown(id) && !s.isCovered(id) {
			s.undecided(id, "its content comes from another origin and was not measured: audit that address on its own")
		}
	}
}

// listUnseenShapes is listUnseenFrames for the rules of decoratives. A page with none is taken to embed none, unless
// they are all that the run looks for.
func (s *scene) listUnseenShapes() {
	onlyShapes := !slices.ContainsFunc(s.judge.options.Categories, func(c matrix.Category) bool { return c != matrix.Proportion && c != matrix.Collision })
	if onlyShapes || len(s.shapes()) > 0 {
		s.listUnseenFrames()
	}
}

// listUntriedScrollers says, under the current rule, which scrollers it has taken at their word.
func (s *scene) listUntriedScrollers() {
	for _, clip := range s.Clips {
		if s.is(clip.Node, geometry.OpenEnded) && s.isShown(clip.Node) {
			s.undecided(clip.Node, unknownRange)
			continue
		}
		for _, edge := range geometry.Edges {
			way := geometry.Way{Node: clip.Node, Towards: edge}
			if clip.Room(edge) > rounding && s.reliesOn(way) && s.isNeeded(way) && !s.isUnderPopup(clip.Node) && s.tryScroll(clip.Node, edge) == contract.Untried {
				s.undecided(clip.Node, "real input could not be tried on this scroller, so it was taken to work")
				break
			}
		}
	}
}

// reliesOn is false where category A has no need of a scroller: it lets all pass that lies above or below the fold.
func (s *scene) reliesOn(way geometry.Way) bool {
	return s.rule.Category != matrix.Overflow || way.Towards.Axis == geometry.X && way.Node != root
}

// isUnderPopup reports whether a scroller is left to a state in which no popup lies over it.
func (s *scene) isUnderPopup(id nodeID) bool {
	return slices.ContainsFunc(s.popups(), func(popup nodeID) bool { return !s.areKin(popup, id) && !s.box(popup).Intersect(s.box(id)).Empty() }) &&
		s.cell.State != matrix.DefaultState
}

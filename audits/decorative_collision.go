package audits

import (
	"fmt"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-collision", Category: matrix.Collision, Severity: Error,
	Summary: "Two decoratives overlap by more than 5% of the smaller.",
	Doc: "At rest or at any sample, two decoratives of one container, or of one `data-kds-decorative-group`, overlap by more\n" +
		"than 5% of the smaller one's area. Animations share one clock, delays included, so only poses that occur together\n" +
		"are judged. Loops of unequal length are followed through their common period, for five minutes at most.\n\n" +
		"`--kds-decorative-collision-floor: 12%` on the container raises the limit, and is listed among the exemptions.",
	Hint:  "space the shapes in the same units that size them, so that they shrink as they close in",
	Needs: needsDecoratives,
	check: checkDecorativeCollision,
})

const largestOverlap = 0.05

// collision is the worst overlap of one pair of shapes.
type collision struct {
	a, b         shape
	share, limit float64
	sample       string
	moment       Moment
}

func checkDecorativeCollision(s *scene) {
	s.listUnreadableLimits(geometry.MarkCollisionFloor)
	s.listRaisedFloors()
	s.listUnseenShapes()
	shapes := s.shapes()
	ranges := s.rangesOf(shapes)
	piles := newPiles()
	var moving []collision
	var films []film
	for _, members := range s.collisionGroups(shapes) {
		rects := make([]geometry.Rect, len(members))
		for i, member := range members {
			rects[i] = ranges[member]
		}
		for i, j := range geometry.Overlaps(rects) {
			c := s.pair(shapes[members[i]], shapes[members[j]])
			switch {
			case s.areKin(c.a.node, c.b.node):
			case c.a.atRest && c.b.atRest && c.note(s.box(c.a.node), s.box(c.b.node), ""):
				piles.add(c)
			case len(c.a.animations)+len(c.b.animations) > 0 && len(films) < mostPoses:
				moving = append(moving, c)
				films = append(films, s.plan(slices.Concat(c.a.animations, c.b.animations), []nodeID{c.a.node, c.b.node}))
			}
		}
	}
	for i, f := range s.shoot(films) {
		c := moving[i]
		for moment, pose := range f.poses {
			a, b, sample := pose.Nodes[0], pose.Nodes[1], f.samples[moment]
			if !a.Hidden && !b.Hidden && c.note(a.Box, b.Box, fmt.Sprintf("%s, %s s in", sample.Label, figure(sample.Time/1000))) {
				c.moment = f.moment(moment)
			}
		}
		if c.share > 0 {
			piles.add(c)
		}
	}
	piles.report(s)
}

// pair takes the stricter limit when a group spans two containers.
func (s *scene) pair(a, b shape) collision {
	limit := func(of shape) float64 {
		return s.raisedLimit(of.container, geometry.MarkCollisionFloor, largestOverlap)
	}
	return collision{a: a, b: b, limit: min(limit(a), limit(b))}
}

// note keeps an overlap that is over the limit and the worst so far.
func (c *collision) note(a, b geometry.Rect, sample string) bool {
	shared, smaller := a.Intersect(b), min(a.Area(), b.Area())
	if max(0, shared.Width()-grain)*max(0, shared.Height()-grain) <= c.limit*smaller || shared.Area()/smaller <= c.share+1e-4 {
		return false
	}
	c.share, c.sample = shared.Area()/smaller, sample
	return true
}

// collisionGroups lists the positions of the shapes of each container, and of each named group.
func (s *scene) collisionGroups(shapes []shape) (groups [][]int) {
	byContainer, byName := map[nodeID][]int{}, map[string][]int{}
	for i, shape := range shapes {
		byContainer[shape.container] = append(byContainer[shape.container], i)
		if name, _ := s.MarkOf(shape.node, geometry.MarkGroup); name != "" {
			byName[name] = append(byName[name], i)
		}
	}
	for _, container := range slices.Sorted(maps.Keys(byContainer)) {
		groups = append(groups, byContainer[container])
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		groups = append(groups, byName[name])
	}
	return groups
}

// rangesOf bounds where each shape can be. Between its own samples a moving shape may swing wide, as on an orbit
// or with an easing that overshoots, so its range is grown by half the distance that it travels.
func (s *scene) rangesOf(shapes []shape) []geometry.Rect {
	ranges := make([]geometry.Rect, len(shapes))
	var films []film
	var filmed []int
	for i, shape := range shapes {
		ranges[i] = s.box(shape.node)
		if len(shape.animations) > 0 {
			f := s.plan(shape.animations, []nodeID{shape.node})
			// An entrance starts at its furthest, and another shape's sample may fall just after.
			f.take.Times, f.samples = append(f.take.Times, 0), append(f.samples, matrix.Sample{})
			films, filmed = append(films, f), append(filmed, i)
		}
	}
	for i, f := range s.shoot(films) {
		rest := ranges[filmed[i]]
		all := rest
		for _, pose := range f.poses {
			all = all.Union(pose.Nodes[0].Box)
		}
		swing := max(all.Width()-rest.Width(), all.Height()-rest.Height()) / 2
		ranges[filmed[i]] = all.Inset(geometry.NewInsets(-swing, -swing, -swing, -swing))
	}
	return ranges
}

func (s *scene) listRaisedFloors() {
	for container, limit := range s.raisedFloors() {
		reference, _ := s.MarkOf(container, geometry.MarkCollisionReference)
		s.verdict.Exemptions = append(s.verdict.Exemptions, Exemption{
			Rule: s.rule.ID, Element: s.describe(container)[0], Reference: referenceIn(reference), Note: "limit raised to " + figure(100*limit) + "%",
		})
	}
}

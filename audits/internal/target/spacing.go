package target

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	radius = MinSize / 2
	// MaxCandidates bounds the targets that are hit-tested in one cell.
	MaxCandidates = 400
	// maxNeighbours bounds those that are tried for one target. Stacked slides may give it many that are covered.
	maxNeighbours = 16
)

// Crowded is a small target whose circle meets a neighbour.
type Crowded struct {
	*Target
	Neighbour *Target
	// Room is the diameter of the largest circle that would be clear of that neighbour.
	Room float64
	// points are where the neighbour must take a click, to be in the way.
	points []geometry.Point
}

// FindCrowded has geometry propose, and hit tests confirm that neither target is covered. Untested lists the candidates
// that are past a limit.
func FindCrowded(v *visibility.View, prober *probe.Prober, targets []*Target) (crowded []Crowded, untested []geometry.NodeID) {
	candidates := propose(v, targets)
	if len(candidates) > MaxCandidates {
		untested, candidates = []geometry.NodeID{candidates[MaxCandidates][0].Node}, candidates[:MaxCandidates]
	}
	for round := 0; len(candidates) > 0; round++ {
		queries := make([]contract.HitQuery, len(candidates))
		for i, pairs := range candidates {
			queries[i] = contract.HitQuery{Node: pairs[0].anchor(v), Points: append(pairs[0].ownPoints(), pairs[round].points...)}
		}
		hits, _ := probe.Ask(prober, contract.TopmostAt, queries)
		var left [][]Crowded
		for i, pairs := range candidates {
			pair := pairs[round]
			if len(hits) != len(queries) || len(hits[i]) != len(queries[i].Points) {
				untested = append(untested, pair.Node)
				continue
			}
			own := len(hits[i]) - len(pair.points)
			switch {
			case !pair.takesAny(v, hits[i][:own]):
			case pair.Neighbour.takesAny(v, hits[i][own:]):
				crowded = append(crowded, pair)
			case round+1 == len(pairs):
			case round+1 == maxNeighbours:
				untested = append(untested, pair.Node)
			default:
				left = append(left, pairs)
			}
		}
		candidates = left
	}
	slices.SortFunc(crowded, func(a, b Crowded) int { return cmp.Compare(a.Node, b.Node) })
	return crowded, untested
}

// propose lists, for each small target that is not excepted, the neighbours in its way, the nearest first.
func propose(v *visibility.View, targets []*Target) (candidates [][]Crowded) {
	var rects []geometry.Rect
	var owners []int
	judged := make([]bool, len(targets))
	for i, t := range targets {
		judged[i] = t.IsSmall() && !t.isExcepted(v)
		own := t.surface
		if t.IsSmall() {
			centre := centreOf(t.Spots[0])
			own = append(slices.Clip(own), grown(geometry.XYWH(centre[0], centre[1], 0, 0), radius))
		}
		for _, rect := range own {
			rects, owners = append(rects, rect), append(owners, i)
		}
	}
	pairs := make([][]Crowded, len(targets))
	consider := func(i int, other *Target) {
		t := targets[i]
		if !judged[i] || t == other || t.plane != other.plane || len(pairs[i]) > 4*maxNeighbours ||
			slices.ContainsFunc(pairs[i], func(known Crowded) bool { return known.Neighbour == other }) {
			return
		}
		if pair := measure(t, other); pair.Room < MinSize-tolerance {
			pairs[i] = append(pairs[i], pair)
		}
	}
	for a, b := range geometry.Overlaps(rects) {
		consider(owners[a], targets[owners[b]])
		consider(owners[b], targets[owners[a]])
	}
	for _, own := range pairs {
		slices.SortFunc(own, func(a, b Crowded) int {
			return cmp.Or(cmp.Compare(a.Room, b.Room), cmp.Compare(a.Neighbour.Node, b.Neighbour.Node))
		})
	}
	return slices.DeleteFunc(pairs, func(own []Crowded) bool { return len(own) == 0 })
}

func measure(t, neighbour *Target) Crowded {
	centre := centreOf(t.Spots[0])
	pair := Crowded{Target: t, Neighbour: neighbour, Room: MinSize}
	if other := centreOf(neighbour.Spots[0]); neighbour.IsSmall() && distance(centre, other) < MinSize-tolerance {
		pair.Room, pair.points = distance(centre, other), neighbour.ownPoints()
	}
	for _, area := range neighbour.surface {
		room := 2 * distance(centre, nearestIn(area, centre))
		if room >= MinSize-tolerance {
			continue
		}
		pair.Room = min(pair.Room, room)
		// A neighbour may lie under the target, so it is tried around the circle too. Hit tests round to whole pixels.
		for _, by := range []geometry.Point{{0, 0}, {radius, 0}, {-radius, 0}, {0, radius}, {0, -radius}} {
			point := nearestIn(grown(area, -1), geometry.Point{centre[0] + by[0], centre[1] + by[1]})
			if distance(centre, point) < radius+2 && !slices.Contains(pair.points, point) {
				pair.points = append(pair.points, point)
			}
		}
		// The nearest point may be a round corner.
		if inner := grown(area, -min(area.Width(), area.Height())/4); !slices.Contains(pair.points, nearestIn(inner, centre)) {
			pair.points = append(pair.points, nearestIn(inner, centre))
		}
	}
	return pair
}

// ownPoints are where the target takes a click unless it is covered.
func (t *Target) ownPoints() (points []geometry.Point) {
	for _, area := range t.surface[:min(len(t.surface), 2)] {
		points = append(points, centreOf(area))
	}
	return points
}

// anchor is a node that scrolls with the target. A field that is hidden may lie far from its label.
func (t *Target) anchor(v *visibility.View) geometry.NodeID {
	if len(t.Labels) > 0 && !v.IsShown(t.Node) {
		return t.Labels[0]
	}
	return t.Node
}

func (t *Target) takesAny(v *visibility.View, hits []geometry.NodeID) bool {
	return slices.ContainsFunc(hits, func(hit geometry.NodeID) bool { return t.owns(v, hit) })
}

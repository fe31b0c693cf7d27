package decorative

import (
	"fmt"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Collision is the worst overlap of one pair of shapes.
type Collision struct {
	A, B geometry.NodeID
	// Share is the part of the smaller shape that they have in common.
	Share, Limit float64
	// Sample is empty at rest.
	Sample string
	Moment animation.Moment
}

// Collisions finds the shapes that overlap by more than their limit, at rest or at any sample.
func Collisions(v *visibility.View, animations *animation.Sampler, shapes []Shape) []CollisionGroup {
	bounds, groups := boundsInMotion(v, animations, shapes), newGrouper()
	var moving []Collision
	var sequences []animation.Sequence
	for _, members := range comparedSets(v.Tree, shapes) {
		rects := make([]geometry.Rect, len(members))
		for i, member := range members {
			rects[i] = bounds[member]
		}
		for i, j := range geometry.Overlaps(rects) {
			a, b := shapes[members[i]], shapes[members[j]]
			// The stricter limit holds when a named group spans two containers.
			c := Collision{A: a.Node, B: b.Node, Limit: min(MaxOverlap.In(v.Tree, a.Container), MaxOverlap.In(v.Tree, b.Container))}
			switch {
			case v.AreNested(a.Node, b.Node):
			case a.AtRest && b.AtRest && c.keepIfWorse(v.Box(a.Node), v.Box(b.Node), ""):
				groups.add(c)
			case len(a.Animations)+len(b.Animations) > 0 && len(sequences) < animation.MaxFrames:
				moving = append(moving, c)
				sequences = append(sequences, animations.Plan(slices.Concat(a.Animations, b.Animations), a.Node, b.Node))
			}
		}
	}
	for i, sequence := range animations.Sample(sequences) {
		c := moving[i]
		for at, frame := range sequence.Frames {
			a, b, sample := frame.Nodes[0], frame.Nodes[1], sequence.Samples[at]
			if !a.Hidden && !b.Hidden && c.keepIfWorse(a.Box, b.Box, fmt.Sprintf("%s, %s s in", sample.Label, finding.Number(sample.Time/1000))) {
				c.Moment = sequence.Moment(at)
			}
		}
		if c.Share > 0 {
			groups.add(c)
		}
	}
	return groups.list()
}

// keepIfWorse keeps an overlap that is over the limit and the worst so far.
func (c *Collision) keepIfWorse(a, b geometry.Rect, sample string) bool {
	shared, smaller := a.Intersect(b), min(a.Area(), b.Area())
	if max(0, shared.Width()-Precision)*max(0, shared.Height()-Precision) <= c.Limit*smaller || shared.Area()/smaller <= c.Share+1e-4 {
		return false
	}
	c.Share, c.Sample = shared.Area()/smaller, sample
	return true
}

// comparedSets lists the positions of the shapes of each container, and of each named group.
func comparedSets(tree *geometry.Tree, shapes []Shape) (sets [][]int) {
	byContainer, byName := map[geometry.NodeID][]int{}, map[string][]int{}
	for i, shape := range shapes {
		byContainer[shape.Container] = append(byContainer[shape.Container], i)
		if name, _ := tree.MarkOf(shape.Node, geometry.MarkGroup); name != "" {
			byName[name] = append(byName[name], i)
		}
	}
	for _, container := range slices.Sorted(maps.Keys(byContainer)) {
		sets = append(sets, byContainer[container])
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		sets = append(sets, byName[name])
	}
	return sets
}

// boundsInMotion bounds where each shape can be. Between its own samples a moving shape may swing wide, as on an orbit
// or with an easing that overshoots, so its bounds are grown by half the distance that it travels.
func boundsInMotion(v *visibility.View, animations *animation.Sampler, shapes []Shape) []geometry.Rect {
	bounds := make([]geometry.Rect, len(shapes))
	var sequences []animation.Sequence
	var moving []int
	for i, shape := range shapes {
		bounds[i] = v.Box(shape.Node)
		if len(shape.Animations) > 0 {
			sequence := animations.Plan(shape.Animations, shape.Node)
			// An entrance starts at its furthest, and another shape's sample may fall just after.
			sequence.Samples = append(sequence.Samples, matrix.Sample{})
			sequences, moving = append(sequences, sequence), append(moving, i)
		}
	}
	for i, sequence := range animations.Sample(sequences) {
		rest := bounds[moving[i]]
		all := rest
		for _, frame := range sequence.Frames {
			all = all.Union(frame.Nodes[0].Box)
		}
		swing := max(all.Width()-rest.Width(), all.Height()-rest.Height()) / 2
		bounds[moving[i]] = all.Inset(geometry.NewInsets(-swing, -swing, -swing, -swing))
	}
	return bounds
}

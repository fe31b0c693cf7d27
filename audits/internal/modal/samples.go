package modal

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

const maxHitSamples = 48

// hitSample is a piece of content on screen, and what takes input at its middle, topmost first.
type hitSample struct {
	node  geometry.NodeID
	at    geometry.Point
	stack []geometry.NodeID
}

// hitSamples spreads over the content on screen, and includes the first of each floating box. It is empty if all of the
// content lies within each of the boxes, as in an app shell.
func (f *finder) hitSamples(boxes []geometry.NodeID) (samples []hitSample) {
	var content []geometry.NodeID
	for id := range f.Drawn(geometry.Text | geometry.Control | geometry.Image) {
		if seen := f.OnScreen(id); min(seen.Width(), seen.Height()) > visibility.Tiny {
			content = append(content, id)
		}
	}
	holdsAll := func(box geometry.NodeID) bool {
		return f.Holds(box, content[0]) && f.Holds(box, content[len(content)-1])
	}
	if len(content) == 0 || len(f.Popups()) == 0 && !slices.ContainsFunc(boxes, func(box geometry.NodeID) bool { return !holdsAll(box) }) {
		return nil
	}
	var points []geometry.Point
	stride, lastFloat := 1+len(content)/maxHitSamples, geometry.Root
	for i, id := range content {
		float := f.NearestFloat(id)
		if i%stride == 0 || float != lastFloat && len(samples) < 3*maxHitSamples {
			seen := f.OnScreen(id)
			at := geometry.Point{(seen[geometry.X].Lo + seen[geometry.X].Hi) / 2, (seen[geometry.Y].Lo + seen[geometry.Y].Hi) / 2}
			samples, points = append(samples, hitSample{node: id, at: at}), append(points, at)
		}
		lastFloat = float
	}
	stacks := f.probe.HitTest(points)
	for i := range stacks {
		samples[i].stack = stacks[i]
	}
	return samples[:len(stacks)]
}

// depthOf is how deep in its stack a sample lies, going by the boxes that it does not share with the other node.
func (f *finder) depthOf(sample hitSample, other geometry.NodeID) int {
	holder := f.Nodes[sample.node].Parent
	at := slices.IndexFunc(sample.stack, func(hit geometry.NodeID) bool {
		return f.Is(sample.node, geometry.Text) && hit == holder || f.AreNested(hit, sample.node) && !f.AreNested(hit, other)
	})
	if at < 0 {
		return len(sample.stack)
	}
	return at
}

// isTakenBy reports whether a click on the sample goes to something in the box.
func (f *finder) isTakenBy(sample hitSample, box geometry.NodeID) bool {
	return len(sample.stack) > 0 && f.Holds(box, sample.stack[0])
}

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
func (f *finder) hitSamples(boxes []geometry.NodeID) []hitSample {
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
	var chosen []geometry.NodeID
	stride, lastFloat := 1+len(content)/maxHitSamples, geometry.Root
	for i, id := range content {
		float := f.NearestFloat(id)
		if i%stride == 0 || float != lastFloat && len(chosen) < 3*maxHitSamples {
			chosen = append(chosen, id)
		}
		lastFloat = float
	}
	return f.hitMiddles(chosen)
}

// hitMiddles tests the middle of what each node shows.
func (f *finder) hitMiddles(nodes []geometry.NodeID) (samples []hitSample) {
	var points []geometry.Point
	for _, id := range nodes {
		seen := f.OnScreen(id)
		points = append(points, geometry.Point{(seen[geometry.X].Lo + seen[geometry.X].Hi) / 2, (seen[geometry.Y].Lo + seen[geometry.Y].Hi) / 2})
	}
	for i, stack := range f.probe.HitTest(points) {
		samples = append(samples, hitSample{node: nodes[i], at: points[i], stack: stack})
	}
	return samples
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

package blame

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// maxCandidates bounds the search for what stretched a box.
const maxCandidates = 100

// Culprit looks, inside a box that crosses a side, for the descendant that stretched it. If none did, it is the box.
func Culprit(v *visibility.View, prober *probe.Prober, outer geometry.NodeID, edge geometry.Edge) geometry.NodeID {
	width := v.Box(outer).Width()
	room := min(v.Box(max(v.Nodes[outer].Parent, geometry.Root)).Width(), v.Page.Width())
	displaced := width < room/2 || v.ShiftOf(outer)[geometry.X] != 0
	if edge.Axis == geometry.Y || displaced || v.Is(outer, geometry.OutOfFlow|geometry.Control|geometry.Text) {
		return outer
	}
	// What stretched a box fills it, but for padding. Every plain block fills it too, and must not crowd out the rest.
	var contents, blocks []geometry.NodeID
	for id := outer + 1; id < v.After(outer); id++ {
		switch inner := v.Box(id).Width(); {
		case v.Is(id, geometry.OutOfFlow):
			id = v.After(id) - 1
		case inner < 0.7*width || inner > width+geometry.Rounding:
		case v.Is(id, geometry.Text|geometry.Image|geometry.Table):
			contents = append(contents, id)
		default:
			blocks = append(blocks, id)
		}
	}
	if len(contents)+len(blocks) == 0 {
		return outer
	}
	widestFirst := func(a, b geometry.NodeID) int {
		return cmp.Or(cmp.Compare(v.Box(b).Width(), v.Box(a).Width()), cmp.Compare(a, b))
	}
	slices.SortFunc(contents, widestFirst)
	candidates := slices.Concat([]geometry.NodeID{outer}, contents[:min(len(contents), maxCandidates)], blocks[:min(len(blocks), maxCandidates)])
	slices.SortFunc(candidates[1:], widestFirst)
	for i, detail := range prober.Describe(candidates...) {
		if detail.Rigid {
			return candidates[i]
		}
	}
	return outer
}

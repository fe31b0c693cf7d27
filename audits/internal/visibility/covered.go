package visibility

import (
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// Cover flags the nodes behind a modal layer as inert, so that they are judged only in a state where they are in
// front. They must be in order.
func (v *View) Cover(layer geometry.NodeID, behind []geometry.NodeID) {
	tree := *v.Tree
	tree.Nodes = slices.Clone(tree.Nodes)
	for _, id := range behind {
		tree.Nodes[id].Flags |= geometry.Inert
	}
	v.Tree, v.layer, v.covered = &tree, layer, behind
}

// IsCovered reports whether the node lies behind a modal layer.
func (v *View) IsCovered(id geometry.NodeID) bool {
	_, found := slices.BinarySearch(v.covered, id)
	return found
}

// IsLayerOver reports whether a box belongs to the modal layer, and a node to what the layer leaves usable around it.
func (v *View) IsLayerOver(box, id geometry.NodeID) bool {
	return len(v.covered) > 0 && v.AreNested(v.layer, box) && !v.Holds(v.layer, id)
}

package reach

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
)

// Group holds the nodes that one cause keeps out of reach, in the order of the tree.
type Group []Unreachable

// Groups gathers the unreachable nodes that pass the filter by their cause.
func (f *Finder) Groups(filter func(Unreachable) bool) (groups []Group) {
	type cause struct {
		node, fixed   geometry.NodeID
		kind          Kind
		edge          geometry.Edge
		warningReason string
	}
	positions := map[cause]int{}
	for _, u := range f.all() {
		if u.Kind == intentional || !filter(u) {
			continue
		}
		if f.view.Is(u.Node, geometry.Covered) {
			u.WarningReason = "a full-screen layer lies over it, which may be a modal"
		}
		key := cause{u.Cause, u.Window.Fixed, u.Kind, u.Edge, u.WarningReason}
		at, known := positions[key]
		if !known {
			at, positions[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], u)
	}
	return groups
}

// Nodes lists those of the group.
func (g Group) Nodes() []geometry.NodeID {
	nodes := make([]geometry.NodeID, len(g))
	for i, u := range g {
		nodes[i] = u.Node
	}
	return nodes
}

// Furthest is the largest distance by which one of them is out of view.
func (g Group) Furthest() (by float64) {
	for _, u := range g {
		by = max(by, u.By)
	}
	return by
}

// CauseKey is equal for nodes that have the same cause in other cells.
func (f *Finder) CauseKey(u Unreachable) string {
	return fmt.Sprint("cause ", f.view.KeyOf(max(u.Cause, geometry.Root)), f.view.KeyOf(u.Window.Fixed), u.Kind, u.Edge)
}

// Has reports whether the node is out of reach, as an error or as a warning.
func (f *Finder) Has(id geometry.NodeID) bool { return f.byNode()[id].Kind != intentional }

// HasProved reports whether the node is out of reach beyond doubt.
func (f *Finder) HasProved(id geometry.NodeID) bool {
	return f.Has(id) && f.byNode()[id].WarningReason == ""
}

func (f *Finder) index() map[geometry.NodeID]Unreachable {
	byNode := map[geometry.NodeID]Unreachable{}
	for _, u := range f.all() {
		byNode[u.Node] = u
	}
	return byNode
}

package decorative

import (
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// CollisionGroup is shapes that collide with each other, directly or through others. It makes one finding.
type CollisionGroup struct {
	Members []geometry.NodeID
	// Worst prefers a collision at rest to one in motion.
	Worst Collision
}

// grouper is a union-find over the shapes.
type grouper struct {
	// parent leads, in some steps, from a shape to the first shape of its group.
	parent map[geometry.NodeID]geometry.NodeID
	worst  map[geometry.NodeID]Collision
}

func newGrouper() grouper {
	return grouper{map[geometry.NodeID]geometry.NodeID{}, map[geometry.NodeID]Collision{}}
}

func (g grouper) first(id geometry.NodeID) geometry.NodeID {
	next, known := g.parent[id]
	if known && next != id {
		next = g.first(next)
	} else {
		next = id
	}
	g.parent[id] = next
	return next
}

func (g grouper) add(c Collision) {
	a, b := g.first(c.A), g.first(c.B)
	for _, other := range [2]Collision{g.worst[a], g.worst[b]} {
		if other.Share >= c.Share-1e-4 && (other.Sample == "" || c.Sample != "") || other.Share > 0 && other.Sample == "" && c.Sample != "" {
			c = other
		}
	}
	delete(g.worst, max(a, b))
	g.parent[max(a, b)], g.worst[min(a, b)] = min(a, b), c
}

func (g grouper) list() (groups []CollisionGroup) {
	members := map[geometry.NodeID][]geometry.NodeID{}
	for _, id := range slices.Sorted(maps.Keys(g.parent)) {
		members[g.first(id)] = append(members[g.first(id)], id)
	}
	for _, first := range slices.Sorted(maps.Keys(g.worst)) {
		groups = append(groups, CollisionGroup{members[first], g.worst[first]})
	}
	return groups
}

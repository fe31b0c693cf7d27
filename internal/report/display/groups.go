package display

import "slices"

// groups collects distinct values under keys, both in the order first seen.
type groups[T comparable] struct {
	keys    []string
	members map[string][]T
}

func (g *groups[T]) add(key string, value T) {
	if g.members == nil {
		g.members = map[string][]T{}
	}
	members, known := g.members[key]
	if !known {
		g.keys = append(g.keys, key)
	}
	if !slices.Contains(members, value) {
		g.members[key] = append(members, value)
	}
}

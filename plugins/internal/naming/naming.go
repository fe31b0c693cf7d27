// Package naming tells apart the nodes of a surface that has no selectors of its own.
package naming

import (
	"fmt"
	"hash/fnv"
)

// Uses counts how often each name has been given in one tree.
type Uses map[string]int

// Unique numbers a name from its second use on, and gives the node key that follows from the result.
func (u Uses) Unique(name string) (unique string, key uint64) {
	if u[name]++; u[name] > 1 {
		name = fmt.Sprintf("%s (%d)", name, u[name])
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	return name, hash.Sum64()
}

package ecs

import (
	"fmt"
	"maps"
	"slices"
)

// System is one step of a frame.
type System struct {
	Run func()
	// After names the systems that must run first.
	After []string
}

// Schedule sorts systems into tiers. Each depends only on earlier tiers.
func Schedule(systems map[string]System) (tiers [][]string, err error) {
	done := map[string]bool{}
	for waiting := slices.Sorted(maps.Keys(systems)); len(waiting) > 0; {
		var ready, blocked []string
		for _, name := range waiting {
			if slices.ContainsFunc(systems[name].After, func(first string) bool { return !done[first] }) {
				blocked = append(blocked, name)
			} else {
				ready = append(ready, name)
			}
		}
		if len(ready) == 0 {
			return nil, fmt.Errorf("systems %v wait for each other, or for one that does not exist", blocked)
		}
		for _, name := range ready {
			done[name] = true
		}
		tiers, waiting = append(tiers, ready), blocked
	}
	return tiers, nil
}

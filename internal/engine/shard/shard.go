// Package shard splits a run's pages among several machines, and joins their reports into that of a single run.
package shard

import (
	"fmt"
	"strconv"
	"strings"
)

const maxShards = 1000

// Share is one part of a run. Index runs from 1 to Count.
type Share struct{ Index, Count int }

// Parse reads the value of --shard.
func Parse(text string) (Share, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(strings.TrimSpace(before))
	count, countErr := strconv.Atoi(strings.TrimSpace(after))
	if indexErr != nil || countErr != nil || index < 1 || index > count || count > maxShards {
		return Share{}, fmt.Errorf("--shard is %q: give a number from 1 and the number of shards (up to %d), such as 2/8", text, maxShards)
	}
	return Share{index, count}, nil
}

// Take returns the share's pages. They are consecutive, so the shards' lists need only be concatenated. The first shard is
// empty only if all are.
func Take[T any](s Share, pages []T) []T {
	end := func(index int) int { return (index*len(pages) + s.Count - 1) / s.Count }
	return pages[end(s.Index-1):end(s.Index)]
}

package recording

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/store"
)

// shortener writes each cell as steps through the one before. The steps are counts and not positions, so that one
// new node changes one of them.
type shortener struct {
	nodes []node
	// positions lists the indexes of the nodes, keyed by all their fields but the box.
	positions map[string][]int
	samples   []sample
}

func (s *shortener) shortenNodes(nodes []node) (entries []entry) {
	positions, cursor := make(map[string][]int, len(nodes)), 0
	for i, n := range nodes {
		unplaced := n
		unplaced.Box = nil
		matchKey := string(store.Line(unplaced))
		positions[matchKey] = append(positions[matchKey], i)
		next, _ := slices.BinarySearch(s.positions[matchKey], cursor)
		if next == len(s.positions[matchKey]) {
			entries = append(entries, entry{node: n})
			continue
		}
		at := s.positions[matchKey][next]
		if at > cursor {
			entries = append(entries, entry{Skip: at - cursor})
		}
		cursor = at + 1
		switch last := len(entries) - 1; {
		case !slices.Equal(s.nodes[at].Box, n.Box):
			entries = append(entries, entry{Moved: &n.Name, node: node{Box: n.Box}})
		case last >= 0 && entries[last].Keep > 0:
			entries[last].Keep++
		default:
			entries = append(entries, entry{Keep: 1})
		}
	}
	s.nodes, s.positions = nodes, positions
	return entries
}

func (s *shortener) shortenSamples(samples []sample) []sample {
	short := slices.Clone(samples)
	for i := range samples {
		if at := slices.IndexFunc(s.samples, func(before sample) bool { return reflect.DeepEqual(before, samples[i]) }); at >= 0 {
			short[i] = sample{Again: &at}
		}
	}
	s.samples = samples
	return short
}

// expandNodes reverses shortenNodes. Cells share the nodes that they keep.
func expandNodes(entries []entry, before []*node) (nodes []*node, err error) {
	for i := range entries {
		e := &entries[i]
		if min(e.Keep, e.Skip) < 0 || max(e.Keep, e.Skip) > len(before) || e.Moved != nil && len(before) == 0 {
			return nil, fmt.Errorf("entry %d of its nodes steps outside those of the cell before", i)
		}
		switch {
		case e.Keep > 0 && e.Skip == 0 && e.Moved == nil && e.Box == nil:
			nodes, before = append(nodes, before[:e.Keep]...), before[e.Keep:]
		case e.Skip > 0 && e.Keep == 0 && e.Moved == nil && e.Box == nil:
			before = before[e.Skip:]
		case e.Keep+e.Skip > 0:
			return nil, fmt.Errorf(`entry %d of its nodes mixes "keep" or "skip" with other fields`, i)
		case e.Moved == nil:
			nodes = append(nodes, &e.node)
		case *e.Moved != before[0].Name:
			return nil, fmt.Errorf("entry %d of its nodes moves %q, where the cell before has %q", i, *e.Moved, before[0].Name)
		default:
			moved := *before[0]
			moved.Box = e.Box
			nodes, before = append(nodes, &moved), before[1:]
		}
	}
	if len(nodes) > geometry.MaxNodes {
		return nil, fmt.Errorf("the tree has %d nodes, and the limit is %d", len(nodes), geometry.MaxNodes)
	}
	return nodes, nil
}

func expandSamples(samples, before []sample) error {
	for i, t := range samples {
		if t.Again == nil {
			continue
		}
		if *t.Again < 0 || *t.Again >= len(before) {
			return errors.New("a take repeats one that the cell before does not have")
		}
		samples[i] = before[*t.Again]
		samples[i].Again = t.Again
	}
	return nil
}

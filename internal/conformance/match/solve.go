package match

import (
	"maps"
	"slices"
)

// item is a member of an unordered collection. Its partner must come from the same pair of collections.
type item struct {
	*node
	collection *node
}

// problem asks for a one-to-one pairing of items under one pairing of ids.
type problem struct{ want, got []item }

func (p problem) with(unordered []pair) problem {
	for _, collections := range unordered {
		for _, member := range collections.want.children {
			p.want = append(p.want, item{member, collections.want})
		}
		for _, member := range collections.got.children {
			p.got = append(p.got, item{member, collections.want})
		}
	}
	return p
}

func (p problem) hidesID() bool {
	return slices.ContainsFunc(p.want, func(i item) bool { return i.hidesID })
}

// solve backtracks only inside a cluster of items that share unbound ids. Clusters cannot affect each other, so
// pairing them is a bipartite matching, and alike entities cost no search. It binds ids only if it succeeds.
func (m *matcher) solve(p problem) bool {
	m.steps += len(p.want)
	switch {
	case len(p.want) != len(p.got) || m.exhausted():
		return false
	case len(p.want) == 0:
		return true
	case p.hidesID():
		// A wildcard hides a link, so the two sides may fall into different clusters.
		return m.branch(p)
	}
	want, got := clusters(p.want, m.ids.actualOf), clusters(p.got, m.ids.expectedOf)
	if len(want) != len(got) {
		return false
	}
	if len(want) == 1 {
		return m.branch(p)
	}
	bindings := map[[2]int][]binding{}
	partners := assign(len(want), len(got), true, func(i, j int) bool {
		start := m.ids.mark()
		if len(want[i]) != len(got[j]) || !m.branch(problem{want[i], got[j]}) {
			return false
		}
		bindings[[2]int{i, j}] = slices.Clone(m.ids.trail[start:])
		m.ids.undo(start)
		return true
	})
	if slices.Contains(partners, unassigned) {
		return false
	}
	for i, j := range partners {
		for _, made := range bindings[[2]int{i, j}] {
			m.ids.bind(made.expected, made.actual)
		}
	}
	return true
}

// branch tries each partner of the item that has the fewest.
func (m *matcher) branch(p problem) bool {
	i, candidates := m.mostConstrained(p)
	if len(candidates) > 1 && !m.plausible(p) {
		return false
	}
	for _, j := range candidates {
		start := m.ids.mark()
		var unordered []pair
		m.walk(p.want[i].node, p.got[j].node, &unordered)
		if m.solve(problem{without(p.want, i), without(p.got, j)}.with(unordered)) {
			return true
		}
		m.ids.undo(start)
	}
	return false
}

func (m *matcher) mostConstrained(p problem) (best int, fewest []int) {
	// Items that touch a bound id come first, since they seldom have a choice.
	var anchored, free []int
	for i, want := range p.want {
		if slices.ContainsFunc(want.ids, func(id string) bool { return m.ids.actualOf[id] != "" }) {
			anchored = append(anchored, i)
		} else {
			free = append(free, i)
		}
	}
	for tried, i := range append(anchored, free...) {
		var candidates []int
		for j := 0; j < len(p.got) && (tried == 0 || len(candidates) < len(fewest)); j++ {
			if m.fits(p.want[i], p.got[j]) {
				candidates = append(candidates, j)
			}
		}
		if tried == 0 || len(candidates) < len(fewest) {
			best, fewest = i, candidates
		}
		if len(fewest) <= 1 || m.exhausted() {
			break
		}
	}
	return best, fewest
}

// plausible is a quick test before a search: ids are mentioned equally often, and each item has its own possible partner.
func (m *matcher) plausible(p problem) bool {
	if !p.hidesID() && !slices.Equal(mentions(p.want), mentions(p.got)) {
		return false
	}
	partners := assign(len(p.want), len(p.got), true, func(i, j int) bool { return m.fits(p.want[i], p.got[j]) })
	return !slices.Contains(partners, unassigned)
}

// fits compares two items, short of the collections inside them, and binds nothing.
func (m *matcher) fits(want, got item) bool {
	if want.collection != got.collection {
		return false
	}
	defer m.ids.undo(m.ids.mark())
	var unordered []pair
	_, ok := m.walk(want.node, got.node, &unordered)
	return ok && !slices.ContainsFunc(unordered, func(p pair) bool { return len(p.want.children) != len(p.got.children) })
}

// mentions lists how often each id occurs, in rising order.
func mentions(items []item) []int {
	counts := map[string]int{}
	for _, member := range items {
		for _, id := range member.ids {
			counts[id]++
		}
	}
	return slices.Sorted(maps.Values(counts))
}

func without(items []item, i int) []item { return slices.Concat(items[:i], items[i+1:]) }

// clusters groups the items that are linked by ids which are not yet bound.
func clusters(items []item, bound map[string]string) [][]item {
	parent := make([]int, len(items))
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	holder := make(map[string]int, len(items))
	for i, member := range items {
		parent[i] = i
		for _, id := range member.ids {
			if other, seen := holder[id]; seen {
				parent[root(i)] = root(other)
			} else if bound[id] == "" {
				holder[id] = i
			}
		}
	}
	groups := make([][]item, len(items))
	for i, member := range items {
		groups[root(i)] = append(groups[root(i)], member)
	}
	return slices.DeleteFunc(groups, func(group []item) bool { return group == nil })
}

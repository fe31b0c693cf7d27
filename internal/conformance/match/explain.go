package match

import (
	"fmt"
	"slices"
)

// explain finds the difference that a person would point at. It returns nil, keeping its bindings, if there is none.
func (m *matcher) explain(want, got *node) *Difference {
	start := m.ids.mark()
	var unordered []pair
	if differing, ok := m.walk(want, got, &unordered); !ok {
		return m.describe(differing)
	}
	if m.solve(problem{}.with(unordered)) {
		return nil
	}
	// Pair the entities' ids first, so that a wrong reference is reported and not its target.
	constrained := m.ids.mark() > start
	m.ids.undo(start)
	if !constrained || !m.solve(problem{}.with(unordered)) {
		if difference := m.explainCollections(unordered); difference != nil {
			return difference
		}
	}
	if differing, ok := m.walk(want, got, new([]pair)); !ok {
		return m.describe(differing)
	}
	return nil
}

func (m *matcher) explainCollections(unordered []pair) *Difference {
	var alike []pair
	for _, collections := range unordered {
		want, got := collections.want.children, collections.got.children
		partners := assign(len(want), len(got), false, func(i, j int) bool {
			defer m.ids.undo(m.ids.mark())
			return m.equal(want[i], got[j])
		})
		var unmatched []*node
		for j, member := range got {
			if !slices.Contains(partners, j) {
				unmatched = append(unmatched, member)
			}
		}
		switch missing := slices.Index(partners, unassigned); {
		case len(want) > len(got):
			return m.describe(pair{want: want[missing]})
		case len(want) < len(got):
			return m.describe(pair{got: unmatched[0]})
		case missing >= 0:
			return m.explain(want[missing], m.closest(want[missing], unmatched))
		}
		for i, j := range partners {
			alike = append(alike, pair{want[i], got[j]})
		}
	}
	// Each member has a match, so the links between them differ.
	for _, p := range alike {
		if p.want.kind == entry {
			m.equal(p.want.children[0], p.got.children[0])
		}
	}
	for _, p := range alike {
		if difference := m.explain(p.want, p.got); difference != nil {
			return difference
		}
	}
	return nil
}

func (m *matcher) closest(want *node, candidates []*node) *node {
	return slices.MinFunc(candidates, func(a, b *node) int { return m.distance(want, a) - m.distance(want, b) })
}

// distance counts the parts that differ.
func (m *matcher) distance(want, got *node) (count int) {
	if want == nil || got == nil {
		return 1
	}
	if want.kind == got.kind && (want.kind == list || want.kind == record || want.kind == entry) {
		for members := (zipper{pair: pair{want, got}}); members.more(); {
			next := members.next()
			count += m.distance(next.want, next.got)
		}
		return count
	}
	defer m.ids.undo(m.ids.mark())
	if m.equal(want, got) {
		return 0
	}
	return 1
}

func (m *matcher) describe(p pair) *Difference {
	d := &Difference{Expected: p.want.String(), Actual: p.got.String()}
	if p.want == nil {
		d.Path = p.got.path
		return d
	}
	d.Path = p.want.path
	switch {
	case p.got == nil:
	case p.want.kind == id && p.got.kind == id:
		if partner, bound := m.ids.actualOf[p.want.text]; bound {
			d.Reason = fmt.Sprintf("expected id %s is paired with actual id %s", p.want.text, partner)
		} else {
			d.Reason = fmt.Sprintf("actual id %s is paired with expected id %s", p.got.text, m.ids.expectedOf[p.got.text])
		}
	case p.want.kind == list && p.got.kind == set:
		d.Reason = "a set has no order"
	case p.want.text == "NaN" || p.got.text == "NaN":
		d.Reason = "NaN equals nothing"
	}
	return d
}

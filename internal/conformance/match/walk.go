package match

import (
	"math"
	"strings"
)

// maxSteps bounds the search. Pairing ids is graph isomorphism, so some inputs have no quick answer.
const maxSteps = 30_000_000

type matcher struct {
	tolerance float64
	ids       *Bijection
	steps     int
}

func (m *matcher) exhausted() bool { return m.steps > maxSteps }

// pair is two nodes at the same place. One is nil where a member is missing or surplus.
type pair struct{ want, got *node }

// equal decides the whole question. It keeps the bindings that it made only if the nodes match.
func (m *matcher) equal(want, got *node) bool {
	start := m.ids.mark()
	var unordered []pair
	if _, ok := m.walk(want, got, &unordered); ok && m.solve(problem{}.with(unordered)) {
		return true
	}
	m.ids.undo(start)
	return false
}

// walk compares all that needs no choice, binding ids as it goes, and sets the unordered collections aside.
// If it fails, it returns the nodes that differ.
func (m *matcher) walk(want, got *node, unordered *[]pair) (pair, bool) {
	m.steps++
	here := pair{want, got}
	switch {
	case want == nil || got == nil:
		return here, false
	case isUnordered(here):
		*unordered = append(*unordered, here)
		return here, true
	case want.kind != got.kind || want.kind < list:
		return here, m.sameLeaf(want, got)
	}
	for members := (zipper{pair: here}); members.more(); {
		next := members.next()
		if differing, ok := m.walk(next.want, next.got, unordered); !ok {
			return differing, false
		}
	}
	return here, true
}

func isUnordered(p pair) bool {
	return p.want.kind == set && (p.got.kind == set || p.got.kind == list) || p.want.kind == keyed && p.got.kind == keyed
}

// zipper steps through two lists by position, or two records by name.
type zipper struct {
	pair
	i, j int
}

func (z *zipper) more() bool { return z.i < len(z.want.children) || z.j < len(z.got.children) }

func (z *zipper) next() (p pair) {
	order := 0
	switch {
	case z.j == len(z.got.children):
		order = -1
	case z.i == len(z.want.children):
		order = 1
	case z.want.kind == record:
		order = byName(z.want.children[z.i], z.got.children[z.j])
	}
	if order <= 0 {
		p.want = z.want.children[z.i]
		z.i++
	}
	if order >= 0 {
		p.got = z.got.children[z.j]
		z.j++
	}
	return p
}

func (m *matcher) sameLeaf(want, got *node) bool {
	switch {
	case want.hidesID && want.kind < list && got.kind == id:
		return (want.kind == anyString) == strings.HasPrefix(got.text, `"`)
	case want.kind == anyNumber:
		return got.kind == number && !math.IsNaN(got.value)
	case want.kind == anyString:
		return got.kind == text
	case want.kind != got.kind || want.kind == incomparable:
		return false
	case want.kind == id:
		return m.ids.bind(want.text, got.text)
	case want.kind == number:
		return m.near(want, got)
	}
	return want.text == got.text
}

func (m *matcher) near(want, got *node) bool {
	if want.whole && got.whole && m.tolerance < 1 {
		return want.text == got.text // float64 cannot tell large integers apart
	}
	// The slack lets 1.01 be within 0.01 of 1, as it is on paper.
	return want.value == got.value || math.Abs(want.value-got.value) <= m.tolerance*(1+1e-9)
}

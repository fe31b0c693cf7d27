package baseline

import (
	"slices"
	"strings"
)

// identity is what an entry shares with a finding if they are the same bug. It is empty when it proves nothing.
type identity func(*entry) string

// all joins parts, none of which may be missing.
func all(parts ...string) string {
	if slices.Contains(parts, "") {
		return ""
	}
	return strings.Join(parts, "\x00")
}

var (
	// exact identities name one element, wherever it has moved.
	exact = []identity{
		func(e *entry) string { return e.Element.LastingID() },
		func(e *entry) string { return all(e.Element.Build(), e.Element.Text) },
		func(e *entry) string {
			if e.Element.Selector != "" {
				return ""
			}
			return e.Message
		},
	}
	// likely identities could also fit a neighbour: an inserted sibling shifts each selector to the next element.
	likely = []identity{
		func(e *entry) string { return all(e.Element.Build(), e.Element.Selector) },
		func(e *entry) string { return all(e.Element.Build(), "="+e.Declaration) },
		// It was wrapped or renamed.
		func(e *entry) string {
			tag, _ := ownBuild(e.Element)
			return all(tag, e.Element.Text, e.Declaration)
		},
		func(e *entry) string {
			tag, classes := ownBuild(e.Element)
			return all(tag, strings.Join(classes, "."), e.Element.Text+e.Declaration)
		},
		func(e *entry) string {
			tag, classes := ownBuild(e.Element)
			return all(tag, strings.Join(classes, "."), e.Declaration)
		},
	}
)

// fits choose among the entries of one identity, the closest first.
var fits = []func(old, seen *entry) bool{
	func(old, seen *entry) bool { return worsening(old, seen) == "" && worsening(seen, old) == "" },
	func(old, seen *entry) bool {
		return old.Severity == seen.Severity && !hasShrunk(old, seen) && worsening(old, seen) == ""
	},
	func(old, seen *entry) bool { return old.Severity == seen.Severity && worsening(old, seen) == "" },
	func(old, seen *entry) bool { return worsening(old, seen) == "" },
	func(_, _ *entry) bool { return true },
}

// match gives one page's findings their entries, one to one, and returns the entries that are left.
func match(pairs []*pair, entries []*entry) []*entry {
	taken := map[*entry]bool{}
	pass := func(identify identity, fit func(old, seen *entry) bool) {
		free := map[string][]*entry{}
		for _, e := range entries {
			if !taken[e] {
				key := all(e.Rule, identify(e))
				free[key] = append(free[key], e)
			}
		}
		delete(free, "")
		for _, p := range pairs {
			if p.old != nil {
				continue
			}
			for _, e := range free[all(p.seen.Rule, identify(p.seen))] {
				if !taken[e] && !idsDiffer(e, p.seen) && fit(p.page.withCurrentStates(e, p.seen), p.seen) {
					p.old, taken[e] = e, true
					break
				}
			}
		}
	}
	for _, identify := range exact {
		for _, fit := range fits {
			pass(identify, fit)
		}
	}
	for _, fit := range fits {
		for _, identify := range likely {
			pass(identify, fit)
		}
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return taken[e] })
}

func idsDiffer(a, b *entry) bool {
	first, second := a.Element.LastingID(), b.Element.LastingID()
	return first != "" && second != "" && first != second
}

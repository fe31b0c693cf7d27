package report

import (
	"slices"
	"strconv"
)

// joinProved joins the findings for which the experiments found one declaration, or one fix. Causes are the names
// that GroupByCause gives.
func joinProved(findings []Finding, causes []string, sets findingSets) {
	keys := func(key func(i int, f Finding) string) []string {
		all := make([]string, len(findings))
		for i, f := range findings {
			all[i] = key(i, f)
		}
		return all
	}
	proofs := []func(Finding) (place *Source, key string){Finding.provedDeclaration, Finding.triedFix}
	for _, proof := range proofs {
		joinEqual(keys(func(_ int, f Finding) string {
			if place, key := proof(f); place != nil {
				return join(f.Target, place.Position(), key)
			}
			return ""
		}), sets.join)
	}
	for _, proof := range proofs {
		joinEqual(keys(func(_ int, f Finding) string {
			if place, key := proof(f); place.IsShared(f.Target) {
				return join(place.Position(), key, f.classUse())
			}
			return ""
		}), sets.joinAcrossPages)
	}
	template := templateRules{numbers: map[string]int{}, counts: map[string]int{}}
	joinEqual(keys(func(_ int, f Finding) string { return template.key(f) }), sets.joinAcrossPages)
	// The selector of one element may differ from page to page, by its position or by a class such as .active.
	joinEqual(keys(func(i int, f Finding) string {
		if place, _ := f.provedDeclaration(); place != nil {
			return join(causes[i], place.key(f.Target), stripSelector(place.Selector), f.classUse())
		}
		return ""
	}), sets.joinAcrossPages)
}

func (f Finding) provedDeclaration() (place *Source, key string) {
	if f.Source == nil || f.Source.Cause == Guessed {
		return nil, ""
	}
	return f.Source, join(f.Source.Declaration, f.Source.Selector)
}

// classUse is the place in a component that uses the utility class to blame. Two components that use one class on
// elements with the same selector take two edits.
func (f Finding) classUse() string {
	if f.Origin == nil || f.Origin.Class == "" {
		return ""
	}
	return (&Source{File: f.Origin.File, Line: f.Origin.Line, Column: f.Origin.Column}).key(f.Target)
}

func (f Finding) triedFix() (place *Source, key string) {
	fix := f.Fix
	if fix == nil {
		return nil, ""
	}
	return &Source{File: fix.File, Line: fix.Line, Column: fix.Column}, join(fix.Selector, fix.Media, join(slices.Sorted(slices.Values(fix.Declarations))...))
}

// templateRules recognises a rule that a template writes into the styles of each page, on different lines.
type templateRules struct {
	// A page may have two rules that read the same. They are numbered by position, so that they stay apart.
	numbers, counts map[string]int
}

func (t templateRules) key(f Finding) string {
	source, rule := f.provedDeclaration()
	if source == nil || source.IsShared(f.Target) {
		return ""
	}
	place := join(f.Target, rule, source.Position())
	if t.numbers[place] == 0 {
		t.counts[join(f.Target, rule)]++
		t.numbers[place] = t.counts[join(f.Target, rule)]
	}
	// Unrelated pages easily lack the same declaration, so there the elements must be built alike too.
	if source.Cause != Declared || source.Selector == "" {
		rule = join(rule, f.Element.subject())
	}
	return join(rule, strconv.Itoa(t.numbers[place]))
}

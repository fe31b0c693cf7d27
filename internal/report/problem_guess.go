package report

import (
	"cmp"
	"slices"
	"strings"
)

// joinOnPage joins the findings of one page that geometry alone shows to have one cause. Where it errs, it keeps them apart.
func joinOnPage(findings []Finding, sets findingSets) {
	byElement, byDeclaration := witnesses{}, witnesses{}
	for i, f := range findings {
		if isBox(f.Element) {
			byElement.add(findings, join(f.Target, f.Element.Selector), i)
		}
		for _, key := range f.declarationKeys() {
			byDeclaration.add(findings, key, i)
		}
	}
	link := func(i int, others []int, agree func(a, b Finding) bool) {
		for _, other := range others {
			if sets.find(i) != sets.find(other) && agree(findings[i], findings[other]) {
				sets.joinOnGuess(i, other)
			}
		}
	}
	for i, f := range findings {
		link(i, byElement[join(f.Target, f.Element.Selector)], isSameFault)
	}
	for i, f := range findings {
		for _, related := range f.Related {
			link(i, byElement[join(f.Target, related.Selector)], cutsOff)
		}
		for _, key := range f.declarationKeys() {
			link(i, byDeclaration[key], showTogether)
		}
	}
}

// witnesses lists, under a key, the first finding of each rule and severity. The number of rules thus bounds the
// comparisons for each finding, however many findings a page has.
type witnesses map[string][]int

func (w witnesses) add(findings []Finding, key string, i int) {
	if !slices.ContainsFunc(w[key], func(known int) bool {
		return findings[known].Rule == findings[i].Rule && findings[known].Severity == findings[i].Severity
	}) {
		w[key] = append(w[key], i)
	}
}

func isBox(e Element) bool { return e.Selector != "" && e.Selector != "html" && e.Selector != "body" }

func (f Finding) guessedProperty() string {
	property, _, _ := strings.Cut(cmp.Or(f.Guess(), &Source{}).Declaration, ":")
	return property
}

// declarationKeys pairs the guessed declaration with each element that the finding names, since one utility class
// styles many unrelated elements.
func (f Finding) declarationKeys() (keys []string) {
	// One box clips many things, each for a reason of its own.
	if property := f.guessedProperty(); property == "" || strings.HasPrefix(property, "overflow") {
		return nil
	}
	for _, e := range append([]Element{f.Element}, f.Related...) {
		keys = append(keys, join(f.Target, f.Guess().Position(), f.Guess().Declaration, e.Selector))
	}
	return keys
}

// showTogether reports whether findings of two rules have a layout in common.
func showTogether(a, b Finding) bool {
	return a.Rule != b.Rule && slices.ContainsFunc(a.Cells, func(cell Cell) bool {
		return slices.ContainsFunc(b.Cells, func(other Cell) bool { return sameCell(cell, other) })
	})
}

// isSameFault takes two findings about one element.
func isSameFault(a, b Finding) bool {
	if a.Rule == b.Rule {
		return a.Severity != b.Severity && a.Guess().key(a.Target) == b.Guess().key(b.Target)
	}
	return showTogether(a, b)
}

// cutsOff takes a finding, and another about one of its related elements.
func cutsOff(culprit, victim Finding) bool {
	return slices.Contains([]string{"unreachable-control", "control-under-chrome", "drawer-last-item"}, victim.Rule) && showTogether(culprit, victim)
}

package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	// overflowRules name a box that does not fit. Among their related elements is what is lost because of it.
	overflowRules = []string{"viewport-overflow", "column-overflow", "no-scroll", "scroll-dead-zone", "content-spill"}
	// victimRules name a control or a text that is lost. Among their related elements are the boxes that cut it off.
	victimRules = []string{"unreachable-control", "unreachable-submit", "control-under-chrome", "drawer-last-item", "text-clipped"}
	// unrelatedRules find faults that an element has whether or not it fits.
	unrelatedRules = []string{"target-size", "snapshot-changed", "bad-exemption", "unused-exemption", "unreferenced-exemption"}
)

// joinOnPage joins the findings of one page that geometry alone shows to have one cause. Where it errs, it keeps them apart.
func joinOnPage(findings []Finding, sets findingSets) {
	byElement := witnesses{}
	for i, f := range findings {
		if isBox(f.Element) {
			byElement.add(findings, join(f.Target, f.Element.Selector), i)
		}
	}
	link := func(i int, others []int, agree func(a, b Finding) bool) {
		for _, other := range others {
			if sets.find(i) != sets.find(other) && agree(findings[i], findings[other]) {
				sets.joinOnGuess(i, other)
			}
		}
	}
	// This evidence is the stronger, so it decides which of two proved causes a finding joins.
	for i, f := range findings {
		link(i, byElement[join(f.Target, f.Element.Selector)], isSameFault)
	}
	for i, f := range findings {
		for _, related := range f.Related {
			link(i, byElement[join(f.Target, related.Selector)], isCauseAndEffect)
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

// blameAlike takes two findings of which one names the other's element. The declaration alone would not do, since one
// utility class styles many unrelated elements.
func blameAlike(a, b Finding) bool {
	// One box clips many things, each for a reason of its own.
	property := a.guessedProperty()
	return a.Rule != b.Rule && property != "" && !strings.HasPrefix(property, "overflow") && b.Guess() != nil && *a.Guess() == *b.Guess()
}

// showTogether reports whether findings of two rules have a layout in common. The bars may differ, since static-vh
// is found without the URL bar that its victims are found under.
func showTogether(a, b Finding) bool {
	return a.Rule != b.Rule && slices.ContainsFunc(a.Cells, func(cell Cell) bool {
		return slices.ContainsFunc(b.Cells, func(other Cell) bool {
			return cell.Viewport == other.Viewport && cell.State == other.State && cell.Variant == other.Variant
		})
	})
}

// isSameFault takes two findings about one element.
func isSameFault(a, b Finding) bool {
	switch {
	case blameAlike(a, b):
		return true
	case a.axis().differsFrom(b.axis()):
		return false
	case a.Rule == b.Rule:
		// It is an error in some layouts, and may be intentional in others.
		return a.Severity != b.Severity
	}
	return !slices.Contains(unrelatedRules, a.Rule) && !slices.Contains(unrelatedRules, b.Rule) && showTogether(a, b)
}

// isCauseAndEffect takes a finding, and another about one of its related elements.
func isCauseAndEffect(f, named Finding) bool {
	overflows, isVictim := slices.Contains(overflowRules, f.Rule), slices.Contains(victimRules, f.Rule)
	switch {
	case blameAlike(f, named):
		return true
	case slices.Contains(victimRules, named.Rule):
		return (overflows || isVictim) && !f.axis().differsFrom(named.axis()) && showTogether(f, named)
	case slices.Contains(overflowRules, named.Rule):
		// The named box may hold the whole page, so it must be seen to overflow the same way.
		return isVictim && f.axis() != unknownAxis && f.axis() == named.axis() && showTogether(f, named)
	}
	return false
}

type axis int

const (
	unknownAxis axis = iota
	horizontal
	vertical
)

func (a axis) differsFrom(b axis) bool { return a != unknownAxis && b != unknownAxis && a != b }

var edgePattern = regexp.MustCompile(`\b(?:the|its) (left|right|top|bottom)\b`)

// axis is read from the message, the only place where a stored report has it.
func (f Finding) axis() axis {
	switch edge := edgePattern.FindStringSubmatch(f.Message); {
	case f.Rule == "static-vh" || f.Rule == "drawer-last-item":
		return vertical
	case edge == nil:
		return unknownAxis
	case edge[1] == "left" || edge[1] == "right":
		return horizontal
	}
	return vertical
}

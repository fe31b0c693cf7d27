package repair

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
)

// concerns are all that keeps a layout from being clean: findings, candidates for one, and checks that could not decide.
// They are looked up by element, since each trial compares all of them with those of the unchanged page.
type concerns struct {
	all []audits.Finding
	// byElement has, for a rule and a selector, the positions of the findings that affect that element.
	byElement map[ruleAnd][]int
	// doubtedElements and doubtedKinds hold what the findings that may be intentional name, and the kinds of their elements.
	doubtedElements, doubtedKinds map[ruleAnd]bool
}

type ruleAnd struct{ rule, name string }

func concernsOf(verdict audits.Verdict) concerns {
	all := slices.Concat(verdict.Findings, verdict.Candidates)
	for _, gap := range verdict.Gaps {
		if !gap.Skipped {
			undecided := audits.Finding{Rule: gap.Rule, Severity: audits.Warning}
			if gap.Element != nil {
				undecided.Element = *gap.Element
			}
			all = append(all, undecided)
		}
	}
	c := concerns{all, map[ruleAnd][]int{}, map[ruleAnd]bool{}, map[ruleAnd]bool{}}
	for i, f := range all {
		for _, element := range affected(f) {
			key := ruleAnd{f.Rule, element.Selector}
			c.byElement[key] = append(c.byElement[key], i)
		}
		if f.MayBeIntentional {
			c.doubtedKinds[ruleAnd{f.Rule, f.Element.Kind}] = true
			for _, element := range named(f) {
				c.doubtedElements[ruleAnd{f.Rule, element.Selector}] = true
			}
		}
	}
	return c
}

// affected lists the elements that have the finding.
func affected(f audits.Finding) []contract.Detail {
	return append([]contract.Detail{f.Element}, f.Related[:f.Alike]...)
}

func named(f audits.Finding) []contract.Detail {
	return append([]contract.Detail{f.Element}, f.Related...)
}

// touches reports whether two findings, of any rules, name a common element.
func touches(a, b audits.Finding) bool {
	others := named(b)
	return slices.ContainsFunc(named(a), func(one contract.Detail) bool {
		return slices.ContainsFunc(others, func(other contract.Detail) bool { return one.Selector == other.Selector })
	})
}

// same lists, in order, the findings that have the rule of f and affect one of its elements.
func (c concerns) same(f audits.Finding) (same []audits.Finding) {
	var positions []int
	for _, element := range affected(f) {
		positions = append(positions, c.byElement[ruleAnd{f.Rule, element.Selector}]...)
	}
	slices.Sort(positions)
	for _, at := range slices.Compact(positions) {
		same = append(same, c.all[at])
	}
	return same
}

func (c concerns) has(f audits.Finding) bool { return len(c.same(f)) > 0 }

// added lists those of the later findings that are new, or have grown.
func (c concerns) added(later []audits.Finding) (added []audits.Finding) {
	for _, f := range later {
		isAsBad := func(old audits.Finding) bool {
			return f.Amount <= 1.1*old.Amount+2 && (f.Severity == audits.Warning || old.Severity == audits.Error)
		}
		if !c.hasDoubtLike(f) && !slices.ContainsFunc(c.same(f), isAsBad) {
			added = append(added, f)
		}
	}
	return added
}

// hasDoubtLike allows for a warning about a list of like things naming those that happen to be in view.
func (c concerns) hasDoubtLike(f audits.Finding) bool {
	isDoubted := func(element contract.Detail) bool { return c.doubtedElements[ruleAnd{f.Rule, element.Selector}] }
	return f.MayBeIntentional && (c.doubtedKinds[ruleAnd{f.Rule, f.Element.Kind}] || slices.ContainsFunc(named(f), isDoubted))
}

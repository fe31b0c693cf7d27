package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
)

// Allowance sets one rule aside for the elements that a selector finds, and for all within them. The session's
// target must list the selector, or it finds only an element that is named exactly so.
type Allowance struct{ Selector, Rule, Reference string }

// Covers reports whether the allowance sets the rule aside for the element.
func (a Allowance) Covers(rule string, element contract.Detail) bool {
	return a.Rule == rule && (a.Selector == element.Selector || slices.Contains(element.Within, a.Selector))
}

// setAside takes the allowed elements out of the current rule's faults. A fault stays while any of the boxes that
// have it is not allowed.
func (s *scene) setAside(faults []fault) (kept []fault) {
	if !slices.ContainsFunc(s.judge.options.Allowed, func(a Allowance) bool { return a.Rule == s.rule.ID }) {
		return faults
	}
	for _, f := range faults {
		var left []nodeID
		nodes := append([]nodeID{f.node}, f.peers...)
		for i, element := range s.describe(nodes...) {
			if at := slices.IndexFunc(s.judge.options.Allowed, func(a Allowance) bool { return a.Covers(s.rule.ID, element) }); at >= 0 {
				s.verdict.Allowed = append(s.verdict.Allowed, s.judge.options.Allowed[at])
			} else {
				left = append(left, nodes[i])
			}
		}
		if len(left) == 0 {
			continue
		}
		if left[0] != f.node {
			f.shown, f.suspects, f.blame = Evidence{}, nil, nil
		}
		f.node, f.peers = left[0], left[1:]
		kept = append(kept, f)
	}
	return kept
}

package report

import (
	"cmp"
)

// Problem is the findings of one cause.
type Problem struct {
	ID string
	// Findings are positions in the report's list, in its order.
	Findings []int
	// Lead is the position of the finding that stands for them all.
	Lead int
	// Aliases are the other ids under which an earlier report may have had it. No other problem answers to them.
	Aliases []string
}

// Problems groups the findings by cause, in the order first seen. It reads nothing but the findings, so merged
// shards give the problems of a single run.
func (r *Report) Problems() []Problem {
	var problems []Problem
	sets, positions := r.groupFindings(), map[int]int{}
	for i, f := range r.Findings {
		at, known := positions[sets.find(i)]
		if !known {
			at, positions[sets.find(i)], problems = len(problems), len(problems), append(problems, Problem{Lead: i})
		}
		p := &problems[at]
		if p.Findings = append(p.Findings, i); f.Outranks(r.Findings[p.Lead]) {
			p.Lead = i
		}
	}
	r.nameProblems(problems)
	return problems
}

// AssignProblems sets the Problem of every finding, whatever it was before.
func (r *Report) AssignProblems() {
	for _, p := range r.Problems() {
		for _, i := range p.Findings {
			r.Findings[i].Problem = p.ID
		}
	}
}

// Outranks reports whether a finding stands for a problem better than another: an error does, and then the one
// about which the experiments found out more.
func (f Finding) Outranks(other Finding) bool {
	merits := func(f Finding) []bool {
		return []bool{f.Severity == Error, f.Fix != nil && f.Fix.Verified, f.Fix != nil, f.isProved()}
	}
	mine, theirs := merits(f), merits(other)
	for i := range mine {
		if mine[i] != theirs[i] {
			return mine[i]
		}
	}
	return false
}

func (f Finding) isProved() bool { return f.Fix != nil || cmp.Or(f.Source, &Source{}).Cause != Guessed }

// groupFindings takes the strongest evidence first.
func (r *Report) groupFindings() findingSets {
	sets := newFindingSets(r.Findings)
	_, causes := GroupByCause(r, r.Findings, Finding.CauseKey)
	joinProved(r.Findings, causes, sets)
	if r.Tool != CSSTool {
		joinOnPage(r.Findings, sets)
	}
	joinEqual(causes, sets.joinOnGuess)
	return sets
}

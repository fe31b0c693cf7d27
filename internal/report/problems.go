package report

import (
	"cmp"
	"slices"
	"strconv"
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

// findingSets is a union-find structure over the positions of findings.
type findingSets struct {
	parent []int
	// proved says, for the root of a set, whether an experiment showed its cause.
	proved []bool
}

func (s findingSets) find(i int) int {
	for s.parent[i] != i {
		s.parent[i] = s.parent[s.parent[i]]
		i = s.parent[i]
	}
	return i
}

func (s findingSets) join(a, b int) {
	a, b = s.find(a), s.find(b)
	s.parent[max(a, b)], s.proved[min(a, b)] = min(a, b), s.proved[a] || s.proved[b]
}

// joinOnGuess never overrules the experiments, which have told two proved causes apart.
func (s findingSets) joinOnGuess(a, b int) {
	if !s.proved[s.find(a)] || !s.proved[s.find(b)] {
		s.join(a, b)
	}
}

// groupFindings takes the strongest evidence first.
func (r *Report) groupFindings() findingSets {
	sets := findingSets{make([]int, len(r.Findings)), make([]bool, len(r.Findings))}
	for i, f := range r.Findings {
		sets.parent[i], sets.proved[i] = i, f.isProved()
	}
	joinProved(r.Findings, sets)
	if r.Tool != CSSTool {
		joinOnPage(r.Findings, sets)
	}
	_, causes := GroupByCause(r, r.Findings, Finding.CauseKey)
	joinEqual(causes, sets.joinOnGuess)
	return sets
}

// joinEqual joins each position to the last one before it with the same key. An empty key equals nothing.
func joinEqual(keys []string, link func(a, b int)) {
	last := map[string]int{}
	for i, key := range keys {
		if earlier, known := last[key]; known && key != "" {
			link(earlier, i)
		}
		last[key] = i
	}
}

// joinProved joins the findings for which the experiments found one declaration, or one fix.
func joinProved(findings []Finding, sets findingSets) {
	declarations, fixes := make([]string, len(findings)), make([]string, len(findings))
	ownStyles := templateRules{numbers: map[string]int{}, counts: map[string]int{}}
	repeated := make([]string, len(findings))
	for i, f := range findings {
		if s := f.Source; s != nil && s.Cause != Guessed {
			declarations[i] = join(scopeOf(s, f.Target), s.Position(), s.Declaration, s.Selector)
			if !s.IsShared(f.Target) {
				repeated[i] = ownStyles.key(f)
			}
		}
		if fix := f.Fix; fix != nil {
			place := &Source{File: fix.File, Line: fix.Line, Column: fix.Column}
			fixes[i] = join(scopeOf(place, f.Target), place.Position(), fix.Selector, fix.Media, join(slices.Sorted(slices.Values(fix.Declarations))...))
		}
	}
	for _, keys := range [][]string{declarations, fixes, repeated} {
		joinEqual(keys, sets.join)
	}
}

// scopeOf is the page, unless other pages can have the same source.
func scopeOf(s *Source, target string) string {
	if s.IsShared(target) {
		return ""
	}
	return target
}

// templateRules recognises a rule that a template writes into the styles of each page, on different lines.
type templateRules struct {
	// A page may have two rules that read the same. They are numbered by position, so that they stay apart.
	numbers, counts map[string]int
}

func (t templateRules) key(f Finding) string {
	s := f.Source
	rule := join(s.Selector, s.Declaration)
	place := join(f.Target, rule, s.Position())
	if t.numbers[place] == 0 {
		t.counts[join(f.Target, rule)]++
		t.numbers[place] = t.counts[join(f.Target, rule)]
	}
	// Unrelated pages easily lack the same declaration, so there the elements must be built alike too.
	if s.Cause != Declared || s.Selector == "" {
		rule = join(rule, f.Element.subject())
	}
	return join(rule, strconv.Itoa(t.numbers[place]))
}

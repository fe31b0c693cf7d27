package display

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Problems gives one entry for each problem, in the order of the report's findings.
func Problems(r *report.Report) []Entry {
	problems := r.Problems()
	entries := make([]Entry, len(problems))
	for at, p := range problems {
		e := Entry{Kind: KindWarning, ID: p.ID, Aliases: p.Aliases, FromStylesheet: r.Tool == report.CSSTool}
		if r.Findings[p.Lead].Severity == report.Error {
			e.Kind = KindError
		}
		others := slices.DeleteFunc(p.Findings, func(i int) bool { return i == p.Lead })
		pages := map[string]int{}
		for _, i := range append([]int{p.Lead}, others...) {
			f := r.Findings[i]
			f.Problem = p.ID
			e.Findings = append(e.Findings, f)
			if page, known := pages[f.Target]; !known {
				pages[f.Target], e.Pages = len(e.Pages), append(e.Pages, f)
			} else if f.Outranks(e.Pages[page]) {
				e.Pages[page] = f
			}
		}
		entries[at] = e
	}
	return entries
}

// RuleFindings is the findings of one problem that break one rule.
type RuleFindings struct {
	Rule     string
	Findings []report.Finding
}

// ByRule gathers the entry's findings by rule. The leading finding comes first.
func (e Entry) ByRule() (rules []RuleFindings) {
	for _, f := range e.Findings {
		at := slices.IndexFunc(rules, func(known RuleFindings) bool { return known.Rule == f.Rule })
		if at < 0 {
			at, rules = len(rules), append(rules, RuleFindings{Rule: f.Rule})
		}
		rules[at].Findings = append(rules[at].Findings, f)
	}
	return rules
}

// Rules names the rules that the entry breaks, starting with that of the leading finding.
func (e Entry) Rules() (ids []string) {
	for _, rule := range e.ByRule() {
		ids = append(ids, rule.Rule)
	}
	return ids
}

// On lists the entry's findings on one page.
func (e Entry) On(target string) (findings []report.Finding) {
	for _, f := range e.Findings {
		if f.Target == target {
			findings = append(findings, f)
		}
	}
	return findings
}

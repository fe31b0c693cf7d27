package display

import (
	"cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// brokenCSS is the one rule that only koder-css-audit has.
var brokenCSS = audits.Rule{
	ID: "broken-css", Severity: audits.Warning,
	Summary: "Some CSS cannot be parsed.",
	Doc:     "It was skipped, as a browser skips it, so what it declares was not checked.",
	Hint:    "fix the syntax at this line",
}

// RuleOf gives a finding's rule with its prose. An entry about a whole category has its letter for a rule.
// A report from a later version may name one that is not known here.
func RuleOf(f report.Finding) audits.Rule {
	if rule, known := audits.Lookup(f.Rule); known {
		return rule
	}
	if category := matrix.Category(f.Rule); category.Name() != "" {
		return audits.Rule{ID: f.Rule, Category: category}
	}
	if f.Rule == brokenCSS.ID {
		return brokenCSS
	}
	return audits.Rule{ID: f.Rule, Category: matrix.Category(f.Category), Severity: audits.Severity(cmp.Or(f.Severity, report.Warning))}
}

package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const unusedExemption = "unused-exemption"

// loosenedRules lists each setting that turns rules off or lowers them, as an exemption of the whole run.
func loosenedRules(rules audits.Options) (listed []report.Exemption) {
	for _, each := range rules.Loosened() {
		note := map[audits.Level]string{audits.LevelOff: "turned off", audits.LevelWarning: "lowered to a warning"}[each.Level]
		if category := matrix.Category(each.ID); category.Name() != "" {
			note = fmt.Sprintf("these rules of %s are %s: %s", category.Title(), note, strings.Join(each.Rules, ", "))
		} else {
			note = "this rule is " + note
		}
		listed = append(listed, report.Exemption{Rule: each.ID, Level: string(each.Level), Note: note})
	}
	return listed
}

// applyLevels gives the user's levels to the results that no one cell yields, and marks those that could not have been errors.
func (o *Options) applyLevels(part *report.Report) {
	part.Findings = slices.DeleteFunc(part.Findings, func(f report.Finding) bool {
		rule, _ := audits.Lookup(f.Rule)
		return !o.Audit.IsOn(rule)
	})
	for i := range part.Findings {
		f := &part.Findings[i]
		rule, _ := audits.Lookup(f.Rule)
		f.WarningOnly = o.onlyWarns(rule, f.Cells)
		// A viewport that was left out may need the exemption, so the level of the category is not enough.
		unproved := f.Rule == unusedExemption && o.ViewportsChosen && o.Audit.Levels[f.Rule] == ""
		if (rule.Category == "" || f.Rule == unusedExemption) && !unproved {
			f.Severity = report.Severity(o.Audit.SeverityOf(rule, matrix.Cell{}))
		}
		f.WarningOnly = f.WarningOnly && f.Severity == report.Warning
	}
	for i, skip := range part.Skipped {
		if rule, _ := audits.Lookup(skip.Rule); skip.Kind == report.Undecided && rule.Category == matrix.Content && o.onlyWarns(rule, skip.Cells) {
			part.Skipped[i].WarningOnly = true
		}
	}
}

func (o *Options) onlyWarns(rule audits.Rule, cells []report.Cell) bool {
	failsIn := func(cell report.Cell) bool {
		return o.Audit.SeverityOf(rule, matrix.Cell{}.With(cell.Variant)) == audits.Error
	}
	return !failsIn(report.Cell{}) && !slices.ContainsFunc(cells, failsIn)
}

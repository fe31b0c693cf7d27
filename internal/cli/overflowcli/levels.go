package overflowcli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// checkRulesOn refuses the settings under which a run would check nothing.
func checkRulesOn(rules audits.Options) error {
	switch {
	case len(rules.CategoriesOn()) > 0:
		return nil
	case len(rules.Categories) > 0:
		return errors.New("every rule of the chosen categories is off, so nothing would be checked: choose another category, or turn a rule on")
	}
	return errors.New("every category is off, so nothing would be checked: turn one on with --rule, or in [audit.rules]")
}

// leftOutOfWCAG lists the categories that --wcag needs, and --category leaves out.
func leftOutOfWCAG(rules audits.Options) (skipped []report.Skip) {
	if !rules.WCAG || len(rules.Categories) == 0 {
		return nil
	}
	for _, category := range []matrix.Category{matrix.Overflow, matrix.Reach, matrix.Content, matrix.Input} {
		if !slices.Contains(rules.Categories, category) {
			reason := fmt.Sprintf("--wcag also needs %s, which --category leaves out", category.Title())
			skipped = append(skipped, report.Skip{Kind: report.Skipped, Scope: report.InRun, Reason: reason})
		}
	}
	return skipped
}

// scopeOf says which rules a run has, where they are not the standard ones.
func scopeOf(rules audits.Options) report.Scope {
	scope, categories := report.Scope{WCAG: rules.WCAG}, rules.Categories
	if len(categories) == 0 && slices.Contains(rules.CategoriesOn(), matrix.Input) {
		categories = matrix.AllCategories()
	}
	for _, category := range categories {
		scope.Categories = append(scope.Categories, string(category))
	}
	overflow, _ := audits.Lookup("viewport-overflow")
	for _, rule := range audits.Rules() {
		// Only viewport-overflow can tell that an exemption is unused.
		isBlind := rule.ID == "unused-exemption" && !rules.IsOn(overflow)
		if scope.Checks(rule.ID, string(rule.Category)) && (!rules.IsOn(rule) || isBlind) {
			scope.Off = append(scope.Off, rule.ID)
		}
	}
	return scope
}

package audits

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/matrix"
)

// Level is what the user has set a rule or a category to.
type Level string

// LevelError raises only the findings that are proved. One that may be intentional stays a warning.
const (
	LevelError   Level = "error"
	LevelWarning Level = "warning"
	LevelOff     Level = "off"
)

// levelOf is empty if the user has set neither the rule nor its category.
func (o Options) levelOf(rule *Rule) Level {
	ofCategory := o.Levels[string(rule.Category)]
	if ofCategory == LevelError && rule.Advisory {
		ofCategory = LevelWarning
	}
	return cmp.Or(o.Levels[rule.ID], ofCategory)
}

func (o Options) isOn(rule *Rule) bool {
	level := o.levelOf(rule)
	switch {
	case level == LevelOff:
		return false
	case rule.Category == "":
		return true
	case len(o.Categories) > 0:
		return slices.Contains(o.Categories, rule.Category)
	}
	return rule.Category != matrix.Input || o.WCAG || level != ""
}

// IsOn reports whether a rule runs.
func (o Options) IsOn(rule Rule) bool { return o.isOn(&rule) }

// CategoriesOn lists those in which some rule runs.
func (o Options) CategoriesOn() []matrix.Category {
	return slices.DeleteFunc(matrix.AllCategories(), func(category matrix.Category) bool {
		return !slices.ContainsFunc(registry, func(rule *Rule) bool { return rule.Category == category && o.isOn(rule) })
	})
}

// VariantsOn lists the named variants in which the page is measured.
func (o Options) VariantsOn() []matrix.VariantName {
	return slices.DeleteFunc(matrix.VariantNames(), func(name matrix.VariantName) bool {
		return !slices.Contains(o.Variants, name) && (!o.WCAG || name.Criterion() == "")
	})
}

// SeverityOf is that of a rule's proved findings in a cell.
func (o Options) SeverityOf(rule Rule, cell matrix.Cell) Severity {
	switch level := o.levelOf(&rule); {
	case level == LevelError, level == "" && o.WCAG && len(rule.criteria(cell)) > 0:
		return Error
	case level != "":
		return Warning
	}
	return rule.Severity
}

// criteria lists the success criteria of WCAG 2.2 that a finding of the rule fails in a cell.
func (r *Rule) criteria(cell matrix.Cell) []string {
	criterion := cmp.Or(r.WCAG, cell.VariantName.Criterion())
	if criterion == "" || r.Advisory || r.Category == "" {
		return nil
	}
	return []string{criterion}
}

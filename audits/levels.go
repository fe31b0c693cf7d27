package audits

import (
	"cmp"
	"maps"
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

// isOn is true for every rule with no category. Those also list what was not measured, so only their findings are dropped.
func (o Options) isOn(rule *Rule) bool {
	level := o.levelOf(rule)
	switch {
	case rule.Category == "":
		return true
	case level == LevelOff:
		return false
	case len(o.Categories) > 0:
		return slices.Contains(o.Categories, rule.Category)
	}
	return rule.Category != matrix.Input || o.WCAG || level != ""
}

// IsOn reports whether a rule's findings are wanted.
func (o Options) IsOn(rule Rule) bool { return o.isOn(&rule) && o.levelOf(&rule) != LevelOff }

// Loosening is one of the user's Levels, with the rules that it turns off or lowers.
type Loosening struct {
	ID    string
	Level Level
	Rules []string
}

// Loosened lists the Levels that turn a rule off, or that keep one from giving the errors that it otherwise would.
func (o Options) Loosened() (all []Loosening) {
	for _, id := range slices.Sorted(maps.Keys(o.Levels)) {
		each, without := Loosening{ID: id, Level: o.Levels[id]}, o
		without.Levels = maps.Clone(o.Levels)
		delete(without.Levels, id)
		for _, rule := range registry {
			decides := rule.ID == id || string(rule.Category) == id && o.Levels[rule.ID] == ""
			if decides && (each.Level == LevelOff || each.Level == LevelWarning && without.canFail(rule)) {
				each.Rules = append(each.Rules, rule.ID)
			}
		}
		if len(each.Rules) > 0 {
			all = append(all, each)
		}
	}
	return all
}

// canFail reports whether a rule gives errors in some cell. Under WCAG, a rule of content does in the variants.
func (o Options) canFail(rule *Rule) bool {
	return rule.Severity == Error || o.SeverityOf(*rule, matrix.Cell{}) == Error ||
		rule.Category == matrix.Content && o.SeverityOf(*rule, matrix.Cell{VariantName: matrix.Zoom400}) == Error
}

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

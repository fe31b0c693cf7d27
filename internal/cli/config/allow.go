package config

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
)

// allowances gives one for each rule of each [[audit.allow]].
func (f *File) allowances() (allowed []audits.Allowance) {
	const example = `selector = "#chat", rule = "viewport-overflow", allowed-by = "docs/vendors.md"`
	for _, v := range items(f.audit.get("allow")) {
		f.checkKeys(v, "selector", "rule", "rules", "allowed-by")
		f.require(v, example, "selector", "allowed-by")
		rules := slices.Concat(items(v.get("rule")), items(v.get("rules")))
		if len(rules) == 0 {
			f.fail(v, "allow needs a rule or a list of rules, as in %s", example)
		}
		selector := f.text(v.get("selector"))
		f.noteSelector(v.get("selector"), selector, true)
		for _, rule := range f.ruleList(rules) {
			allowed = append(allowed, audits.Allowance{Selector: selector, Rule: rule, Reference: strings.TrimSpace(f.text(v.get("allowed-by")))})
		}
	}
	return allowed
}

// ruleList names each rule once. A category's letter stands for all of its rules.
func (f *File) ruleList(list []*value) (ids []string) {
	for _, v := range list {
		id, err := ParseRule(f.text(v))
		if err != nil {
			f.fail(v, "%s", err)
			continue
		}
		for _, rule := range audits.Rules() {
			if (rule.ID == id || string(rule.Category) == id) && !slices.Contains(ids, rule.ID) {
				ids = append(ids, rule.ID)
			}
		}
	}
	return ids
}

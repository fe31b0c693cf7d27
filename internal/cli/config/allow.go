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
		for _, rule := range rules {
			each := audits.Allowance{
				Selector: f.text(v.get("selector")), Rule: f.choice(rule, "rule", ruleIDs()), Reference: strings.TrimSpace(f.text(v.get("allowed-by"))),
			}
			if !slices.Contains(allowed, each) {
				allowed = append(allowed, each)
			}
		}
	}
	return allowed
}

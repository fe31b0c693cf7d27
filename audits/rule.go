// Package audits holds the rules. Each is one value, in a file of its own, that judges a rect tree and knows no
// browser. A Judge applies them to the cells of one target.
package audits

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// Severity says whether a finding fails the run.
type Severity string

// An Error is something that a person can see or suffer, or a breach of a fixed threshold. A Warning may be a design.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Rule is one check, with its manual.
type Rule struct {
	ID string
	// Category is empty for a rule about the measurement itself, which applies in every cell.
	Category matrix.Category
	// Severity is that of its findings, unless one is in doubt.
	Severity Severity
	// Summary is one line; Doc is Markdown.
	Summary, Doc string
	// Hint is the usual fix.
	Hint string
	// Needs lists what a renderer must be able to measure. Without it the rule is skipped.
	Needs []contract.Capability

	// terminal is set on a rule for terminals. Such a rule applies nowhere else, and no other of a category applies there.
	terminal bool
	// applies narrows the cells of its category. It may be nil.
	applies func(matrix.Cell) bool
	check   func(*scene)
	// checkClipped takes the place of check where bounds are clipped. Without it, a rule that needs them whole is undecided.
	checkClipped func(*scene)
	// clippedNeeds is what checkClipped needs beside Needs.
	clippedNeeds contract.Capability
}

var registry []*Rule

func register(rule Rule) *Rule {
	registry = append(registry, &rule)
	slices.SortFunc(registry, func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Category, "Z"), cmp.Or(b.Category, "Z")), cmp.Compare(a.ID, b.ID))
	})
	return &rule
}

// Rules lists every rule, by category and then by ID.
func Rules() []Rule {
	rules := make([]Rule, len(registry))
	for i, rule := range registry {
		rules[i] = *rule
	}
	return rules
}

// Lookup finds a rule by its ID, in any letter case.
func Lookup(id string) (Rule, bool) {
	for _, rule := range registry {
		if strings.EqualFold(rule.ID, id) {
			return *rule, true
		}
	}
	return Rule{}, false
}

func onPlainPhone(cell matrix.Cell) bool { return cell.Plain() && cell.Viewport.Device == matrix.Phone }

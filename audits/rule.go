// Package audits holds the rules. Each is one value, in a file named rule_<id>.go, that judges a rect tree and knows no
// browser. A Judge applies them to the cells of one target. What several rules share is in the packages under internal.
package audits

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// Severity says whether a finding fails the run.
type Severity string

// An Error is something that a person can see or suffer, or a breach of a fixed threshold. A Warning may be intentional.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Rule is one check, with its manual.
type Rule struct {
	ID string
	// Category is empty for a rule about the measurement itself, which runs in every cell that is measured.
	Category matrix.Category
	// Severity is that of its findings, unless one may be intentional or the user has set a Level.
	Severity Severity
	// Advisory is set on a rule that only its own ID raises to an error, and not its category.
	Advisory bool
	// WCAG is the success criterion of WCAG 2.2 that its findings fail, such as "2.5.8".
	WCAG string
	// Summary is one line; Doc is Markdown.
	Summary, Doc string
	// Hint is the usual fix.
	Hint string
	// Needs lists what a renderer must be able to measure. Without it the rule is skipped.
	Needs []contract.Capability
	// Example is shown in the manual, and run by a test.
	Example Example

	// terminal is set on a rule for terminals. Such a rule applies nowhere else, and no other of a category applies there.
	terminal bool
	// cells chooses those in which a rule with a category runs. A cell that no rule chooses is not measured.
	cells func(matrix.Cell) bool
	check func(*ruleContext)
	// precedence puts a rule before others of its category. Where two describe one fault, the first reports it.
	precedence int
	// checkClipped takes the place of check where bounds are clipped. Without it, a rule that needs them whole is undecided.
	checkClipped func(*ruleContext)
	// clippedNeeds is what checkClipped needs beside Needs.
	clippedNeeds contract.Capability
}

// Example is a page that breaks a rule, and the same page put right. Each is HTML that follows a doctype and, unless
// it has its own, the usual viewport meta tag. For a terminal's rule, each is a shell command.
type Example struct{ Failing, Passing string }

var registry []*Rule

func register(rule Rule) *Rule {
	registry = append(registry, &rule)
	slices.SortFunc(registry, func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Category, "Z"), cmp.Or(b.Category, "Z")), cmp.Compare(a.ID, b.ID))
	})
	return &rule
}

// inRunningOrder is called once all rules are registered.
var inRunningOrder = sync.OnceValue(func() []*Rule {
	return slices.SortedStableFunc(slices.Values(registry), func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Category, "Z"), cmp.Or(b.Category, "Z")), b.precedence-a.precedence)
	})
})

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

// AppliesOn reports whether the rule concerns that kind of device at all.
func (r Rule) AppliesOn(device matrix.Device) bool {
	return r.Category == "" || r.terminal == (device == matrix.Terminal)
}

// GapOn says why the rule cannot run on a renderer. It is nil if it can.
func (r Rule) GapOn(info contract.Info) *Gap {
	_, gap := r.checkFor(info)
	return gap
}

// checkFor gives the rule's check on a renderer, or else why it has none there.
func (r *Rule) checkFor(info contract.Info) (func(*ruleContext), *Gap) {
	clipped := slices.Contains(r.Needs, contract.UnclippedBounds) && !info.Can(contract.UnclippedBounds) && info.Can(contract.ClippedBounds)
	check, needs := r.check, r.Needs
	if clipped {
		check, needs = r.checkClipped, append(slices.Clone(needs), r.clippedNeeds)
	}
	for _, capability := range needs {
		if capability != "" && !info.Can(capability) && (!clipped || capability != contract.UnclippedBounds) {
			return nil, lacks(info, r.ID, capability)
		}
	}
	if clipped && check == nil {
		return nil, &Gap{Rule: r.ID, Renderer: info.Name, Reason: fmt.Sprintf("the renderer %s clips its bounds, so what lies past an edge cannot be seen", info.Name)}
	}
	return check, nil
}

func lacks(info contract.Info, rule string, capability contract.Capability) *Gap {
	return &Gap{Rule: rule, Skipped: true, Renderer: info.Name, Reason: fmt.Sprintf("the renderer %s lacks the capability %q", info.Name, capability)}
}

// Supports reports whether the renderer can measure enough for some rule of the category.
func Supports(info contract.Info, category matrix.Category) bool {
	return slices.ContainsFunc(registry, func(rule *Rule) bool {
		return rule.Category == category && (rule.Severity == Error || category == matrix.Content) && len(rule.Needs) > 0 && rule.GapOn(info) == nil
	})
}

package repair

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/repair/remedy"
)

// edit is a remedy, and the place in the page's CSS where it is made.
type edit struct {
	remedy.Remedy
	// rule is the one that is changed. If it is nil, a new rule is added for selector.
	rule     *contract.StyleRule
	selector string
	// anchor is a declaration in rule, or for a new rule, in the stylesheet that takes it. It may be empty.
	anchor    anchor
	important bool
	media     string
}

// anchor is the declaration that wins a property on an element.
type anchor struct {
	element  *remedy.Element
	property string
}

func (a anchor) rule() *contract.StyleRule {
	if a.element == nil {
		return nil
	}
	return a.element.Declared[a.property].Rule
}

func (e edit) declarations() []string {
	written := slices.Clone(e.Declarations)
	for i := range written {
		if e.important {
			written[i] += " !important"
		}
	}
	return written
}

// scope is the selector of the shadow host or frame in whose styles the edit is made, if any.
func (e edit) scope() string {
	if rule := e.anchor.rule(); rule != nil {
		return rule.Within
	}
	scope, _ := scopeOf(e.Element.Selector)
	return scope
}

func (e edit) change() contract.StyleChange {
	change := contract.StyleChange{Rule: e.selector + " { " + strings.Join(e.declarations(), "; ") + " }", AtEnd: e.rule == nil}
	if e.media != "" {
		change.Rule = "@media " + e.media + " { " + change.Rule + " }"
	}
	if rule := e.anchor.rule(); rule != nil {
		change.After = rule.Key
	} else {
		change.Element = e.Element.Selector
	}
	return change
}

// inRule makes a remedy in the rule that has the declaration to blame, or else in the element's own rule. It is false if
// that would change many unrelated elements, or if there is no such rule.
func inRule(r remedy.Remedy) (edit, bool) {
	at := anchor{r.Element, r.Blames}
	blamed, isDeclared := r.Blamed()
	if !isDeclared {
		at = ownRule(r.Element)
	}
	rule := at.rule()
	if rule == nil || remedy.IsUtility(rule) {
		return edit{}, false
	}
	return edit{Remedy: r, rule: rule, selector: rule.Selector, anchor: at, important: blamed.Important}, true
}

// ownRule finds, of the rules that always style an element, the one that selects the fewest others.
func ownRule(e *remedy.Element) (own anchor) {
	for _, property := range remedy.Properties {
		rule := e.Declared[property].Rule
		if rule != nil && !rule.Conditional && rule.Matches > 0 && !remedy.IsShared(rule) && (own.rule() == nil || rule.Matches < own.rule().Matches) {
			own = anchor{e, property}
		}
	}
	return own
}

var position = regexp.MustCompile(`:nth-of-type\(\d+\)`)

// maxListed bounds the elements that one new rule names.
const maxListed = 6

// newRule makes a remedy in a rule of its own. If several elements have the finding, the rule is for all of them.
func newRule(r remedy.Remedy, fault remedy.Fault) edit {
	selectors := []string{r.Element.Selector}
	if peers := affected(fault.Finding); len(peers) > 1 && position.MatchString(selectors[0]) {
		selectors[0] = position.ReplaceAllString(selectors[0], "")
	} else if len(peers) <= maxListed && fault.Element.Selector == selectors[0] {
		for _, peer := range peers[1:] {
			selectors = append(selectors, peer.Selector)
		}
	}
	for i, selector := range selectors {
		_, selectors[i] = scopeOf(selector)
		// On other pages, the first few classes of an element say little about it.
		if blamed, _ := r.Blamed(); remedy.IsUtility(blamed.Rule) && len(selectors) == 1 && !strings.Contains(selectors[i], "#") {
			if class := className.FindString(blamed.Rule.Selector); !slices.Contains(className.FindAllString(lastStep(selector), -1), class) {
				selectors[i] += class
			}
		}
		selectors[i] += r.Element.Pseudo
	}
	return edit{Remedy: r, selector: strings.Join(selectors, ", ")}
}

func lastStep(selector string) string { return selector[strings.LastIndex(selector, " > ")+1:] }

// scopeOf splits a selector into that of the shadow host or frame, if any, and that within it.
func scopeOf(selector string) (scope, within string) {
	const step = " >>> "
	if at := strings.LastIndex(selector, step); at >= 0 {
		return selector[:at], selector[at+len(step):]
	}
	return "", selector
}

// firstEdit is the surest way to see what a remedy does.
func firstEdit(r remedy.Remedy, fault remedy.Fault) edit {
	if e, possible := inRule(r); possible {
		return e
	}
	forced := newRule(r, fault)
	forced.important = true
	return forced
}

// causeSelector names what a cause applies to. See report.Source.
func causeSelector(r remedy.Remedy) string {
	e, _ := inRule(r)
	return cmp.Or(e.selector, r.Element.Selector+r.Element.Pseudo)
}

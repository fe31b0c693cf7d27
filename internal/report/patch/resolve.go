package patch

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/report"
)

// edit is a fix whose place has been found in the file, and whose text is safe to write.
type edit struct {
	sheet int
	// rule is the offset of the rule that holds the anchor.
	rule                   int
	declarations, replaces []declaration
	// selector is set for a new rule.
	selector, media string
}

const (
	buildAgain = "if the page is built from this file, build it again"
)

var (
	errApplied = errors.New("the file has this change already; " + buildAgain)
	errDiffers = errors.New("the text there is not what the browser was given; " + buildAgain)
	errBroken  = errors.New("a rule or a comment there is never closed")
)

// resolve checks a fix against the file as it was audited.
func (d *document) resolve(fix report.Fix) (*edit, error) {
	if strings.Contains(Describe(fix), secret.Mark) {
		return nil, errors.New("a part of the fix is hidden, since it matches a secret")
	}
	anchor, err := d.findAnchor(fix)
	if err != nil {
		return nil, err
	}
	rule := anchor.parent
	e := &edit{sheet: d.sheetAt(anchor.start), rule: rule.start}
	if err := d.readFix(e, fix); err != nil {
		return nil, err
	}
	s, root := d.sheets[e.sheet], d.roots[e.sheet]
	given, _ := parseDeclaration(fix.Anchor)
	switch {
	case d.hasEdit(e, rule):
		return nil, errApplied
	case !d.holds(anchor, given) && !d.isComputed(anchor, s):
		return nil, errDiffers
	case fix.NewRule && s.scoped:
		return nil, errors.New("the build renames or scopes this file's selectors, so a new rule here would not apply as it was tried")
	case fix.NewRule && root.after == 0, rule.after == 0:
		return nil, errBroken
	case fix.NewRule:
		return e, nil
	}
	if err := d.checkRule(rule, s, fix); err != nil {
		return nil, err
	}
	for _, old := range e.replaces {
		if d.replaced(rule, old) != nil {
			continue
		}
		if s.preprocessed() {
			return nil, fmt.Errorf("the value of %s comes from a variable, a function or a mixin, which other rules may use", old.property)
		}
		return nil, errDiffers
	}
	return e, nil
}

// findAnchor gives the declaration of the anchor's property at the fix's position.
func (d *document) findAnchor(fix report.Fix) (*node, error) {
	given, known := parseDeclaration(fix.Anchor)
	if !known {
		return nil, errors.New("the report does not say which declaration is there")
	}
	isAnchor := func(n *node) bool { return n != nil && n.property == given.property && n.parent.isRule() }
	offsets := offsetsOf(d.text, fix.Line, fix.Column)
	if len(offsets) == 0 {
		return nil, errDiffers
	}
	switch at := d.sheetAt(offsets[0]); {
	case at < 0 && inStyleAttribute.MatchString(d.text[:offsets[0]]):
		return nil, errors.New("it is in a style attribute, and only stylesheets and <style> blocks are written")
	case at >= 0 && d.sheets[at].language != "css" && !d.sheets[at].preprocessed():
		return nil, errIndented
	}
	for _, offset := range offsets {
		if n := d.nodeAt(offset); isAnchor(n) {
			return n, nil
		}
	}
	// Some source maps give only the line.
	line := span{lineStart(d.text, offsets[0]), lineEnd(d.text, offsets[0])}
	onLine := slices.DeleteFunc(slices.Clone(d.nodes), func(n *node) bool { return n.isRule() || n.start < line.start || n.start > line.end })
	if len(onLine) == 1 && isAnchor(onLine[0]) {
		return onLine[0], nil
	}
	if len(onLine) == 1 && mixinCall.MatchString(onLine[0].of(d.text)) {
		return nil, errMixin
	}
	return nil, errDiffers
}

func (d *document) readFix(e *edit, fix report.Fix) (err error) {
	s := d.sheets[e.sheet]
	for _, text := range fix.Declarations {
		safe, err := d.safeText(strings.TrimSuffix(strings.TrimSpace(text), ";"), s)
		parsed, ok := parseDeclaration(safe)
		if err != nil || !ok {
			return errUnsafe
		}
		e.declarations = append(e.declarations, parsed)
	}
	if len(e.declarations) == 0 {
		return errors.New("the fix sets no declaration")
	}
	if fix.Media != "" {
		e.media, err = d.safeText(fix.Media, s)
	}
	if err == nil && fix.NewRule {
		e.selector, err = d.safeText(fix.Selector, s)
	}
	if fix.Media != "" || fix.NewRule {
		return err
	}
	for _, text := range fix.Replaces {
		old, ok := parseDeclaration(text)
		if !ok {
			return errDiffers
		}
		e.replaces = append(e.replaces, old)
	}
	return nil
}

var (
	inStyleAttribute = regexp.MustCompile(`(?i)\sstyle\s*=\s*(?:"[^"]*|'[^']*|[^\s"'>]*)$`)
	computedValue    = regexp.MustCompile(`[$@(*/+]|#\{| - `)
	mixinCall        = regexp.MustCompile(`^(?:@include|@apply|@extend|[.#][\w-]+\s*(?:\(|$))`)
	// These hold declarations that a preprocessor writes into many rules.
	sharedBlock = regexp.MustCompile(`(?i)^(?:@(?:mixin|define-mixin|function|each|for|while)\b|@[\w-]+\s*:|%|[.#][\w-]+\s*\()`)
	// Inside these, a block is no style rule.
	notStyleRules = regexp.MustCompile(`(?i)^@(?:-\w+-)?(?:keyframes|font-face|page|property|theme|utility)\b`)
	lastName      = regexp.MustCompile(`([\w-]+)[^\w-]*$`)
	pseudoOrMore  = regexp.MustCompile(`\([^()]*\)|\[[^\]]*\]|::?[\w-]+|/\*.*?\*/`)

	errMixin = errors.New("the declaration comes from a mixin or a loop, which other rules may use")
)

// isComputed reports whether the browser may have been given another value than the one that is written.
func (d *document) isComputed(n *node, s sheet) bool {
	return s.preprocessed() && computedValue.MatchString(n.value.of(d.text))
}

// checkRule refuses a rule whose change would do something else than the one that was tried.
func (d *document) checkRule(rule *node, s sheet, fix report.Fix) error {
	selector := ""
	for outer := rule; outer.isRule(); outer = outer.parent {
		switch prelude := outer.of(d.text); {
		case sharedBlock.MatchString(prelude) && (s.preprocessed() || prelude[0] == '@'):
			return errMixin
		case notStyleRules.MatchString(prelude):
			if fix.Media != "" {
				return errors.New("@media cannot go inside " + notStyleRules.FindString(prelude))
			}
			return nil
		case selector == "" && prelude[0] != '@':
			selector = prelude
		}
	}
	// Once lines have moved, another rule may have the same declaration at the same place.
	if !s.scoped && !resembles(selector, fix.Selector) {
		return errDiffers
	}
	return nil
}

// resembles reports whether a selector in a source may have become the browser's, by the last name in it.
func resembles(written, browsers string) bool {
	if strings.ContainsAny(written, `\{`) || strings.Contains(written, "//") {
		return true
	}
	for selector := range strings.SplitSeq(pseudoOrMore.ReplaceAllString(written, " "), ",") {
		name := lastName.FindStringSubmatch(selector)
		if name == nil || strings.Contains(strings.ToLower(browsers), strings.ToLower(name[1])) {
			return true
		}
	}
	return false
}

// replaced gives the declaration of a rule that a fix lists in Replaces, or nil.
func (d *document) replaced(rule *node, old declaration) *node {
	return rule.lastChild(func(n *node) bool { return d.holds(n, old) })
}

// hasEdit reports whether an earlier run made the edit.
func (d *document) hasEdit(e *edit, rule *node) bool {
	isSet := func(in *node) bool {
		return !slices.ContainsFunc(e.declarations, func(wanted declaration) bool {
			return in.lastChild(func(n *node) bool { return d.holds(n, wanted) && (n.important || !wanted.important) }) == nil
		})
	}
	if e.selector == "" && e.media == "" {
		// A fallback such as "height: 100dvh; height: 100vh" has the declaration, but in the wrong place.
		final := e.declarations[len(e.declarations)-1]
		winner := rule.lastChild(func(n *node) bool { return n.property == final.property })
		return isSet(rule) && d.holds(winner, final)
	}
	parent, prelude := rule.parent, rule.of(d.text)
	if e.selector != "" {
		parent, prelude = d.roots[e.sheet], e.selector
	}
	isCopy := func(n *node) bool {
		return n.start > rule.start && canonical(n.of(d.text)) == canonical(prelude) && isSet(n)
	}
	return slices.ContainsFunc(parent.children, func(n *node) bool {
		if e.media == "" {
			return isCopy(n)
		}
		return canonical(n.of(d.text)) == canonical("@media "+e.media) && slices.ContainsFunc(n.children, isCopy)
	})
}

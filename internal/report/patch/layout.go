package patch

import (
	"cmp"
	"regexp"
	"strings"
)

// layout is how a rule is formatted, so that new text can look the same.
type layout struct {
	newline string
	// indent is that of the rule, and step what each level adds. step is empty in a rule of one line.
	indent, step string
	multiline    bool
	// These are the spaces before and inside the braces, and between the declarations of one line.
	beforeBrace, afterBrace, beforeClose, between string
	colon                                         string
	lastSemicolon                                 bool
}

var colonSpacing = regexp.MustCompile(`[ \t]*:[ \t]?`)

// layoutOf takes a rule that has a statement.
func (d *document) layoutOf(rule *node) layout {
	text, first, last := d.text, rule.children[0], rule.lastStatement()
	spaceAt := func(at int) string {
		if isSpace(text[at : at+1]) {
			return " "
		}
		return ""
	}
	l := layout{
		newline: newlineNear(text, rule.open), indent: indentAt(text, rule.start), multiline: lineEnd(text, rule.open) < first.start,
		beforeBrace: spaceAt(rule.open - 1), afterBrace: spaceAt(rule.open + 1), beforeClose: spaceAt(rule.after - 2),
		colon: ": ", lastSemicolon: last.after > last.end,
	}
	if model := rule.lastChild(func(n *node) bool { return n.property != "" }); model != nil {
		l.colon = colonSpacing.FindString(model.of(text))
	}
	if l.between = spaceAt(last.start - 1); last == first && strings.HasSuffix(l.colon, " ") {
		l.between = " "
	}
	if startsLine(text, rule.open) {
		l.beforeBrace = l.newline
	}
	if l.multiline {
		l.step = cmp.Or(strings.TrimPrefix(indentAt(text, first.start), l.indent), "  ")
	}
	return l
}

// block gives a rule whose first line is at an indent. Its items have their semicolons.
func (l layout) block(indent, prelude string, items ...string) string {
	if l.beforeBrace == l.newline {
		l.beforeBrace += indent
	}
	if !l.multiline {
		return prelude + l.beforeBrace + "{" + l.afterBrace + strings.Join(items, l.between) + l.beforeClose + "}"
	}
	next := l.newline + indent + l.step
	return prelude + l.beforeBrace + "{" + next + strings.Join(items, next) + l.newline + indent + "}"
}

// rule gives a rule, inside @media if there is a query.
func (l layout) rule(media, prelude string, declarations []declaration) string {
	var items []string
	for i, d := range declarations {
		if items = append(items, d.written(l.colon)); l.lastSemicolon || i < len(declarations)-1 {
			items[i] += ";"
		}
	}
	if media == "" {
		return l.block(l.indent, prelude, items...)
	}
	prelude = strings.ReplaceAll(prelude, l.newline, l.newline+l.step)
	return l.block(l.indent, "@media "+media, l.block(l.indent+l.step, prelude, items...))
}

var (
	blankLine = regexp.MustCompile(`\n[ \t\r]*\n|\r[ \t]*\r`)
	// trailingComments are those that follow something on its line.
	trailingComments = regexp.MustCompile(`^(?:[ \t]*/\*(?:[^*]|\*+[^*/])*\*+/)*`)
	restOfLine       = regexp.MustCompile(`^[ \t]*(?://[^\r\n]*)?(?:[\r\n]|$)`)
)

// gapAfter gives what parts a rule from a new one that follows it.
func (d *document) gapAfter(rule *node, l layout) string {
	if !startsLine(d.text, rule.start) && !l.multiline {
		return l.between
	}
	spaced := l.multiline && len(rule.parent.children) == 1
	for i, sibling := range rule.parent.children[1:] {
		if previous := rule.parent.children[i]; sibling == rule || previous == rule {
			spaced = spaced || blankLine.MatchString(d.text[previous.after:sibling.start])
		}
	}
	if spaced {
		return l.newline + l.newline + l.indent
	}
	return l.newline + l.indent
}

// pastComments moves an offset past the comments that belong to what ends there. With toLineEnd, it also passes a //
// comment and trailing spaces.
func (d *document) pastComments(at int, toLineEnd bool) int {
	within := d.text[:d.sheets[d.sheetAt(at-1)].end]
	at += len(trailingComments.FindString(within[at:]))
	if toLineEnd && restOfLine.MatchString(within[at:]) {
		return lineEnd(within, at)
	}
	return at
}

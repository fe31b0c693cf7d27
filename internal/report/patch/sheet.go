package patch

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// sheet is a stylesheet, or the inside of a style element.
type sheet struct {
	span
	// language is css, scss, less, or one that is not read.
	language string
	// scoped is set when a build renames or narrows its selectors.
	scoped bool
}

func (s sheet) preprocessed() bool { return s.language == "scss" || s.language == "less" }

// node is a declaration, another statement, a rule, or the root of a sheet.
type node struct {
	// The span is the statement without its semicolon, or the rule's prelude.
	span
	parent   *node
	children []*node
	// open is the offset of a rule's opening brace, and 0 for a statement.
	open int
	// after is the offset past the semicolon or the closing brace. It is the statement's end if there is no semicolon,
	// and 0 for a rule that is never closed.
	after int
	// A declaration has a property, and the place of its value, which leaves out !important.
	property  string
	value     span
	important bool
}

func (n *node) isRule() bool { return n.open > 0 }

// lastStatement is nil for a rule that holds only other rules.
func (n *node) lastStatement() *node {
	return n.lastChild(func(child *node) bool { return !child.isRule() })
}

func (n *node) lastChild(matches func(*node) bool) *node {
	for _, child := range slices.Backward(n.children) {
		if matches(child) {
			return child
		}
	}
	return nil
}

// parseSheet gives the root, and every node below it in the order of the text. The root's after is the end of the last
// text in the sheet, or 0 if what followed would be taken for part of something that is not closed.
func parseSheet(text string, s sheet) (root *node, all []*node) {
	root = &node{}
	current, depth, last := root, 0, token{}
	var run []token
	finish := func() *node {
		n := newNode(text, run, current)
		current.children, all, run = append(current.children, n), append(all, n), run[:0]
		return n
	}
	for t := range tokens(text, s.span, s.preprocessed()) {
		isHTMLComment := len(run) == 0 && (t.kind == css.CDOToken || t.kind == css.CDCToken)
		if t.kind != css.WhitespaceToken && !isHTMLComment {
			last = t
		}
		switch {
		case t.isBlank() || isHTMLComment:
		case depth == 0 && t.kind == css.SemicolonToken:
			if len(run) > 0 {
				finish().after = t.end
			}
		case depth == 0 && t.kind == css.LeftBraceToken && len(run) > 0 && run[0].kind != css.CustomPropertyNameToken:
			current = finish()
			current.open, current.after, current.property = t.start, 0, ""
		case depth == 0 && t.kind == css.RightBraceToken && current != root:
			if len(run) > 0 {
				finish()
			}
			current.after, current = t.end, current.parent
		default:
			run, depth = append(run, t), max(0, depth+t.depthChange())
		}
	}
	ending := last.of(text)
	inComment := strings.HasPrefix(ending, "/*") && !strings.HasSuffix(ending[2:], "*/")
	if len(run) > 0 {
		finish()
	} else if current == root && !inComment {
		root.after = last.end
	}
	return root, all
}

func newNode(text string, run []token, parent *node) *node {
	n := &node{span: span{run[0].start, run[len(run)-1].end}, parent: parent}
	n.after = n.end
	isName := run[0].kind == css.IdentToken || run[0].kind == css.CustomPropertyNameToken
	if len(run) < 3 || !isName || run[1].kind != css.ColonToken {
		return n
	}
	value := run[2:]
	if bang := len(value) - 2; bang > 0 && value[bang].of(text) == "!" && strings.EqualFold(value[bang+1].of(text), "important") {
		value, n.important = value[:bang], true
	}
	n.property, n.value = canonical(run[0].of(text)), span{value[0].start, value[len(value)-1].end}
	return n
}

package patch

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// editor makes the edits of one file, and keeps the places of the later ones right as the text moves.
type editor struct {
	*document
	edits []*edit
}

func (e *editor) replace(at span, text string) {
	for _, each := range e.edits {
		if each.rule >= at.end {
			each.rule += len(text) - (at.end - at.start)
		}
	}
	e.splice(at, text)
}

func (e *editor) insert(at int, text string) { e.replace(span{at, at}, text) }

func (e *editor) apply(change *edit) {
	rule := func() *node { return e.nodeAt(change.rule) }
	added := slices.Clone(change.declarations)
	for i, each := range added {
		// Otherwise the old declaration would still win.
		outranks := func(n *node) bool { return n.property == each.property && n.important }
		added[i].important = each.important || change.selector == "" && rule().lastChild(outranks) != nil
	}
	switch {
	case change.selector != "":
		e.appendRule(change, rule())
		return
	case change.media != "":
		l := e.layoutOf(rule())
		e.insertRule(rule().after, e.gapAfter(rule(), l), l.rule(change.media, rule().of(e.text), added))
		return
	}
	var dropped []declaration
	for _, old := range change.replaces {
		at := slices.IndexFunc(added, func(each declaration) bool { return each.property == old.property })
		if target := e.replaced(rule(), old); at >= 0 && target != nil {
			e.rewrite(target, added[at], e.sheets[change.sheet])
			added = slices.Delete(added, at, at+1)
		} else {
			dropped = append(dropped, old)
		}
	}
	for _, each := range added {
		e.add(rule(), each)
	}
	for _, old := range dropped {
		if target := e.replaced(rule(), old); target != nil {
			e.remove(target)
		}
	}
}

func (e *editor) rewrite(target *node, next declaration, in sheet) {
	value := next.value
	for t := range tokens(e.text, target.value, in.preprocessed()) {
		if comment := t.of(e.text); t.kind == css.CommentToken && strings.HasPrefix(comment, "/*") {
			value += " " + comment
		}
	}
	if next.important && !target.important {
		value += " !important"
	}
	e.replace(target.value, value)
}

// add puts a declaration after the last of a rule's own, where it wins.
func (e *editor) add(rule *node, next declaration) {
	l, last := e.layoutOf(rule), rule.lastStatement()
	text, ownLine := next.written(l.colon), startsLine(e.text, last.start)
	gap := l.between
	if ownLine {
		gap = l.newline + indentAt(e.text, last.start)
	}
	if l.lastSemicolon {
		text += ";"
	}
	e.insert(e.pastComments(last.after, ownLine), gap+text)
	if !l.lastSemicolon {
		e.insert(last.end, ";")
	}
}

// remove takes out a declaration that is not its rule's last, with its line if nothing else is on it.
func (e *editor) remove(target *node) {
	at := span{target.start, target.after}
	at.end = len(e.text) - len(strings.TrimLeft(e.text[at.end:], " \t"))
	if at.end == lineEnd(e.text, at.end) {
		at.start = len(strings.TrimRight(e.text[:at.start], " \t"))
		if startsLine(e.text, at.start) {
			at.end += len(newlineNear(e.text, at.end))
		}
	}
	e.replace(at, "")
}

// appendRule puts a new rule at the end of the sheet, formatted like the model.
func (e *editor) appendRule(change *edit, model *node) {
	root, l := e.roots[change.sheet], e.layoutOf(model)
	last := root.children[len(root.children)-1]
	l.indent = indentAt(e.text, last.start)
	gap := e.gapAfter(last, l)
	if e.sheets[change.sheet].preprocessed() && gap == l.between {
		// The sheet may end in a // comment.
		gap = l.newline
	}
	e.insertRule(root.after, gap, l.rule(change.media, change.selector, change.declarations))
}

func (e *editor) insertRule(after int, gap, rule string) {
	e.insert(e.pastComments(after, strings.ContainsAny(gap, "\r\n")), gap+rule)
}

package syntax

import (
	"context"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// Source is the text of a file twice over: as bytes for the lexer, and as a string that declarations can share.
type Source struct {
	Bytes []byte
	Text  string
}

// NewSource keeps the bytes.
func NewSource(text []byte) Source { return Source{text, string(text)} }

// Scan reads one stretch of a file into the sheet: a style attribute if parent is inline, else a list of rules.
// It fails at a limit, or when the context ends.
func (s *Sheet) Scan(ctx context.Context, source Source, at Span, parent *Block) error {
	input := parse.NewInputBytes(source.Bytes[at.Start:at.End])
	defer input.Restore()
	scan := scanner{ctx: ctx, sheet: s, text: source.Text, offset: at.Start, lexer: css.NewLexer(input)}
	scan.placeholders = HasPlaceholder(source.Text[at.Start:at.End])
	scan.noBreakSpaces = strings.Contains(source.Text[at.Start:at.End], noBreakSpace)
	inline := parent != nil && parent.Inline
	scan.contents(level{block: parent, declarations: inline, inline: inline})
	return scan.err
}

// scanner makes one pass and stores no tokens, so its memory does not grow with the length of a value.
type scanner struct {
	ctx     context.Context
	sheet   *Sheet
	text    string
	lexer   *css.Lexer
	offset  int
	items   int
	closers []css.TokenType
	// These let most files skip a search in each token.
	placeholders, noBreakSpaces bool
	// truncated is set once the reason for an early end has been reported, so that the open blocks are not reported too.
	truncated bool
	err       error
}

// level says how the inside of a block is read.
type level struct {
	block *Block
	depth int
	// declarations is set where declarations are allowed, and so where a semicolon ends a broken rule.
	declarations bool
	inline       bool
	// relative is set where a selector may start with a combinator.
	relative bool
	// anySelector is set where the rules are not style rules, as in @keyframes.
	anySelector bool
	// dropped is set inside a rule that a browser skips.
	dropped bool
}

// contents reads to the end of a block, and reports whether it was closed.
func (s *scanner) contents(in level) (closed bool) {
	for s.err == nil {
		if s.items++; s.items%4096 == 1 {
			s.err = s.ctx.Err()
		}
		var it item
		s.read(&it, &in)
		switch {
		case it.stop == css.LeftBraceToken:
			s.rule(&it, &in)
		case it.tokens == 0 || in.dropped:
		case it.first == css.AtKeywordToken && it.problem == "":
			s.atRule(&it, &in)
		default:
			s.declaration(&it, &in)
		}
		if it.stop == css.RightBraceToken || it.stop == css.ErrorToken {
			return it.stop == css.RightBraceToken
		}
	}
	return false
}

func (s *scanner) rule(it *item, in *level) {
	inner := *in
	if inner.depth++; inner.depth > MaxDepth {
		s.err = &DepthError{s.offset - 1}
		return
	}
	switch {
	case in.dropped:
	case in.inline:
		inner.dropped = true
		s.skip(it, "a style attribute cannot hold a rule, so a browser skips it")
	case it.first == css.AtKeywordToken:
		inner.block = s.atRule(it, in)
		s.sheet.checkCondition(inner.block, it.Start)
		switch name := inner.block.AtRule; {
		case name == "scope":
			inner.declarations, inner.relative = true, true
		case strings.HasSuffix(name, "keyframes"):
			inner.declarations, inner.anySelector = false, true
		case !IsGroupRule(name):
			inner.declarations, inner.anySelector = true, true
		}
	case in.anySelector || it.problem == "" && it.selector.valid():
		inner.block = s.sheet.Add(Block{Parent: in.block, Prelude: s.text[it.Start:it.End]})
		inner.declarations, inner.relative = true, true
	case it.problem == noBreakProblem:
		inner.declarations, inner.dropped = true, true
		s.skip(it, it.problem)
	default:
		inner.declarations, inner.dropped = true, true
		s.skip(it, Quote(s.text[it.Start:it.End])+" is not a selector, so a browser skips the whole rule")
	}
	inner.inline = false
	if !s.contents(inner) && !s.truncated && s.err == nil {
		s.truncated = true
		s.sheet.warn(it.Start, "this block is never closed, so a browser reads all that follows as part of it")
	}
}

// IsGroupRule reports whether an at-rule, such as @media, can contain whatever is allowed in its own place.
func IsGroupRule(name string) bool {
	switch name {
	case "media", "supports", "container", "layer", "starting-style":
		return true
	}
	return false
}

func (s *scanner) atRule(it *item, in *level) *Block {
	block := s.sheet.Add(Block{
		Parent:  in.block,
		AtRule:  Name(s.text[it.Start+1 : it.firstEnd]),
		Prelude: strings.TrimSpace(s.text[it.firstEnd:it.End]),
	})
	if block.AtRule == "layer" || block.AtRule == "import" {
		s.sheet.Layers = append(s.sheet.Layers, block)
	}
	return block
}

func (s *scanner) declaration(it *item, in *level) {
	switch {
	case it.problem != "":
		s.skip(it, it.problem)
		return
	case !in.declarations:
		s.skip(it, Quote(s.text[it.Start:it.End])+" stands outside any rule, so a browser skips it")
		return
	case it.valueStart == 0 || s.placeholders && HasPlaceholder(s.text[it.Start:it.firstEnd]):
		s.skip(it, Quote(s.text[it.Start:it.End])+" is not a declaration, so a browser skips it")
		return
	}
	property, custom := s.text[it.Start:it.firstEnd], it.first == css.CustomPropertyNameToken
	if !custom {
		property = Name(property)
	}
	valueEnd, important := it.End, false
	if it.bang > 0 {
		valueEnd, important = it.bang, it.tokens == it.bangToken+1 && Name(s.text[it.lastStart:it.End]) == "important"
	}
	value := strings.TrimSpace(s.text[it.valueStart:valueEnd])
	switch {
	case it.bang > 0 && !important:
		s.skip(it, "only important may follow the ! in "+Quote(property)+", so a browser skips the declaration")
	case !custom && value == "":
		s.skip(it, Quote(property)+" has no value, so a browser skips it")
	case !custom && it.secondColon && !strings.HasPrefix(value, "progid:"):
		s.skip(it, "a semicolon is missing after the value of "+Quote(property)+", so a browser skips it and the next declaration")
	default:
		s.sheet.Seen++
		if s.sheet.Keep(property) {
			s.sheet.Declarations = append(s.sheet.Declarations, &Declaration{it.Span, in.block, property, value, important})
		}
		if len(s.sheet.Declarations) > maxDeclarations {
			s.err = errTooMany
		}
	}
}

// skip records why an item is left out. An item that a template fills in may be valid once it is rendered.
func (s *scanner) skip(it *item, message string) {
	if HasPlaceholder(s.text[it.Start:it.End]) {
		s.sheet.Problems = append(s.sheet.Problems, Problem{it.Start, "a template fills in this CSS", true})
		return
	}
	s.sheet.warn(it.Start, message)
}

// Quote shortens source text for a message.
func Quote(text string) string { return `"` + Excerpt(text, 60) + `"` }

// Excerpt puts source text on one line, truncated after about limit bytes.
func Excerpt(text string, limit int) string {
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "…")
}

package syntax

import (
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// item is a run of tokens up to a semicolon or a brace. Only its end tells a declaration from a nested selector.
type item struct {
	// Span leaves out the white space and comments at both ends.
	Span
	tokens              int
	first, stop         css.TokenType
	firstEnd, lastStart int
	// valueStart is the offset after "name:", and bang that of the first "!" in the value. Both are 0 when absent.
	valueStart, bang int
	bangToken        int
	secondColon      bool
	selector         selectorCheck
	// problem says why a browser would drop the item, whether it is a declaration or a rule.
	problem string
}

// A no-break space comes with text pasted from a web page, and looks like any other.
const (
	noBreakSpace   = "\u00A0"
	noBreakProblem = "a browser reads the no-break space (U+00A0) here as part of a name, so this has no effect; use a plain space"
)

func (s *scanner) read(it *item, in *level) {
	it.Span = Span{s.offset, s.offset}
	it.selector.relative = in.relative
	s.closers = s.closers[:0]
	for {
		kind, data := s.lexer.Next()
		start := s.offset
		s.offset += len(data)
		switch kind {
		case css.WhitespaceToken:
			it.selector.space()
			continue
		case css.CommentToken:
			s.comment(start)
			continue
		case css.ErrorToken:
			if len(s.closers) > 0 && it.problem != "" {
				s.truncated = true
				it.problem = "a bracket here is never closed, so a browser skips all that follows"
			}
			return
		case css.CDOToken, css.CDCToken:
			if it.tokens == 0 && in.depth == 0 {
				continue
			}
		case css.IdentToken, css.FunctionToken, css.DimensionToken, css.CustomPropertyNameToken:
			if s.noBreakSpaces && strings.Contains(s.text[start:s.offset], noBreakSpace) {
				it.problem = noBreakProblem
			}
		case css.BadStringToken:
			it.problem = "a string here is not closed on its line, so a browser skips what holds it"
		case css.BadURLToken:
			it.problem = "a url() here needs quotes or a closing bracket, so a browser skips what holds it"
		}
		if len(s.closers) == 0 {
			if it.endsAt(kind, in) {
				it.stop = kind
				return
			}
			it.note(kind, data, start)
		}
		it.End = s.offset
		if !s.balance(kind, it, in.depth) {
			*it = item{}
			return
		}
	}
}

func (it *item) endsAt(kind css.TokenType, in *level) bool {
	switch kind {
	case css.SemicolonToken:
		return in.declarations || it.first == css.AtKeywordToken
	case css.LeftBraceToken:
		// The value of a custom property may hold a block.
		return !in.declarations || it.first != css.CustomPropertyNameToken || it.valueStart == 0
	case css.RightBraceToken:
		return in.depth > 0
	}
	return false
}

// note records a token that is outside all brackets.
func (it *item) note(kind css.TokenType, data []byte, start int) {
	it.tokens, it.lastStart = it.tokens+1, start
	it.selector.step(kind, data)
	switch {
	case it.tokens == 1:
		it.Start, it.first, it.firstEnd = start, kind, start+len(data)
	case kind == css.ColonToken:
		if it.tokens > 2 {
			it.secondColon = true
		} else if it.first == css.IdentToken || it.first == css.CustomPropertyNameToken {
			it.valueStart = start + 1
		}
	case kind == css.DelimToken && data[0] == '!' && it.bang == 0:
		it.bang, it.bangToken = start, it.tokens
	}
}

// balance follows the brackets, and is false when they nest too deep.
func (s *scanner) balance(kind css.TokenType, it *item, depth int) bool {
	var closer css.TokenType
	switch kind {
	case css.FunctionToken, css.LeftParenthesisToken:
		closer = css.RightParenthesisToken
	case css.LeftBracketToken:
		closer = css.RightBracketToken
	case css.LeftBraceToken:
		closer = css.RightBraceToken
	case css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		if last := len(s.closers) - 1; last >= 0 && s.closers[last] == kind {
			s.closers = s.closers[:last]
		} else {
			it.problem = "a bracket here closes nothing, so a browser skips what holds it"
		}
		return true
	default:
		return true
	}
	if s.closers = append(s.closers, closer); depth+len(s.closers) > MaxDepth {
		s.err = &DepthError{s.offset - 1}
	}
	return s.err == nil
}

func (s *scanner) comment(start int) {
	comment := s.text[start:s.offset]
	if !strings.HasSuffix(comment[len("/*"):], "*/") {
		s.truncated = true
		s.sheet.warn(start, "this comment is never closed, so a browser skips all that follows")
		return
	}
	s.sheet.OnComment(comment, Span{start, s.offset})
}

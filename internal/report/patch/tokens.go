package patch

import (
	"iter"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// span is a range of bytes in a file.
type span struct{ start, end int }

func (s span) of(text string) string { return text[s.start:s.end] }

type token struct {
	span
	kind css.TokenType
}

func (t token) isBlank() bool { return t.kind == css.WhitespaceToken || t.kind == css.CommentToken }

// depthChange is 1 for a token that opens a bracket, and -1 for one that closes it.
func (t token) depthChange() int {
	switch t.kind {
	case css.FunctionToken, css.LeftParenthesisToken, css.LeftBracketToken, css.LeftBraceToken:
		return 1
	case css.RightParenthesisToken, css.RightBracketToken, css.RightBraceToken:
		return -1
	}
	return 0
}

// tokens reads a part of a text. Sass and Less are preprocessed: they also have // comments, and interpolations such
// as #{$name}, each of which is one identifier here.
func tokens(text string, within span, preprocessed bool) iter.Seq[token] {
	return func(yield func(token) bool) {
		input := parse.NewInputString(within.of(text))
		lexer := css.NewLexer(input)
		for {
			start := within.start + input.Offset()
			kind, length := css.ErrorToken, 0
			if preprocessed {
				kind, length = preprocessorToken(text[start:within.end])
			}
			if length > 0 {
				input.Move(length)
				input.Skip()
			} else if kind, _ = lexer.Next(); kind == css.ErrorToken {
				return
			}
			if !yield(token{span{start, within.start + input.Offset()}, kind}) {
				return
			}
		}
	}
}

func preprocessorToken(rest string) (kind css.TokenType, length int) {
	switch {
	case strings.HasPrefix(rest, "//"):
		return css.CommentToken, lineEnd(rest, 0)
	case strings.HasPrefix(rest, "#{"), strings.HasPrefix(rest, "@{"):
		return css.IdentToken, strings.IndexByte(rest, '}') + 1
	}
	return css.ErrorToken, 0
}

// canonical is equal for texts that differ only as a browser or a minifier would write them.
func canonical(text string) string {
	var parts []string
	for t := range tokens(text, span{0, len(text)}, false) {
		part := t.of(text)
		switch t.kind {
		case css.WhitespaceToken, css.CommentToken:
			continue
		case css.StringToken:
			part = strings.Trim(part, `"'`)
		case css.NumberToken, css.DimensionToken, css.PercentageToken:
			digits := parse.Number([]byte(part))
			number, _ := strconv.ParseFloat(part[:digits], 64)
			if part = strconv.FormatFloat(number, 'g', -1, 64) + strings.ToLower(part[digits:]); part == "0px" {
				part = "0"
			}
		case css.CustomPropertyNameToken:
		default:
			part = strings.ToLower(part)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// Package syntax reads CSS text into tokens and rules, recovering from mistakes as a browser does.
package syntax

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// Token is one token of a value or a prelude.
type Token struct {
	Type css.TokenType
	Text string
	// Spaced is set when white space comes before the token, which matters around + and -.
	Spaced bool
}

// Tokenize splits text into tokens, leaving out comments and white space.
func Tokenize(text string) []Token { return TokenizeUpTo(text, len(text)) }

// TokenizeUpTo is Tokenize, but stops after limit tokens.
func TokenizeUpTo(text string, limit int) []Token {
	lexer := css.NewLexer(parse.NewInputString(text))
	tokens := make([]Token, 0, min(len(text)/3+1, 64))
	offset, spaced := 0, false
	for len(tokens) < limit {
		kind, data := lexer.Next()
		switch kind {
		case css.ErrorToken:
			return tokens
		case css.WhitespaceToken:
			spaced = true
		case css.CommentToken:
		default:
			tokens = append(tokens, Token{kind, text[offset : offset+len(data)], spaced})
			spaced = false
		}
		offset += len(data)
	}
	return tokens
}

// Keyword is the lower-case name of an identifier, and empty for any other token.
func (t Token) Keyword() string {
	if t.Type != css.IdentToken {
		return ""
	}
	return Name(t.Text)
}

// Function is the lower-case name of the function that the token opens, and empty for any other token.
func (t Token) Function() string {
	if t.Type != css.FunctionToken {
		return ""
	}
	return Name(t.Text[:len(t.Text)-1])
}

// IsDelim reports whether the token is the given punctuation mark.
func (t Token) IsDelim(mark string) bool { return t.Type == css.DelimToken && t.Text == mark }

// Opens reports whether the token is a function or an opening parenthesis.
func (t Token) Opens() bool {
	return t.Type == css.FunctionToken || t.Type == css.LeftParenthesisToken
}

// Quantity splits a number, percentage or dimension into its value and its lower-case unit.
func (t Token) Quantity() (value float64, unit string, ok bool) {
	if t.Type != css.NumberToken && t.Type != css.PercentageToken && t.Type != css.DimensionToken {
		return 0, "", false
	}
	digits := parse.Number([]byte(t.Text))
	value, err := strconv.ParseFloat(t.Text[:digits], 64)
	return value, Name(t.Text[digits:]), err == nil
}

var escape = regexp.MustCompile(`\\(?:[0-9a-fA-F]{1,6}\s?|.)`)

// Name is an identifier as a browser compares it: with its escapes read, and in lower case.
func Name(identifier string) string {
	// Nearly every name is in lower case already.
	plain := true
	for i := 0; i < len(identifier) && plain; i++ {
		plain = identifier[i] >= 'a' && identifier[i] <= 'z' || identifier[i] == '-'
	}
	if plain {
		return identifier
	}
	if strings.Contains(identifier, `\`) {
		identifier = escape.ReplaceAllStringFunc(identifier, func(sequence string) string {
			if code, err := strconv.ParseInt(strings.TrimSpace(sequence[1:]), 16, 32); err == nil {
				return string(rune(code))
			}
			return sequence[1:]
		})
	}
	return strings.ToLower(identifier)
}

// Component splits tokens after the first token or, if that opens a group, after the whole group.
func Component(tokens []Token) (first, rest []Token) {
	depth := 0
	for i, token := range tokens {
		if token.Opens() {
			depth++
		} else if token.Type == css.RightParenthesisToken {
			depth--
		}
		if depth <= 0 {
			return tokens[:i+1], tokens[i+1:]
		}
	}
	return tokens, nil
}

// Inside returns what stands between the parentheses of a group. The end of the input closes a group too.
func Inside(group []Token) []Token {
	if last := len(group) - 1; group[last].Type == css.RightParenthesisToken {
		return group[1:last]
	}
	return group[1:]
}

// Split cuts tokens at each comma that is not inside a group.
func Split(tokens []Token) [][]Token {
	var parts [][]Token
	for rest := tokens; len(rest) > 0; {
		var first []Token
		if first, rest = Component(rest); first[0].Type == css.CommaToken {
			parts = append(parts, tokens[:len(tokens)-len(rest)-1])
			tokens = rest
		}
	}
	return append(parts, tokens)
}

// Join writes tokens on one line, with one space wherever they had white space.
func Join(tokens []Token) string {
	var line strings.Builder
	for i, token := range tokens {
		if token.Spaced && i > 0 && !tokens[i-1].Opens() && token.Type != css.RightParenthesisToken {
			line.WriteByte(' ')
		}
		line.WriteString(token.Text)
	}
	return line.String()
}

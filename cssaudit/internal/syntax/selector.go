package syntax

import "github.com/tdewolff/parse/v2/css"

// selectorCheck follows the grammar of a selector list, outside brackets. It does not know the names of pseudo-classes.
type selectorCheck struct {
	after    selectorPart
	relative bool
}

type selectorPart uint8

const (
	listStart selectorPart = iota
	compound
	combinator
	classDot
	pseudoColon
	invalid
)

func (c *selectorCheck) valid() bool { return c.after == compound }

func (c *selectorCheck) space() {
	if c.after == classDot || c.after == pseudoColon {
		c.after = invalid
	}
}

func (c *selectorCheck) step(kind css.TokenType, data []byte) {
	if c.after != invalid {
		c.after = c.next(kind, data)
	}
}

func (c *selectorCheck) next(kind css.TokenType, data []byte) selectorPart {
	switch {
	case kind == css.IdentToken, kind == css.CustomPropertyNameToken, kind == css.UnicodeRangeToken,
		kind == css.FunctionToken && c.after == pseudoColon:
		return compound
	case c.after == classDot:
		return invalid
	case kind == css.ColonToken:
		return pseudoColon
	case c.after == pseudoColon:
		return invalid
	case kind == css.LeftBracketToken, kind == css.HashToken && (data[1] < '0' || data[1] > '9'):
		return compound
	case kind == css.CommaToken && c.after == compound:
		return listStart
	case kind != css.DelimToken:
		return invalid
	}
	switch data[0] {
	case '.':
		return classDot
	case '*', '&', '|':
		return compound
	case '>', '+', '~':
		if c.after == compound || c.after == listStart && c.relative {
			return combinator
		}
	}
	return invalid
}

// Package condition decides whether @media and @supports rules apply on a device.
package condition

import (
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Truth says whether a condition holds.
type Truth uint8

// The order is that of And, which gives the lower of two.
const (
	// No holds for nobody.
	No Truth = iota
	// Unknown needs more than the device to decide.
	Unknown
	// Sometimes holds for some visitors and not for others, like a preference for dark colours.
	Sometimes
	// Yes holds for everybody.
	Yes
)

func truthOf(holds bool) Truth {
	if holds {
		return Yes
	}
	return No
}

// And holds where both do.
func (t Truth) And(other Truth) Truth { return min(t, other) }

func (t Truth) or(other Truth) Truth {
	if t != Yes && other != Yes && (t == Unknown || other == Unknown) {
		return Unknown
	}
	return max(t, other)
}

func (t Truth) not() Truth {
	if t == Yes || t == No {
		return Yes - t
	}
	return t
}

// maxTokens bounds the work on one prelude.
const maxTokens = 1024

func tokenize(prelude string) (tokens []syntax.Token, readable bool) {
	tokens = syntax.TokenizeUpTo(prelude, maxTokens)
	return tokens, len(tokens) < maxTokens && !syntax.HasPlaceholder(prelude)
}

// test decides one bracketed feature or function.
type test func(group []syntax.Token) Truth

// logic reads bracketed tests joined by not, and, or. It is not ok when a browser would find the text malformed.
func logic(tokens []syntax.Token, leaf test) (truth Truth, ok bool) {
	if len(tokens) > 0 && tokens[0].Keyword() == "not" {
		group, rest := syntax.Component(tokens[1:])
		truth, ok = operand(group, leaf)
		return truth.not(), ok && len(rest) == 0
	}
	group, rest := syntax.Component(tokens)
	truth, ok = operand(group, leaf)
	for joiner := ""; ok && len(rest) > 0; {
		word := rest[0].Keyword()
		if word != "and" && word != "or" || joiner != "" && word != joiner {
			return No, false
		}
		joiner = word
		group, rest = syntax.Component(rest[1:])
		var next Truth
		if next, ok = operand(group, leaf); word == "and" {
			truth = truth.And(next)
		} else {
			truth = truth.or(next)
		}
	}
	return truth, ok
}

func operand(group []syntax.Token, leaf test) (truth Truth, ok bool) {
	if len(group) == 0 || !group[0].Opens() {
		return No, false
	}
	if group[0].Function() == "" {
		if truth, ok := logic(syntax.Inside(group), leaf); ok {
			return truth, true
		}
	}
	return leaf(group), true
}

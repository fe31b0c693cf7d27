package expr

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

const unsigned = `(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`

var (
	numberPattern = regexp.MustCompile(`^[-+]?` + unsigned + `$`)
	tokenPattern  = regexp.MustCompile(unsigned + `|\S`)
)

// maxTokens bounds the parser's depth.
const maxTokens = 10_000

// Number reads a finite decimal number.
func Number(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && numberPattern.MatchString(text)
}

// Format prints a whole number bare and any other with two decimals. What is not finite is empty.
func Format(value float64) string {
	exact := new(big.Rat).SetFloat64(value)
	switch {
	case exact == nil:
		return ""
	case exact.IsInt():
		return exact.FloatString(0)
	}
	// Unlike strconv, this rounds a half up, as people do.
	return exact.FloatString(2)
}

// Arithmetic works out + - * / and parentheses. The result is empty for anything else.
func Arithmetic(text string) string {
	p := parser{tokenPattern.FindAllString(text, maxTokens)}
	if len(p.tokens) == maxTokens {
		return ""
	}
	value := p.sum()
	if len(p.tokens) > 0 {
		return ""
	}
	return Format(value)
}

// parser gives NaN for a syntax error, which spreads to the result.
type parser struct{ tokens []string }

func (p *parser) take(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) sum() float64 {
	for value := p.product(); ; {
		switch {
		case p.take("+"):
			value += p.product()
		case p.take("-"):
			value -= p.product()
		default:
			return value
		}
	}
}

func (p *parser) product() float64 {
	for value := p.factor(); ; {
		switch {
		case p.take("*"):
			value *= p.factor()
		case p.take("/"):
			if value /= p.factor(); math.IsInf(value, 0) {
				value = math.NaN()
			}
		default:
			return value
		}
	}
}

func (p *parser) factor() float64 {
	switch {
	case p.take("-"):
		return -p.factor()
	case p.take("("):
		if value := p.sum(); p.take(")") {
			return value
		}
	case len(p.tokens) > 0:
		if value, ok := Number(p.tokens[0]); ok {
			p.tokens = p.tokens[1:]
			return value
		}
	}
	return math.NaN()
}

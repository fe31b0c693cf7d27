package calc

import (
	"math"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Parse reads one length from tokens that hold no var(). The error wraps ErrInvalid.
func Parse(tokens []syntax.Token) (*Expr, error) {
	first, rest := syntax.Component(tokens)
	if len(first) == 0 || len(rest) > 0 {
		return nil, invalid("expected one length")
	}
	if value, unit, ok := first[0].Quantity(); ok && unit == "" && value == 0 {
		return quantity(0, "px"), nil
	}
	if first[0].Type == css.LeftParenthesisToken {
		return nil, invalid("arithmetic needs calc()")
	}
	e, err := parseOperand(first)
	if err == nil && e.power != 1 && !e.Has(Unknown) {
		return nil, invalid("%s is not a length", syntax.Join(tokens))
	}
	return e, err
}

func quantity(value float64, unit string) *Expr {
	e := &Expr{Op: Quantity, Value: value, Unit: unit, power: 1}
	switch {
	case unit == "":
		e.power = 0
	case unit == "%":
		e.traits = Percent
	case viewportAxis(unit) != "":
		e.traits = Viewport
	case isContainerUnit(unit):
		e.traits = Container
	}
	return e
}

// Scan gives the traits of tokens without parsing them.
func Scan(tokens []syntax.Token) Traits {
	var traits Traits
	for _, token := range tokens {
		if value, unit, ok := token.Quantity(); ok {
			traits |= quantity(value, unit).traits
		} else if name := token.Function(); name == "clamp" || name == "max" {
			traits |= Floored
		}
	}
	return traits
}

func opaque(tokens []syntax.Token) *Expr {
	text := tokens[0].Text
	if tokens[0].Opens() {
		text += ")"
	}
	return &Expr{Op: Opaque, Unit: text, traits: Scan(tokens) | Unknown}
}

// checked combines arguments that must all be lengths or all be numbers.
func checked(op Op, args ...*Expr) (*Expr, error) {
	e := Combine(op, args...)
	for _, arg := range args {
		if arg.power != e.power && !e.Has(Unknown) {
			return nil, invalid("lengths and plain numbers are mixed (inside a math function, even 0 needs a unit)")
		}
	}
	return e, nil
}

func parseSum(tokens []syntax.Token) (*Expr, error) {
	sum, tokens, err := parseProduct(tokens)
	for err == nil && len(tokens) > 0 {
		sign := tokens[0]
		if len(tokens) < 2 || !sign.Spaced || !tokens[1].Spaced || !sign.IsDelim("+") && !sign.IsDelim("-") {
			return nil, invalid("expected an operator at %q (+ and - need a space on each side)", sign.Text)
		}
		op := Add
		if sign.IsDelim("-") {
			op = Subtract
		}
		var term *Expr
		if term, tokens, err = parseProduct(tokens[1:]); err == nil {
			sum, err = checked(op, sum, term)
		}
	}
	return sum, err
}

func parseProduct(tokens []syntax.Token) (product *Expr, rest []syntax.Token, err error) {
	first, rest := syntax.Component(tokens)
	product, err = parseOperand(first)
	for err == nil && len(rest) > 0 && (rest[0].IsDelim("*") || rest[0].IsDelim("/")) {
		op := Multiply
		if rest[0].IsDelim("/") {
			op = Divide
		}
		first, rest = syntax.Component(rest[1:])
		var factor *Expr
		if factor, err = parseOperand(first); err == nil {
			product = Combine(op, product, factor)
		}
	}
	return product, rest, err
}

var constants = map[string]float64{
	"pi": math.Pi, "e": math.E, "infinity": math.Inf(1), "-infinity": math.Inf(-1), "nan": math.NaN(),
}

func parseOperand(tokens []syntax.Token) (*Expr, error) {
	if len(tokens) == 0 {
		return nil, invalid("a length is missing")
	}
	head := tokens[0]
	if value, unit, ok := head.Quantity(); ok {
		if unit != "" && !isLengthUnit(unit) {
			return opaque(tokens), nil
		}
		return quantity(value, unit), nil
	}
	if value, ok := constants[head.Keyword()]; ok {
		return quantity(value, ""), nil
	}
	if !head.Opens() {
		return nil, invalid("%s is not a length", head.Text)
	}
	switch head.Function() {
	case "", "calc", "-webkit-calc":
		return parseSum(syntax.Inside(tokens))
	case "min":
		return parseComparison(Min, syntax.Split(syntax.Inside(tokens)))
	case "max":
		return parseComparison(Max, syntax.Split(syntax.Inside(tokens)))
	case "clamp":
		return parseComparison(Clamp, syntax.Split(syntax.Inside(tokens)))
	}
	return opaque(tokens), nil
}

func parseComparison(op Op, arguments [][]syntax.Token) (*Expr, error) {
	if op == Clamp && len(arguments) != 3 {
		return nil, invalid("clamp() takes three arguments, not %d", len(arguments))
	}
	args := make([]*Expr, len(arguments))
	for i, argument := range arguments {
		if op == Clamp && i != 1 && len(argument) == 1 && argument[0].Keyword() == "none" {
			continue
		}
		var err error
		if args[i], err = parseSum(argument); err != nil {
			return nil, err
		}
	}
	for i, arg := range args {
		if arg == nil {
			args[i] = &Expr{Op: Quantity, Value: math.Inf(i - 1), power: args[1].power}
		}
	}
	return checked(op, args...)
}

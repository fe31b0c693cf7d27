// Package calc evaluates CSS lengths: units, var(), calc(), min(), max() and clamp().
package calc

import (
	"errors"
	"fmt"
	"math"
)

// Op is what an expression does with its arguments.
type Op int

// The leaves come first, then the operators and functions.
const (
	// Quantity is a Value in a Unit, which is empty for a plain number.
	Quantity Op = iota
	// Opaque is what only a browser can evaluate, such as env(). Unit holds its text.
	Opaque
	Add
	Subtract
	Multiply
	Divide
	Min
	Max
	// Clamp always has three arguments; a bound of none is an infinite one.
	Clamp
)

// Traits say what an expression has anywhere inside it.
type Traits uint8

const (
	// Viewport marks a viewport unit.
	Viewport Traits = 1 << iota
	// Container marks a container query unit, which is a viewport unit wherever there is no container.
	Container
	// Percent marks a percentage.
	Percent
	// Floored marks a clamp() or a max().
	Floored
	// Unknown marks an Opaque part.
	Unknown
)

// Expr is a parsed length or number.
type Expr struct {
	Op    Op
	Value float64
	Unit  string
	Args  []*Expr

	traits Traits
	// power is 0 for a number, 1 for a length, 2 for a length times a length. It means nothing beside Unknown.
	power int
}

// Has reports whether the expression has any of the traits.
func (e *Expr) Has(traits Traits) bool { return e.traits&traits != 0 }

// ErrInvalid marks a value that a browser drops.
var ErrInvalid = errors.New("invalid value")

func invalid(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", ErrInvalid, fmt.Sprintf(format, arguments...))
}

// Combine applies an operator or function to arguments whose types are known to agree.
func Combine(op Op, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args, power: args[0].power}
	for _, arg := range args {
		e.traits |= arg.traits
	}
	switch op {
	case Multiply:
		e.power += args[1].power
	case Divide:
		e.power -= args[1].power
	case Max, Clamp:
		e.traits |= Floored
	}
	return e
}

// Eval computes the expression in px. It fails if a part cannot be resolved from the sizes.
func (e *Expr) Eval(sizes Sizes) (float64, error) {
	switch {
	case e.Op == Opaque:
		return 0, fmt.Errorf("%s cannot be evaluated without a browser", e.Unit)
	case e.Op == Quantity && e.Unit == "":
		return e.Value, nil
	case e.Op == Quantity:
		return sizes.toPx(e.Value, e.Unit)
	}
	args := e.Args
	if e.Op == Clamp {
		// The lower bound comes last because it wins over the upper one.
		args = []*Expr{args[1], args[2], args[0]}
	}
	var result float64
	for i, arg := range args {
		value, err := arg.Eval(sizes)
		switch {
		case err != nil:
			return 0, err
		case i == 0:
			result = value
		case e.Op == Add:
			result += value
		case e.Op == Subtract:
			result -= value
		case e.Op == Multiply:
			result *= value
		case e.Op == Divide:
			result /= value
		case e.Op == Min, e.Op == Clamp && i == 1:
			result = min(result, value)
		default:
			result = max(result, value)
		}
	}
	return result, nil
}

// Finite is Eval for a result that must be a real size.
func (e *Expr) Finite(sizes Sizes) (float64, error) {
	value, err := e.Eval(sizes)
	if err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
		return 0, errors.New("the value is not a finite length")
	}
	return value, err
}

// Exceeds reports whether a is above b by more than floating-point error, which makes 22% of 360 differ from 79.2.
func Exceeds(a, b float64) bool {
	return a-b > 1e-12*max(1, min(math.Abs(a), math.Abs(b)))
}

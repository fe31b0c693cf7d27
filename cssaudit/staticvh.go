package cssaudit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// StaticVHHint is the fix for a height that [IsStaticVH] reports.
const StaticVHHint = "follow it with the same height in dvh (height: 100vh; height: 100dvh), " +
	"which shrinks when the URL bar shows" + seeKodersSpec

const seeKodersSpec = "; see Koder's own spec, specs/app-layout/safe-area.kmd § Web"

// WithSpec makes a hint that points to Koder's spec point to another document, or to none if spec is empty.
func WithSpec(hint, spec string) string {
	advice, pointed := strings.CutSuffix(hint, seeKodersSpec)
	if !pointed || spec == "" {
		return advice
	}
	return advice + "; see " + spec
}

// IsStaticVH reports whether a height is 100vh: alone, give or take other lengths in calc(), or through var().
// A share of it, such as calc(100vh / 2), is not; nor is a value that min(), max() or clamp() bounds.
func IsStaticVH(value string, env Env) (bool, error) {
	tokens, err := calc.Expand(value, calc.Lookup(env.Var))
	if err != nil {
		return false, err
	}
	return isStaticVH(tokens)
}

func isStaticVH(tokens []syntax.Token) (bool, error) {
	if !slices.ContainsFunc(tokens, isVH) {
		return false, nil
	}
	height, err := calc.Parse(tokens)
	if err != nil {
		return false, err
	}
	// In calc(100vh - 100dvh), the height of the URL bar, the two cancel out.
	static, err := amountIn(height, "vh")
	for _, unit := range []string{"dvh", "svh", "lvh"} {
		if other, _ := amountIn(height, unit); other < 0 {
			static += other
		}
	}
	return err == nil && math.Abs(static-100) < 1e-9, err
}

func isVH(token syntax.Token) bool {
	_, unit, _ := token.Quantity()
	return unit == "vh"
}

// amountIn adds up the terms of e that are in the unit.
func amountIn(e *calc.Expr, unit string) (float64, error) {
	switch e.Op {
	case calc.Quantity:
		if e.Unit == unit {
			return e.Value, nil
		}
		return 0, nil
	case calc.Add, calc.Subtract, calc.Multiply, calc.Divide:
	default:
		return 0, nil
	}
	left, err := amountIn(e.Args[0], unit)
	if err != nil {
		return 0, err
	}
	right, err := amountIn(e.Args[1], unit)
	switch {
	case err != nil:
		return 0, err
	case e.Op == calc.Add:
		return left + right, nil
	case e.Op == calc.Subtract:
		return left - right, nil
	case left == 0 && right == 0:
		return 0, nil
	}
	amount, other := left, e.Args[1]
	if left == 0 && e.Op == calc.Multiply {
		amount, other = right, e.Args[0]
	}
	factor, err := other.Finite(calc.Sizes{})
	if err != nil {
		return 0, fmt.Errorf("%s is scaled by an unknown factor: %w", unit, err)
	}
	if e.Op == calc.Divide {
		return amount / factor, nil
	}
	return amount * factor, nil
}

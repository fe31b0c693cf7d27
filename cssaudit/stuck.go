package cssaudit

import (
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// StuckFloor reports whether a value sits on a floor that is above its viewport-relative preferred value, spelled
// clamp(MIN, PREFERRED, MAX) or max(MIN, PREFERRED). A floor equal to the preferred value passes, and a percentage
// is not viewport-relative. Of several lengths, as in a shorthand, the first stuck one is returned.
func StuckFloor(value string, env Env) (floor Floor, stuck bool, err error) {
	tokens, err := calc.Expand(value, calc.Lookup(env.Var))
	if err != nil {
		return Floor{}, false, err
	}
	return stuckFloor(tokens, env.sizes())
}

func stuckFloor(tokens []syntax.Token, sizes calc.Sizes) (floor Floor, stuck bool, undecided error) {
	for len(tokens) > 0 {
		var component []syntax.Token
		component, tokens = syntax.Component(tokens)
		if traits := calc.Scan(component); traits&calc.Floored == 0 || traits&fluid == 0 {
			continue
		}
		length, err := calc.Parse(component)
		if err != nil {
			return Floor{}, false, err
		}
		found, err := findFloor(length, sizes)
		if err != nil {
			undecided = err
		} else if found != nil {
			return *found, true, nil
		}
	}
	return Floor{}, false, undecided
}

// fluid is what may follow the viewport.
const fluid = calc.Viewport | calc.Container

// findFloor returns the floor that stops the whole of e from scaling, if there is one.
func findFloor(e *calc.Expr, sizes calc.Sizes) (*Floor, error) {
	if !e.Has(calc.Floored) || !e.Has(fluid) {
		return nil, nil
	}
	switch e.Op {
	case calc.Opaque:
		_, err := e.Eval(sizes)
		return nil, err
	case calc.Clamp:
		return compareBounds(e, e.Args[0], e.Args[1], sizes)
	case calc.Max:
		fixed := slices.DeleteFunc(slices.Clone(e.Args), func(arg *calc.Expr) bool { return arg.Has(fluid) })
		moving := slices.DeleteFunc(slices.Clone(e.Args), func(arg *calc.Expr) bool { return !arg.Has(fluid) })
		if len(fixed) > 0 {
			return compareBounds(e, calc.Combine(calc.Max, fixed...), calc.Combine(calc.Max, moving...), sizes)
		}
	}
	return findInnerFloor(e, sizes)
}

// findInnerFloor looks through arithmetic and min(). The floor of the gutter in calc(100vw - max(1rem, 2vw)) is not a bug,
// because the rest of the value goes on scaling.
func findInnerFloor(e *calc.Expr, sizes calc.Sizes) (*Floor, error) {
	chooses := e.Op == calc.Min || e.Op == calc.Max
	var found *Floor
	var undecided error
	for _, arg := range e.Args {
		floor, err := findFloor(arg, sizes)
		switch {
		case err != nil:
			undecided = err
		case floor == nil:
			if !chooses && arg.Has(fluid|calc.Percent) {
				return nil, nil
			}
		case chooses:
			if wins, err := decides(arg, e, sizes); err != nil {
				undecided = err
			} else if wins {
				found = floor
			}
		case found == nil:
			found = floor
		}
	}
	if undecided != nil {
		return nil, undecided
	}
	return found, nil
}

// decides reports whether a min() or max() takes its value from the argument.
func decides(arg, whole *calc.Expr, sizes calc.Sizes) (bool, error) {
	result, err := whole.Finite(sizes)
	if err != nil {
		return false, err
	}
	own, err := arg.Eval(sizes)
	return own == result, err
}

func compareBounds(whole, lower, preferred *calc.Expr, sizes calc.Sizes) (*Floor, error) {
	if !preferred.Has(fluid) || math.IsInf(lower.Value, -1) {
		return nil, nil
	}
	minimum, err := lower.Finite(sizes)
	if err != nil {
		return nil, err
	}
	wanted, err := preferred.Finite(sizes)
	if err != nil {
		return nil, err
	}
	if !calc.Exceeds(minimum, wanted) {
		return findWinningFloor(whole, preferred, sizes)
	}
	floor := &Floor{Min: minimum, Preferred: wanted, Passing: math.Floor(wanted*100+1e-10) / 100}
	grow := widen
	if changes(preferred, sizes, heighten) && !changes(preferred, sizes, widen) {
		grow, floor.ByHeight = heighten, true
	}
	if changes(lower, sizes, grow) {
		// A floor such as min(140px, 30vw) scales by itself.
		return nil, nil
	}
	if floor.ScalesFrom = scalesFrom(whole, preferred, minimum, sizes, grow); floor.ScalesFrom == 0 {
		// vmin stops growing with the width once the viewport is square, and vmax only starts there.
		floor.ScalesFrom = scalesFrom(whole, preferred, minimum, sizes, enlarge)
	}
	return floor, nil
}

// findWinningFloor finds a second floor inside a preferred value that has cleared the first.
func findWinningFloor(whole, preferred *calc.Expr, sizes calc.Sizes) (*Floor, error) {
	floor, err := findFloor(preferred, sizes)
	if floor == nil {
		return nil, err
	}
	if wins, err := decides(preferred, whole, sizes); !wins {
		return nil, err
	}
	return floor, nil
}

// growth adds px to the viewport, and returns the new length of the side that it measures.
type growth func(sizes *calc.Sizes, px float64) float64

func widen(sizes *calc.Sizes, px float64) float64 {
	sizes.Width += px
	return sizes.Width
}

func heighten(sizes *calc.Sizes, px float64) float64 {
	sizes.Height += px
	return sizes.Height
}

func enlarge(sizes *calc.Sizes, px float64) float64 {
	sizes.Height = max(sizes.Height, widen(sizes, px))
	return sizes.Width
}

func valueAfter(e *calc.Expr, sizes calc.Sizes, grow growth, px float64) (float64, error) {
	grow(&sizes, px)
	return e.Eval(sizes)
}

// changes reports whether e follows a small change in the viewport.
func changes(e *calc.Expr, sizes calc.Sizes, grow growth) bool {
	now, err := e.Eval(sizes)
	next, _ := valueAfter(e, sizes, grow, 0.01)
	return err == nil && now != next
}

// scalesFrom bisects for the viewport at which the preferred value passes the floor. It is 0 when there is none.
func scalesFrom(whole, preferred *calc.Expr, minimum float64, sizes calc.Sizes, grow growth) float64 {
	const maxGrowth = 1 << 20
	passes := func(e *calc.Expr, px float64) bool {
		value, err := valueAfter(e, sizes, grow, px)
		// Only an upper bound such as 100% can fail here, and that is taken to leave room.
		return err != nil || value > minimum
	}
	if !passes(preferred, maxGrowth) || !passes(whole, maxGrowth) {
		return 0
	}
	low, high := 0.0, float64(maxGrowth)
	for high-low > 1e-4 {
		if middle := (low + high) / 2; passes(preferred, middle) {
			high = middle
		} else {
			low = middle
		}
	}
	return math.Round(grow(&sizes, high)*100) / 100
}

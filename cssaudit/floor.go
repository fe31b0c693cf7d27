package cssaudit

import (
	"fmt"
	"math"
	"strconv"
)

// Floor describes the lower bound of a clamp() or max() that wins over its viewport-relative value. Sizes are in px.
type Floor struct {
	// Min is the floor, and Preferred the value that it overrides.
	Min, Preferred float64
	// ScalesFrom is the viewport width at which the shape starts to scale, or 0 if it never does.
	ScalesFrom float64
	// Passing is the highest floor that passes, rounded down to a hundredth.
	Passing float64
	// ByHeight is set when the value follows the viewport's height, which ScalesFrom then measures.
	ByHeight bool
}

// Message describes the finding, with both numbers and the size from which the shape scales.
func (f Floor) Message(env Env) string {
	size, side := env.Width, "wide"
	if f.ByHeight {
		size, side = env.Height, "high"
	}
	scaling := "the shape never scales"
	if f.ScalesFrom > 0 {
		scaling = fmt.Sprintf("the shape only starts to scale at %s px %s", decimal(f.ScalesFrom, 1), side)
	}
	digits := 2
	for digits < 12 && decimal(f.Min, digits) == decimal(f.Preferred, digits) {
		digits++
	}
	return fmt.Sprintf("the floor of %s px wins over the preferred %s px at %s px %s, so %s",
		decimal(f.Min, digits), decimal(f.Preferred, digits), decimal(size, 2), side, scaling)
}

// Hint gives the fix.
func (f Floor) Hint() string {
	if f.Passing <= 0 {
		return "raise the preferred value, which leaves the shape no size at this viewport"
	}
	return fmt.Sprintf("lower the floor to %spx or less, or raise the preferred value", decimal(f.Passing, 2))
}

func decimal(value float64, digits int) string {
	scale := math.Pow10(digits)
	return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', -1, 64)
}

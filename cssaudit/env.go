// Package cssaudit finds layout bugs in CSS without a browser: clamp() floors that stop a shape from scaling, and
// heights of 100vh that run under a phone's URL bar.
//
// An [Audit] judges whole files. [StuckFloor], [IsStaticVH] and [Length] judge one value. An error from them means
// that the value could not be decided, and must not be read as a pass.
package cssaudit

import (
	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
)

// Env is what a value is evaluated against. Sizes are in px; a value that needs a size left at zero is undecided.
type Env struct {
	// Width and Height are those of the viewport.
	Width, Height float64
	// FontSize is the size of 1em, and RootFontSize that of 1rem.
	FontSize, RootFontSize float64
	// Var gives the text of a custom property by its name, dashes included, and whether it is defined. It may be nil.
	Var func(name string) (string, bool)
}

func (env Env) sizes() calc.Sizes {
	return calc.Sizes{Width: env.Width, Height: env.Height, Font: env.FontSize, RootFont: env.RootFontSize}
}

// Length evaluates a length in px. It reads units, var(), calc(), min(), max() and clamp(), and fails on what needs
// a layout or a font: percentages, container units, ch, env().
func Length(value string, env Env) (float64, error) {
	tokens, err := calc.Expand(value, calc.Lookup(env.Var))
	if err != nil {
		return 0, err
	}
	length, err := calc.Parse(tokens)
	if err != nil {
		return 0, err
	}
	return length.Finite(env.sizes())
}

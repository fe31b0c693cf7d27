package cascade

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// mostReadings bounds the combinations tried for one declaration.
const mostReadings = 64

var errTooManyReadings = fmt.Errorf("its custom properties can combine in more than %d ways", mostReadings)

// Reading is one thing that a value may come to.
type Reading struct {
	// Tokens is the value with each var() replaced, unless Err says why it could not be.
	Tokens []syntax.Token
	Sizes  calc.Sizes
	Err    error
	// Variant is set when only some elements or visitors get this reading, in place of the usual one.
	Variant bool
	// OnlyVariantsLeft is set when no usual reading follows this one.
	OnlyVariantsLeft bool
	// Varies names a property that could have had another value.
	Varies string
	// Unset names a custom property that no file defines, so that its fallback was used.
	Unset string
}

// Readings tries every combination of the values that a declaration may depend on, the likeliest first.
func (v *View) Readings(d *syntax.Declaration, selector *Selector) iter.Seq[Reading] {
	return func(yield func(Reading) bool) {
		r := &reader{declaration: d, subject: element{v, selector.key}}
		for tried := 0; ; tried++ {
			reading, possible := r.read()
			reading.OnlyVariantsLeft = r.pastUsual()
			if possible && !yield(reading) || !r.advance() {
				return
			}
			if tried+1 == mostReadings {
				yield(Reading{Err: errTooManyReadings, Variant: reading.OnlyVariantsLeft})
				return
			}
		}
	}
}

// reader replays the expansion of a value, turning its choices like an odometer.
type reader struct {
	declaration *syntax.Declaration
	subject     element
	choices     []choice
}

type choice struct {
	of      element
	slot    string
	options []option
	picked  int
}

func (r *reader) choose(of element, slot string, list func(within *proviso) []option) option {
	for _, c := range r.choices {
		if c.of == of && c.slot == slot {
			return c.options[c.picked]
		}
	}
	options := list(r.subject.view.context(r.declaration.Block).proviso)
	r.choices = append(r.choices, choice{of: of, slot: slot, options: options})
	return options[0]
}

// advance drops the choices after the one that it turns, since they may depend on it.
func (r *reader) advance() bool {
	for last := len(r.choices) - 1; last >= 0; last-- {
		if c := &r.choices[last]; c.picked+1 < len(c.options) {
			c.picked++
			r.choices = r.choices[:last+1]
			return true
		}
	}
	return false
}

// pastUsual reports whether every combination still untried is a variant.
func (r *reader) pastUsual() bool {
	for _, c := range r.choices {
		if slices.ContainsFunc(c.options[c.picked+1:], func(o option) bool { return !o.variant }) {
			return false
		}
		if c.options[c.picked].variant {
			break
		}
	}
	return true
}

// read is not possible when it leaves a property undefined that is defined somewhere and has no fallback:
// the author can only have meant the definition to apply.
func (r *reader) read() (reading Reading, possible bool) {
	reading.Tokens, reading.Err = calc.Expand(r.declaration.Value, scope{r, r.subject})
	if reading.Err == nil {
		reading.Sizes = r.sizes(reading.Tokens)
	}
	var undefined *calc.UndefinedError
	if reading.Err != nil {
		errors.As(reading.Err, &undefined)
	}
	for _, c := range r.choices {
		picked := c.options[c.picked]
		reading.Variant = reading.Variant || picked.variant
		switch {
		case len(c.options) > 1 && picked.Declaration == nil && undefined != nil && undefined.Name == c.slot:
			return reading, false
		case len(c.options) > 1 && (reading.Varies == "" || c.picked > 0):
			reading.Varies = c.slot
		case len(c.options) == 1 && picked.Declaration == nil && c.slot != fontSize:
			reading.Unset = c.slot
		}
	}
	return reading, true
}

// scope gives the evaluator the custom properties of one element.
type scope struct {
	*reader
	element
}

func (s scope) Property(name string) (value string, home calc.Scope, defined bool) {
	picked := s.choose(s.element, name, func(within *proviso) []option {
		return s.variable(name, Slot(s.declaration.Property), within)
	})
	if picked.Declaration == nil {
		return "", nil, false
	}
	return picked.Value, scope{s.reader, picked.home}, true
}

package cascade

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// maxExpansions bounds the combinations tried for one declaration.
const maxExpansions = 64

var errTooManyExpansions = fmt.Errorf("its custom properties can combine in more than %d ways", maxExpansions)

// Expansion is one possible result of replacing the var() calls in a value.
type Expansion struct {
	// Tokens is the value with each var() replaced, unless Err says why it could not be.
	Tokens []syntax.Token
	Sizes  calc.Sizes
	Err    error
	// Variant is set when only some elements or visitors get this expansion, in place of the usual one.
	Variant bool
	// OnlyVariantsLeft is set when every later expansion is a variant.
	OnlyVariantsLeft bool
	// Varies names a property that could have had another value.
	Varies string
	// Unset names a custom property that no file defines, so that its fallback was used.
	Unset string
}

// Expansions tries every combination of the values that a declaration may depend on, the likeliest first.
func (v *View) Expansions(d *syntax.Declaration, selector *Selector) iter.Seq[Expansion] {
	return func(yield func(Expansion) bool) {
		r := &expander{declaration: d, subject: element{v, selector.key}}
		for tried := 0; ; tried++ {
			expansion, possible := r.read()
			expansion.OnlyVariantsLeft = r.pastUsual()
			if possible && !yield(expansion) || !r.advance() {
				return
			}
			if tried+1 == maxExpansions {
				yield(Expansion{Err: errTooManyExpansions, Variant: expansion.OnlyVariantsLeft})
				return
			}
		}
	}
}

// expander expands a value once for each combination of choices.
type expander struct {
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

func (r *expander) choose(of element, slot string, list func(within *guard) []option) option {
	for _, c := range r.choices {
		if c.of == of && c.slot == slot {
			return c.options[c.picked]
		}
	}
	options := list(r.subject.view.context(r.declaration.Block).guard)
	r.choices = append(r.choices, choice{of: of, slot: slot, options: options})
	return options[0]
}

// advance moves to the next combination. It drops the choices after the one that it changes, since they may depend on it.
func (r *expander) advance() bool {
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
func (r *expander) pastUsual() bool {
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

// read reports that a combination is not possible if it leaves a property undefined that is defined somewhere and has no
// fallback: the author must have meant the definition to apply.
func (r *expander) read() (expansion Expansion, possible bool) {
	expansion.Tokens, expansion.Err = calc.Expand(r.declaration.Value, scope{r, r.subject})
	if expansion.Err == nil {
		expansion.Sizes = r.sizes(expansion.Tokens)
	}
	var undefined *calc.UndefinedError
	if expansion.Err != nil {
		errors.As(expansion.Err, &undefined)
	}
	for _, c := range r.choices {
		picked := c.options[c.picked]
		expansion.Variant = expansion.Variant || picked.variant
		switch {
		case len(c.options) > 1 && picked.Declaration == nil && undefined != nil && undefined.Name == c.slot:
			return expansion, false
		case len(c.options) > 1 && (expansion.Varies == "" || c.picked > 0):
			expansion.Varies = c.slot
		case len(c.options) == 1 && picked.Declaration == nil && c.slot != fontSize:
			expansion.Unset = c.slot
		}
	}
	return expansion, true
}

// scope gives the evaluator the custom properties of one element.
type scope struct {
	*expander
	element
}

func (s scope) Property(name string) (value string, home calc.Scope, defined bool) {
	picked := s.choose(s.element, name, func(within *guard) []option {
		return s.variable(name, Slot(s.declaration.Property), within)
	})
	if picked.Declaration == nil {
		return "", nil, false
	}
	return picked.Value, scope{s.expander, picked.home}, true
}

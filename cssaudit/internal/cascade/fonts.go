package cascade

import (
	"slices"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

const fontSize = "font-size"

// sizes measures only the font units that the tokens use, so that the others add no expansions.
func (r *expander) sizes(tokens []syntax.Token) calc.Sizes {
	sizes := r.subject.view.site.device.Sizes()
	setsFont := Slot(r.declaration.Property) == fontSize
	if setsFont && r.subject.key == root {
		return sizes
	}
	if uses(tokens, "rem") {
		sizes.RootFont = r.rootFontSize()
	}
	// In font-size itself, em is the size of a parent that the file does not name.
	if sizes.Font = 0; uses(tokens, "em") && !setsFont {
		sizes.Font = r.ownFontSize()
	}
	return sizes
}

func uses(tokens []syntax.Token, unit string) bool {
	return slices.ContainsFunc(tokens, func(token syntax.Token) bool {
		if token.Type != css.DimensionToken {
			return false
		}
		_, own, _ := token.Quantity()
		return own == unit
	})
}

// rootFontSize is 0 when it is unknown.
func (r *expander) rootFontSize() float64 {
	page := element{r.subject.view, root}
	picked := r.choose(page, fontSize, func(within *guard) []option {
		options, settled := page.own(fontSize, within)
		if !settled {
			options = slices.Concat(options, []option{{}}, page.view.site.fromAllFiles(fontSize, rootOptions))
		}
		return distinct(options)
	})
	if picked.Declaration == nil {
		return condition.DefaultFontSize
	}
	tokens := r.fontSizeIn(picked)
	if len(tokens) == 1 && slices.Contains([]string{"inherit", "initial", "unset", "revert", "medium"}, tokens[0].Keyword()) {
		return condition.DefaultFontSize
	}
	return measureFont(tokens, page.view.site.device.Sizes())
}

func rootOptions(v *View, slot string) []option {
	options, _ := element{v, root}.own(slot, nil)
	return options
}

// ownFontSize is 0 unless the element's own selector sets a size that does not depend on its parent.
func (r *expander) ownFontSize() float64 {
	if r.subject.key == root {
		return r.rootFontSize()
	}
	picked := r.choose(r.subject, fontSize, func(within *guard) []option {
		options, settled := r.subject.own(fontSize, within)
		if !settled {
			options = append(options, option{})
		}
		return options
	})
	if picked.Declaration == nil {
		return 0
	}
	tokens, sizes := r.fontSizeIn(picked), r.subject.view.site.device.Sizes()
	if sizes.Font = 0; uses(tokens, "rem") {
		sizes.RootFont = r.rootFontSize()
	}
	return measureFont(tokens, sizes)
}

// fontSizeIn picks the size out of the font shorthand, where only keywords and a weight can come before it.
func (r *expander) fontSizeIn(o option) []syntax.Token {
	tokens, err := calc.Expand(o.Value, scope{r, o.home})
	if err != nil {
		return nil
	}
	for len(tokens) > 1 && (tokens[0].Type == css.IdentToken || tokens[0].Type == css.NumberToken) {
		tokens = tokens[1:]
	}
	size, _ := syntax.Component(tokens)
	return size
}

// measureFont takes the size of the parent's font in sizes.Font.
func measureFont(tokens []syntax.Token, sizes calc.Sizes) float64 {
	size, err := calc.Parse(tokens)
	if err != nil {
		return 0
	}
	percentAsEm(size)
	px, err := size.Finite(sizes)
	if err != nil {
		return 0
	}
	return max(px, 0)
}

func percentAsEm(e *calc.Expr) {
	if e.Op == calc.Quantity && e.Unit == "%" {
		e.Value, e.Unit = e.Value/100, "em"
	}
	for _, arg := range e.Args {
		percentAsEm(arg)
	}
}

package condition

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Supports decides the prelude of @supports for a current browser, which is taken to have every standard feature.
// A vendor prefix asks which browser it is, and that is unknown.
func Supports(prelude string) Truth {
	tokens, readable := tokenize(prelude)
	if !readable {
		return Unknown
	}
	if truth, ok := logic(tokens, supported); ok {
		return truth
	}
	return No
}

func supported(group []syntax.Token) Truth {
	inside := syntax.Inside(group)
	switch {
	case slices.ContainsFunc(inside, hasVendorPrefix):
		return Unknown
	case group[0].Function() == "selector":
		return Yes
	case group[0].Function() != "":
		return Unknown
	case len(inside) < 3 || inside[1].Type != css.ColonToken:
		return No
	}
	switch inside[0].Keyword() {
	case "width", "height", "inline-size", "block-size", "min-width", "min-height":
		return truthOf(calc.IsSize(inside[2:]))
	}
	return Yes
}

func hasVendorPrefix(token syntax.Token) bool {
	return strings.HasPrefix(token.Keyword(), "-") || strings.HasPrefix(token.Function(), "-")
}

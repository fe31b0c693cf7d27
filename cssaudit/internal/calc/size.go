package calc

import (
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

var sizeKeywords = []string{
	"auto", "min-content", "max-content", "fit-content", "stretch",
	"-webkit-fill-available", "-webkit-min-content", "-webkit-max-content", "-webkit-fit-content",
	"inherit", "initial", "unset", "revert", "revert-layer",
}

// IsSize reports whether a browser takes the tokens as the value of width or height.
func IsSize(tokens []syntax.Token) bool {
	if IsDeferred(tokens) {
		return true
	}
	if len(tokens) == 1 {
		if value, unit, ok := tokens[0].Quantity(); ok {
			return value >= 0 && isLengthUnit(unit) || value == 0 && unit == ""
		}
		return slices.Contains(sizeKeywords, tokens[0].Keyword())
	}
	_, err := Parse(tokens)
	return err == nil
}

// IsDeferred reports whether a browser validates a value only after substitution, and so never drops it when parsing.
func IsDeferred(tokens []syntax.Token) bool {
	return slices.ContainsFunc(tokens, func(token syntax.Token) bool {
		name := token.Function()
		return name == "var" || name == "env" || IsDynamic(token)
	})
}

// IsDynamic reports whether a token stands for text that a template, a script or an attribute supplies.
func IsDynamic(token syntax.Token) bool {
	name := token.Function()
	return name == "v-bind" || name == "attr" || syntax.HasPlaceholder(token.Text)
}

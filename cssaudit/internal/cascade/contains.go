package cascade

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// MayContain reports whether a value can contain one of the lower-case markers, through any definition of its custom
// properties. A value that cannot need not be expanded. The markers must be the same in every call on a site.
func (s *Site) MayContain(value string, markers []string) bool {
	return s.mayContain(value, markers, 0)
}

// dynamicMarkers start text that is hidden by an escape, or supplied at run time.
var dynamicMarkers = []string{`\`, "v-bind(", "attr("}

func (s *Site) mayContain(value string, markers []string, depth int) bool {
	if syntax.HasPlaceholder(value) || depth > maxExpansions {
		return true
	}
	lower := strings.ToLower(value)
	holds := func(mark string) bool { return strings.Contains(lower, mark) }
	if slices.ContainsFunc(markers, holds) || slices.ContainsFunc(dynamicMarkers, holds) {
		return true
	}
	if !holds("var(") {
		return false
	}
	may, known := s.valueContains[value]
	if !known {
		may = s.variablesMayContain(value, markers, depth)
		s.valueContains[value] = may
	}
	return may
}

func (s *Site) variablesMayContain(value string, markers []string, depth int) bool {
	tokens, err := calc.Tokenize(value)
	for i, token := range tokens {
		if token.Type != css.CustomPropertyNameToken {
			continue
		}
		hasFallback := i+1 < len(tokens) && tokens[i+1].Type == css.CommaToken
		definitions := s.fromAllFiles(token.Text, (*View).definitions)
		if len(definitions) == 0 && !hasFallback || s.propertyMayContain(token.Text, markers, depth) {
			return true
		}
	}
	return err != nil
}

func (s *Site) propertyMayContain(name string, markers []string, depth int) bool {
	if may, known := s.propertyContains[name]; known {
		return may
	}
	// If the property is part of a cycle, the recursion finds true here, so the value is expanded in full.
	s.propertyContains[name] = true
	s.propertyContains[name] = slices.ContainsFunc(s.Views, func(view *View) bool {
		return slices.ContainsFunc(view.declarationsOf(name), func(d *syntax.Declaration) bool {
			return s.mayContain(d.Value, markers, depth+1)
		})
	})
	return s.propertyContains[name]
}

package cascade

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// MayHold reports whether a value can come to hold one of the lower-case marks, through any definition of its custom
// properties. One that cannot needs no readings. The marks must be the same in every call on a site.
func (s *Site) MayHold(value string, marks []string) bool { return s.mayHold(value, marks, 0) }

// lateMarks start text that is hidden by an escape, or supplied later.
var lateMarks = []string{`\`, "v-bind(", "attr("}

func (s *Site) mayHold(value string, marks []string, depth int) bool {
	if syntax.HasHole(value) || depth > mostReadings {
		return true
	}
	lower := strings.ToLower(value)
	holds := func(mark string) bool { return strings.Contains(lower, mark) }
	if slices.ContainsFunc(marks, holds) || slices.ContainsFunc(lateMarks, holds) {
		return true
	}
	if !holds("var(") {
		return false
	}
	may, known := s.valueMentions[value]
	if !known {
		may = s.variablesMayHold(value, marks, depth)
		s.valueMentions[value] = may
	}
	return may
}

func (s *Site) variablesMayHold(value string, marks []string, depth int) bool {
	tokens, err := calc.Tokenize(value)
	for i, token := range tokens {
		if token.Type != css.CustomPropertyNameToken {
			continue
		}
		hasFallback := i+1 < len(tokens) && tokens[i+1].Type == css.CommaToken
		definitions := s.lend(token.Text, (*View).definitions)
		if len(definitions) == 0 && !hasFallback || s.propertyMayHold(token.Text, marks, depth) {
			return true
		}
	}
	return err != nil
}

func (s *Site) propertyMayHold(name string, marks []string, depth int) bool {
	if may, known := s.propertyMentions[name]; known {
		return may
	}
	// A cycle finds this answer, and so goes on to be read in full.
	s.propertyMentions[name] = true
	s.propertyMentions[name] = slices.ContainsFunc(s.Views, func(view *View) bool {
		return slices.ContainsFunc(view.declarationsOf(name), func(d *syntax.Declaration) bool {
			return s.mayHold(d.Value, marks, depth+1)
		})
	})
	return s.propertyMentions[name]
}

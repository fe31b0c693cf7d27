package match

import (
	"slices"
	"strings"
)

// Path leads from the root of a value to a part of it.
type Path []Step

// Step is a field's name or, if Element is set, the index or key of an element.
type Step struct {
	Name    string
	Element bool
}

// String writes the path as in rows[2]._id.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.Element:
			text.WriteString("[" + step.Name + "]")
		case i > 0:
			text.WriteString("." + step.Name)
		default:
			text.WriteString(step.Name)
		}
	}
	return text.String()
}

// At accepts the paths that end in one of the patterns, such as "_id", "user.id" or "displayedRowIds[]".
func At(patterns ...string) func(Path) bool {
	endings := make([]Path, len(patterns))
	for i, pattern := range patterns {
		for name := range strings.SplitSeq(strings.TrimPrefix(strings.ReplaceAll(pattern, "[]", ".[]"), "."), ".") {
			endings[i] = append(endings[i], Step{Name: name, Element: name == "[]"})
		}
	}
	return func(p Path) bool { return slices.ContainsFunc(endings, p.endsIn) }
}

func (p Path) endsIn(ending Path) bool {
	return len(p) >= len(ending) && slices.EqualFunc(p[len(p)-len(ending):], ending, func(a, b Step) bool {
		return a.Element == b.Element && (a.Element || a.Name == b.Name)
	})
}

func (p Path) with(step Step) Path { return append(slices.Clip(p), step) }

package stylesheet

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// computed marks a value or a condition that a build works out.
	computed  = regexp.MustCompile(`[$@]|#\{|\(\s*--|\b(?:v-bind|theme|math\.\w+|rem|em|calc|map[.-]get)\(|\d\s*[*+]\s*\d`)
	idleZero  = regexp.MustCompile(`\b0(\.\d)|\b(0)(?:px|r?em)\b`)
	condition = regexp.MustCompile(`^@(?:media|container|supports|layer|include|if|else|each|for)\b`)
	quantity  = regexp.MustCompile(`[\d.]+[a-z]*|^@layer.*`)
)

func plainValue(value string) string {
	return strings.ToLower(strings.Join(strings.Fields(idleZero.ReplaceAllString(value, "$1$2")), ""))
}

// SameValue reports whether two values differ only in ways that a minifier may change.
func SameValue(a, b string) bool { return plainValue(a) == plainValue(b) }

// conditions lists the layers around a block, and the numbers in its queries, which outlast a change of syntax.
func (b *block) conditions() (all []string, known bool) {
	known = true
	for ; b != nil; b = b.parent {
		if name := condition.FindString(b.prelude); name != "" {
			known = known && !computed.MatchString(b.prelude[1:]) && !slices.Contains([]string{"@include", "@if", "@else"}, name)
			all = append(append(all, name), quantity.FindAllString(b.prelude, -1)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), known
}

// Match is a declaration that may be the source of a generated one.
type Match struct {
	// Sheet is a position in the list that was searched.
	Sheet int
	*Declaration
	// plainValue and plainConditions are set when these are written out, and so are known to be the same.
	plainValue, plainConditions bool
}

// Find gives the declaration from which a generated one was made. It has the same property, selector and conditions,
// and the same value unless that is computed. Find fails if two fit equally well, unless one overrides the other.
func Find(generated *Declaration, sheets ...*Sheet) (Match, bool) {
	var selectors [][]string
	for _, selector := range generated.block.selectors() {
		selectors = append(selectors, tokensOf(selector))
	}
	var matches []Match
	for i, sheet := range sheets {
		for _, written := range sheet.Declarations {
			if written.Name != generated.Name || !sharesSelector(written.block, selectors, sheet.module) {
				continue
			} else if match, fits := compare(written, generated); fits {
				match.Sheet = i
				matches = append(matches, match)
			}
		}
	}
	inOneSheet := func() bool { return len(matches) > 0 && matches[0].Sheet == matches[len(matches)-1].Sheet }
	if !inOneSheet() {
		// The rest of the rule tells apart the components that use one class name.
		matches = slices.DeleteFunc(matches, func(each Match) bool { return !slices.Equal(each.block.properties(), generated.block.properties()) })
	}
	if !inOneSheet() {
		return Match{}, false
	}
	matches = preferring(matches, func(each Match) bool { return each.plainValue })
	matches = preferring(matches, func(each Match) bool { return each.plainConditions })
	last := matches[len(matches)-1]
	return last, len(matches) == 1 || last.plainConditions
}

func preferring(matches []Match, better func(Match) bool) []Match {
	if !slices.ContainsFunc(matches, better) {
		return matches
	}
	return slices.DeleteFunc(matches, func(each Match) bool { return !better(each) })
}

func (b *block) properties() (names []string) {
	for _, each := range b.declarations {
		names = append(names, each.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func compare(written, generated *Declaration) (Match, bool) {
	own, known := written.block.conditions()
	made, _ := generated.block.conditions()
	// A mixin with a body is nearly always a media query.
	if known && !slices.Equal(own, made) || len(made) == 0 && (slices.Contains(own, "@media") || slices.Contains(own, "@include")) {
		return Match{}, false
	}
	match := Match{Declaration: written, plainValue: SameValue(written.Value, generated.Value), plainConditions: known}
	return match, match.plainValue || computed.MatchString(written.Value)
}

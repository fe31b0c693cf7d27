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
	certainty int
	// plain is set when its conditions are written out.
	plain bool
}

// Find gives the declaration from which a generated one was made. It has the same property, selector and conditions,
// and the same value unless that is computed. Find fails if two fit equally well, unless one overrides the other.
func Find(generated *Declaration, sheets ...*Sheet) (Match, bool) {
	var selectors [][]string
	for _, selector := range generated.block.selectors() {
		selectors = append(selectors, tokensOf(selector))
	}
	var best []Match
	for i, sheet := range sheets {
		for _, written := range sheet.Declarations {
			if written.Name != generated.Name || !sharesSelector(written.block, selectors, sheet.module) {
				continue
			}
			match, fits := compare(written, generated)
			if match.Sheet = i; fits && (best == nil || match.certainty > best[0].certainty) {
				best = []Match{match}
			} else if fits && match.certainty == best[0].certainty {
				best = append(best, match)
			}
		}
	}
	if len(best) == 0 {
		return Match{}, false
	}
	last := best[len(best)-1]
	return last, len(best) == 1 || !slices.ContainsFunc(best, func(other Match) bool { return other.Sheet != last.Sheet || !other.plain })
}

func compare(written, generated *Declaration) (Match, bool) {
	own, known := written.block.conditions()
	made, _ := generated.block.conditions()
	if known && !slices.Equal(own, made) || !known && len(made) == 0 && slices.Contains(own, "@media") {
		return Match{}, false
	}
	match := Match{Declaration: written, plain: known}
	if SameValue(written.Value, generated.Value) {
		match.certainty += 2
	} else if !computed.MatchString(written.Value) {
		return Match{}, false
	}
	if known {
		match.certainty += 2
	}
	// The rest of the rule tells apart the components that use one class name.
	for _, other := range written.block.declarations {
		at := slices.IndexFunc(generated.block.declarations, func(each *Declaration) bool { return each.Name == other.Name })
		if at < 0 {
			match.certainty--
		} else if SameValue(other.Value, generated.block.declarations[at].Value) {
			match.certainty++
		}
	}
	return match, match.certainty > 0 || SameValue(written.Value, generated.Value)
}

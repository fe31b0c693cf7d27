package cascade

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// option is one value that an element may have for a custom property or for its font size.
type option struct {
	// Declaration is nil when the element may have none.
	*syntax.Declaration
	home element
	// variant marks a value that only some of the elements, or some visitors, get in place of the usual one.
	variant bool
	// shared marks a value that more than one selector gives, of which home is only the first.
	shared bool
}

// element stands for whatever a selector matches.
type element struct {
	view *View
	key  string
}

// own lists what the rules under the element's selector give it, and whether one of them surely applies.
func (e element) own(slot string, within *guard) (options []option, settled bool) {
	c := e.view.ranking(slot, e.key)
	place, settled := c.winnerWithin(within)
	if settled {
		options = append(options, option{Declaration: c.candidates[place].Declaration, home: e})
	}
	for _, competitor := range c.candidates[:min(place, maxExpansions)] {
		preference := e.view.context(competitor.Block).truth == condition.Sometimes
		options = append(options, option{Declaration: competitor.Declaration, home: e, variant: preference})
	}
	return options, settled
}

// variable lists the values that a custom property may have on the element, in a declaration of the judged slot.
func (e element) variable(name, judged string, within *guard) []option {
	var options []option
	settled, direct, keys := false, false, ancestorKeys(e.key)
	for i := 0; i < len(keys) && !settled; i++ {
		var found []option
		found, settled = element{e.view, keys[i]}.own(name, within)
		options, direct = append(options, found...), settled && i == 0
	}
	// Any other rule may match the element or an ancestor.
	if !direct {
		judged = ""
	}
	for _, other := range e.view.otherDefinitions(name, judged) {
		if other.shared || !slices.Contains(keys, other.home.key) {
			other.variant = direct
			options = append(options, other)
		}
	}
	if !settled {
		options = append(append(options, e.view.site.fromAllFiles(name, (*View).definitions)...), option{})
	}
	return distinct(options)
}

// otherDefinitions lists the values of a custom property below the root. It leaves out those under a selector that also
// sets the judged slot, since that rule is checked separately.
func (v *View) otherDefinitions(name, judged string) []option {
	options, listed := v.defined[[2]string{name, judged}]
	if !listed {
		options = distinct(slices.DeleteFunc(v.definitions(name), func(o option) bool {
			return o.home.key == root || len(v.entriesOf(judged, o.home.key)) > 0
		}))
		v.defined[[2]string{name, judged}] = options
	}
	return options
}

// definitions lists every declaration of a custom property that can win under some selector of the file.
func (v *View) definitions(name string) []option {
	var options []option
	done := map[string]bool{}
	for _, d := range v.declarationsOf(name) {
		for _, selector := range v.Selectors(d.Block) {
			if !done[selector.key] {
				done[selector.key] = true
				found, _ := element{v, selector.key}.own(name, nil)
				options = append(options, found...)
			}
		}
	}
	return options
}

// fromAllFiles gathers a slot's options from every file.
func (s *Site) fromAllFiles(slot string, from func(v *View, slot string) []option) []option {
	options, gathered := s.allFilesOptions[slot]
	if !gathered {
		for _, view := range s.Views {
			options = append(options, from(view, slot)...)
		}
		options = distinct(options)
		s.allFilesOptions[slot] = options
	}
	return options
}

// distinct keeps one option for each value, and no more than it takes to know that there are too many.
func distinct(options []option) []option {
	if len(options) < 2 {
		return options
	}
	type meaning struct {
		value string
		home  element
	}
	var kept []option
	places := map[meaning]int{}
	for _, o := range options {
		var m meaning
		if o.Declaration != nil {
			if m.value = o.Property + ":" + o.Value; strings.Contains(o.Value, "--") {
				m.home = o.home
			}
		}
		if place, repeated := places[m]; repeated {
			first := &kept[place]
			first.variant, first.shared = first.variant && o.variant, first.shared || first.home != o.home
		} else if len(kept) <= maxExpansions {
			places[m], kept = len(kept), append(kept, o)
		}
	}
	return kept
}

package discover

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Set holds controls that are alike, in the page's order. One state stands for them all.
type Set []opener

func (s Set) last() opener { return s[len(s)-1] }

func groupOpeners(openers []opener, inSeparateRows func(a, b geometry.NodeID) bool) (sets []Set) {
	for _, o := range openers {
		// Comparing with the last of a set keeps two controls of one row out of the same set.
		at := slices.IndexFunc(sets, func(set Set) bool {
			last := set.last()
			return last.build == o.build && areAlike(last, o, inSeparateRows(last.node, o.node))
		})
		if at < 0 {
			at, sets = len(sets), append(sets, nil)
		}
		sets[at] = append(sets[at], o)
	}
	return sets
}

var numbers = regexp.MustCompile(`\d+`)

func equalButForNumbers(a, b string) bool {
	return numbers.ReplaceAllString(a, "0") == numbers.ReplaceAllString(b, "0")
}

// areAlike judges two controls that are built in the same way. In doubt they differ, which only costs time.
func areAlike(a, b opener, inRows bool) bool {
	switch {
	case inRows && a.within(inNavigation):
		// Each toggle opens the submenu of the link beside it.
		return false
	case a.name == b.name:
		return a.name != "" || inRows
	case !equalButForNumbers(a.caption, b.caption):
		return false
	case equalButForNumbers(a.name, b.name) && (a.caption == b.caption && !strings.Contains(a.name, a.caption) || isBullet(a)):
		return true
	}
	// "Actions for Alice" and "Actions for Bob". A disclosure outside a table opens content of its own.
	before, after := sharedWords(Set{a, b})
	return inRows && (a.within(inPopupOwner) || a.within(inTableRow)) && len(before)+len(after) > 0
}

// isBullet is true of a control that shows at most a number, and has a longer name such as "Go to slide 2".
func isBullet(o opener) bool {
	return o.caption == "" || o.Text != o.name && numbers.ReplaceAllString(o.Text, "") == ""
}

// sharedWords gives the words with which all the names start, and those with which they end.
func sharedWords(set Set) (before, after []string) {
	before = strings.Fields(set[0].name)
	after = before
	shortest := len(before)
	for _, o := range set[1:] {
		words := strings.Fields(o.name)
		shortest = min(shortest, len(words))
		for len(before) > len(words) || !slices.Equal(before, words[:len(before)]) {
			before = before[:len(before)-1]
		}
		for len(after) > len(words) || !slices.Equal(after, words[len(words)-len(after):]) {
			after = after[1:]
		}
	}
	return before, after[max(0, len(before)+len(after)-shortest):]
}

// name leaves out what differs within the set, so that it stays the same when a row is added.
func (s Set) name() string {
	first := s[0]
	switch {
	case first.name == "" && len(s) == 1 && generatedid.Drop(first.ID) != "":
		return "#" + first.ID
	case first.name == "":
		return "unnamed control"
	case !slices.ContainsFunc(s, func(o opener) bool { return o.name != first.name }):
		return first.name
	case !slices.ContainsFunc(s, func(o opener) bool { return !equalButForNumbers(o.name, first.name) }):
		return numbers.ReplaceAllString(first.name, "…")
	}
	before, after := sharedWords(s)
	return strings.Join(slices.Concat(before, []string{"…"}, after), " ")
}

const maxNameLength = 60

// stateNames names the state of each set. Equal names are numbered in the page's order.
func stateNames(sets []Set) []string {
	names, taken := make([]string, len(sets)), map[string]bool{}
	for i, set := range sets {
		name := set.name()
		if letters := []rune(name); len(letters) > maxNameLength {
			name = string(letters[:maxNameLength-1]) + "…"
		}
		names[i] = report.DiscoveredPrefix + name
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s%s (%d)", report.DiscoveredPrefix, name, n)
		}
		taken[names[i]] = true
	}
	return names
}

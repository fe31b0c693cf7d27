// Package discover finds the menus, popovers, disclosures and tabs that a page offers, and makes a layout state of each.
package discover

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// MaxStates bounds the states found on one page, each of which is audited at every viewport that has it.
const MaxStates = 20

// Offer is what Openers found at one viewport.
type Offer struct {
	Viewport matrix.Viewport
	Sets     []Set
}

// State is a control to open, with the viewports in which it stands for its state.
type State struct {
	Name      string
	Viewports []matrix.Viewport
	selector  string
}

// Steps open it.
func (s State) Steps() []contract.Step {
	return []contract.Step{{Action: contract.Click, Selector: s.selector, Cautious: true, Label: "its step"}}
}

// States gives up to MaxStates of them, and says how many there are. Each viewport names its own, so that no name depends
// on which other viewports the run has.
func States(offers []Offer) (found []State, total int) {
	var names []string
	// rank counts the earlier states whose controls are built in the same way.
	rank := map[string]int{}
	for _, offer := range offers {
		built := map[string]int{}
		for i, name := range stateNames(offer.Sets) {
			// The last row's menu is the one that its table or the page is likely to clip.
			last := offer.Sets[i].last()
			if !slices.Contains(names, name) {
				names, rank[name] = append(names, name), built[last.build]
			}
			built[last.build]++
			at := slices.IndexFunc(found, func(s State) bool { return s.Name == name && s.selector == last.Selector })
			if at < 0 {
				at, found = len(found), append(found, State{Name: name, selector: last.Selector})
			}
			if !slices.Contains(found[at].Viewports, offer.Viewport) {
				found[at].Viewports = append(found[at].Viewports, offer.Viewport)
			}
		}
	}
	if len(names) > MaxStates {
		slices.SortStableFunc(names, func(a, b string) int { return rank[a] - rank[b] })
		found = slices.DeleteFunc(found, func(s State) bool { return slices.Contains(names[MaxStates:], s.Name) })
	}
	return found, len(names)
}

// OptionalSnapshots lists the states that a complete folder of snapshots may lack. Version 1 folders exist that have
// no tabs, and of a page with too many controls only the first few of each kind.
func OptionalSnapshots(offers []Offer) (states []string) {
	controls := map[string]bool{}
	for _, offer := range offers {
		for _, o := range slices.Concat(offer.Sets...) {
			if !o.within(inTab) {
				controls[o.Selector] = true
			}
		}
	}
	for _, offer := range offers {
		kinds := map[string]bool{}
		for i, name := range stateNames(offer.Sets) {
			set := offer.Sets[i]
			if last := set.last(); last.within(inTab) || len(controls) > MaxStates && (len(set) > 1 || kinds[last.Kind]) {
				states = append(states, name)
			}
			kinds[set.last().Kind] = true
		}
	}
	return states
}

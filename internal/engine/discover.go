package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// maxDiscovered bounds the states found on one page, each of which costs a whole matrix.
const maxDiscovered = 20

// discovery is a control to open, with the viewports in which it stands for its state.
type discovery struct {
	state, selector string
	viewports       []matrix.Viewport
}

func (d discovery) steps() []contract.Step {
	return []contract.Step{{Action: contract.Click, Selector: d.selector, Cautious: true, Label: "its step"}}
}

// survey must follow a Measure, by a renderer that has the capability.
func survey(ctx context.Context, session contract.Session) (contract.Survey, error) {
	return session.(contract.Surveyor).Survey(ctx)
}

// discoveries gathers the states that the default state offers. Each viewport names its own, so that no name depends
// on which other viewports the run has.
func (v *visit) discoveries(info contract.Info) (found []discovery) {
	if v.Discover && !info.Can(contract.Surveys) {
		v.note(report.Skipped, fmt.Sprintf("the renderer %s cannot discover states", info.Name))
	}
	var states []string
	// rank counts the earlier states whose controls are built in the same way.
	rank := map[string]int{}
	for _, c := range v.cells {
		built := map[string]int{}
		for i, state := range stateNames(c.openers) {
			// The last row's menu is the one that its table or the page is likely to clip.
			last := c.openers[i].last()
			if !slices.Contains(states, state) {
				states, rank[state] = append(states, state), built[last.build]
			}
			built[last.build]++
			at := slices.IndexFunc(found, func(d discovery) bool { return d.state == state && d.selector == last.Selector })
			if at < 0 {
				at, found = len(found), append(found, discovery{state: state, selector: last.Selector})
			}
			found[at].viewports = addNew(found[at].viewports, c.cell.Viewport)
		}
	}
	if len(states) > maxDiscovered {
		v.note(report.Undecided, fmt.Sprintf("only %d of the %d controls that open something were tried: declare the others as states", maxDiscovered, len(states)))
		slices.SortStableFunc(states, func(a, b string) int { return rank[a] - rank[b] })
		found = slices.DeleteFunc(found, func(d discovery) bool { return slices.Contains(states[maxDiscovered:], d.state) })
	}
	return found
}

// discoveredStates lists the judged states that nobody declared. It goes by their names, which a recording has too.
func (v *visit) discoveredStates() (states []string) {
	for _, c := range v.cells {
		declared := slices.ContainsFunc(v.States, func(state State) bool { return state.Name == c.cell.State })
		if c.verdict.Judged && report.SeemsDiscovered(c.cell.State) && !declared {
			states = addNew(states, c.cell.State)
		}
	}
	return states
}

// optionalSnapshots lists the states that a complete folder of snapshots may lack. Version 1 folders exist that have
// no tabs, and of a page with too many controls only the first few of each kind.
func (v *visit) optionalSnapshots() (states []string) {
	controls := map[string]bool{}
	for _, c := range v.cells {
		for _, o := range slices.Concat(c.openers...) {
			if !o.within(inTab) {
				controls[o.Selector] = true
			}
		}
	}
	for _, c := range v.cells {
		kinds := map[string]bool{}
		for i, state := range stateNames(c.openers) {
			set := c.openers[i]
			if last := set.last(); last.within(inTab) || len(controls) > maxDiscovered && (len(set) > 1 || kinds[last.Kind]) {
				states = addNew(states, state)
			}
			kinds[set.last().Kind] = true
		}
	}
	return states
}

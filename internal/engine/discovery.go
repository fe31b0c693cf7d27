package engine

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/discover"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
)

// discoverStates gives those that the default state offers.
func (a *pageAudit) discoverStates(info contract.Info) []discover.State {
	if a.options.Discover && !info.Can(contract.Surveys) {
		a.skip(report.InStates, fmt.Sprintf("the renderer %s cannot discover states", info.Name)).Renderer = info.Name
	}
	states, total := discover.States(a.offers())
	if total > discover.MaxStates {
		reason := fmt.Sprintf("only %d of the %d controls that open something were tried: declare the others as states", discover.MaxStates, total)
		a.skip(report.InStates, reason).Kind = report.Undecided
	}
	return states
}

func (a *pageAudit) offers() (offers []discover.Offer) {
	for _, result := range a.results {
		offers = append(offers, discover.Offer{Viewport: result.Cell.Viewport, Sets: result.Openers})
	}
	return offers
}

// discoveredStates lists the judged states that nobody declared. It goes by their names, which a recording has too.
func (a *pageAudit) discoveredStates() (states []string) {
	for _, result := range a.results {
		name := result.Cell.State
		declared := slices.ContainsFunc(a.options.States, func(state plan.State) bool { return state.Name == name })
		if result.Verdict.Judged && report.SeemsDiscovered(name) && !declared && !slices.Contains(states, name) {
			states = append(states, name)
		}
	}
	return states
}

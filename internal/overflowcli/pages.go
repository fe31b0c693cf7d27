package overflowcli

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/run"
	"github.com/koder-dev/koder-audit/internal/targets"
)

// find gives what the targets stand for, under names that hold no secret.
func (s *settings) find(ctx context.Context, runner *run.Runner) (found targets.Found) {
	if s.Live || s.rendererReadsTargets(ctx, runner) {
		for _, name := range s.names {
			found.Pages = append(found.Pages, targets.Page{Name: name, Location: name, Recorded: !s.Live && targets.IsRecording(name)})
		}
	} else {
		s.finder.Browser = runner
		found = s.finder.Find(ctx, s.names)
	}
	for _, state := range s.config.States {
		if state.Applies != nil && len(found.Pages) > 0 && !slices.ContainsFunc(found.Pages, state.Applies) {
			reason := fmt.Sprintf("the state %s (%s) is for none of these pages", state.Name, state.Place)
			found.Skipped = append(found.Skipped, report.Skip{Kind: report.Skipped, Reason: reason})
		}
	}
	conceal := func(texts ...*string) {
		for _, text := range texts {
			*text = s.config.Conceal(*text)
		}
	}
	for i := range found.Pages {
		conceal(&found.Pages[i].Name)
	}
	for i := range found.Skipped {
		conceal(&found.Skipped[i].Target, &found.Skipped[i].Reason)
	}
	for i := range found.Failures {
		conceal(&found.Failures[i].Target, &found.Failures[i].Message)
	}
	return found
}

// rendererReadsTargets starts no browser to ask, since recordings need none.
func (s *settings) rendererReadsTargets(ctx context.Context, runner *run.Runner) bool {
	if s.Renderer.Name == defaultRenderer {
		return false
	}
	info, err := runner.Info(ctx)
	return err == nil && info.Can(contract.OwnTargets)
}

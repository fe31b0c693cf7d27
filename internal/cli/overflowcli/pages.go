package overflowcli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// find gives what the targets stand for, under names that hold no secret. A crawl loads its pages in browser.
func (s *settings) find(ctx context.Context, runner *engine.Runner, browser targets.Browser, meter *cli.Progress) (found targets.Found) {
	meter.Begin("finding pages", 0)
	if info := s.rendererInfo(ctx, runner); s.Attached || info.Can(contract.OwnTargets) {
		names, command := s.names, []string(nil)
		if info.Can(contract.Commands) && s.dash >= 0 {
			names, command = names[:s.dash], names[s.dash:]
		}
		for _, name := range names {
			found.Pages = append(found.Pages, targets.Page{Name: name, Location: name, Recorded: !s.Attached && targets.IsRecording(name)})
		}
		if name := strings.Join(command, " "); len(command) > 0 {
			found.Pages = append(found.Pages, targets.Page{Name: name, Location: name, Command: command})
		}
	} else {
		s.finder.Browser = meteredBrowser{browser, meter}
		found = s.finder.Find(ctx, s.names)
	}
	found.Skipped = append(found.Skipped, s.unusedStates(found.Pages)...)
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

// unusedStates gives one skip for all the states whose patterns match no page.
func (s *settings) unusedStates(pages []targets.Page) []report.Skip {
	var names []string
	for _, state := range s.config.States {
		if state.Applies != nil && len(pages) > 0 && !slices.ContainsFunc(pages, state.Applies) {
			names = append(names, fmt.Sprintf("%s (%s)", state.Name, state.Place))
		}
	}
	if len(names) == 0 {
		return nil
	}
	reason := "the state " + names[0] + " is for none of these pages"
	if len(names) > 1 {
		reason = fmt.Sprintf("%d states are for none of these pages: %s", len(names), strings.Join(names, ", "))
	}
	return []report.Skip{{Kind: report.Skipped, Scope: report.InRun, Reason: reason}}
}

// meteredBrowser counts the pages of a crawl.
type meteredBrowser struct {
	targets.Browser
	meter *cli.Progress
}

func (b meteredBrowser) Links(ctx context.Context, page targets.Page) (targets.Outline, error) {
	defer b.meter.Advance()
	return b.Browser.Links(ctx, page)
}

// rendererInfo does not start Chromium to ask, since recordings need no browser. The audit reports a failure to start.
func (s *settings) rendererInfo(ctx context.Context, runner *engine.Runner) (info contract.Info) {
	if s.renderers[0].Name != defaultRenderer {
		info, _ = runner.Info(ctx)
	}
	return info
}

package overflowcli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/cli/mcpserver"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/login"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

// maxAgentPages keeps the audit of a folder within the time that an agent waits.
const maxAgentPages = 25

// agentAuditor runs the audits of the MCP server. It never changes its settings, so audits may overlap.
type agentAuditor struct {
	settings settings
	baseline baseline.Options
	limits   mcpserver.Limits
	warm     *engine.Warm
}

func newAgentAuditor(f *auditFlags, set *pflag.FlagSet, limits mcpserver.Limits) (*agentAuditor, error) {
	// Another renderer might run its target as a command, or let a page reach any host.
	if err := set.Set("renderer", defaultRenderer); err != nil {
		return nil, err
	}
	// Any target keeps those of koder.toml from being read.
	s, err := f.settle(set, []string{"."})
	if err != nil {
		return nil, err
	}
	if s.Attached {
		return nil, fmt.Errorf("%s is set, and the server cannot audit a test's page: unset it", livePageVariable)
	}
	limits.Origins = s.Access.AllowedOrigins
	s.Access = limits.Confine(s.Access)
	s.Record, s.Snapshots, s.Pictures, s.Audit.Explain = "", engine.Snapshots{}, true, false
	s.finder.Crawl, s.finder.RefuseSitemaps, s.finder.Include, s.finder.Exclude = false, true, nil, nil
	s.finder.Access, s.finder.Within, s.finder.MaxPages = s.Access, limits.Folders, maxAgentPages
	a := &agentAuditor{settings: s, baseline: baseline.Options{File: f.baseline.File}, limits: limits}
	if _, err := baseline.Open(tool, a.baseline); err != nil {
		return nil, err
	}
	a.warm = engine.NewWarm(s.runOn(s.renderers[0]), limits.Folders)
	return a, nil
}

func (a *agentAuditor) serverConfig() mcpserver.Config {
	c := mcpserver.Config{Name: tool, Limits: a.limits, Audit: a.audit, Explain: explainToAgent}
	for _, viewport := range a.settings.config.Viewports {
		c.Viewports = append(c.Viewports, viewport.ID)
	}
	for _, state := range a.settings.States {
		c.States = append(c.States, state.Name)
	}
	return c
}

func (a *agentAuditor) audit(ctx context.Context, request mcpserver.Request) (result *report.Report, err error) {
	run := auditRun{stderr: io.Discard}
	if run.settings, err = a.settingsFor(request); err != nil {
		return nil, err
	}
	if run.accepted, err = baseline.Open(tool, a.baseline); err != nil {
		return nil, err
	}
	a.warm.Run(run.runOn(run.renderers[0]), func(runner *engine.Runner) { result = run.auditOn(ctx, []*engine.Runner{runner}) })
	for i, failure := range result.Failures {
		result.Failures[i].Message = strings.Replace(failure.Message, "narrow it with --exclude, or raise --max-pages", "audit its pages one by one", 1)
	}
	return result, nil
}

func (a *agentAuditor) settingsFor(request mcpserver.Request) (settings, error) {
	s := a.settings
	s.names, s.Secrets = []string{request.Target}, s.config.Hidden([]string{request.Target})
	s.Discover = *cmp.Or(request.Discover, &s.Discover)
	if request.SkipFixes {
		s.FixBudget = 0
	}
	if !a.limits.Trusts(request.Target) {
		s.Login = login.Method{}
	} else if err := a.limits.CheckAddress(s.Login.URL); err != nil {
		return s, fmt.Errorf("the login page in koder.toml cannot be opened: %w", err)
	}
	viewports, badViewport := parseEach(request.Viewports, parseViewport(s.config.Viewports))
	if len(viewports) > 0 {
		s.Viewports, s.ViewportsChosen = viewports, true
	}
	categories, badCategory := parseEach(request.Categories, parseCategory)
	if len(categories) > 0 {
		s.Audit.Categories = categories
	}
	variants, badVariant := parseEach(request.Variants, config.ParseVariant)
	s.Audit.Variants = slices.Concat(s.Audit.Variants, variants)
	s.Audit.Variants = s.Audit.VariantsOn()
	err := cmp.Or(badViewport, badCategory, badVariant, checkRulesOn(s.Audit), s.chooseState(request))
	return s, err
}

// chooseState leaves the one state that a request asks for. If it asks for none, those of koder.toml stay.
func (s *settings) chooseState(request mcpserver.Request) error {
	var state plan.State
	switch at := slices.IndexFunc(s.States, func(known plan.State) bool { return known.Name == request.State }); {
	case at >= 0:
		state = s.States[at]
		s.config.States = s.config.States[at : at+1]
	case request.State != "":
		return fmt.Errorf("koder.toml had no state %q when the server started: give steps instead", request.State)
	default:
		// That a state is for other pages is no gap in the audit of this one.
		s.config.States = nil
		if len(request.Steps) == 0 {
			return nil
		}
	}
	if len(request.Steps) > 0 {
		state.Name, state.Steps = strings.TrimPrefix(state.Name+"-after-steps", "-"), slices.Concat(state.Steps, request.Steps)
	}
	s.States = []plan.State{state}
	return nil
}

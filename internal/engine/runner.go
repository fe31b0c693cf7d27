// Package engine is the run loop. It plans the cells of each page, has them judged, and gathers one report.
package engine

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/discover"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/login"
	"github.com/koder-dev/koder-audit/internal/engine/merge"
	"github.com/koder-dev/koder-audit/internal/engine/pace"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

// Runner holds what the pages of one run share: the renderer, the servers of local pages, and the logins.
type Runner struct {
	options   Options
	renderers *supervisor.Supervisor
	servers   localsite.Servers
	secrets   secret.Set
	logins    *login.Logins
	slots     *pace.Slots
	// inBrowser is set once the renderer has turned out to be one, whose pages wait for much.
	inBrowser atomic.Bool
	// run is the contract.Target.Run of every page. A login is not given it, since it must reach the server.
	run string
	// audited holds an auditedPage for each target that has findings.
	audited sync.Map
}

// desktop is where a page is loaded when its layout is not what is wanted.
var desktop, _ = matrix.ParseViewport("desktop-1280")

// New returns a Runner, which must be closed.
func New(options Options) *Runner {
	for _, allowance := range options.Audit.Allowed {
		if !slices.Contains(options.Access.Selectors, allowance.Selector) {
			options.Access.Selectors = append(options.Access.Selectors, allowance.Selector)
		}
	}
	options.Audit.Timeout, options.Audit.ViewportsChosen = options.Timeout, options.ViewportsChosen
	if options.Audit.Levels[snapshot.Rule] == audits.LevelOff && !options.Snapshots.Update {
		options.Snapshots.Folder = ""
	}
	r := &Runner{options: options, renderers: &supervisor.Supervisor{Command: options.Renderer, Settings: options.Settings, Timeout: options.Timeout}}
	r.logins = &login.Logins{Method: options.Login, Renderers: r.renderers, Access: options.Access, Cell: matrix.NewCell(desktop), Secrets: &r.secrets}
	r.secrets.Add(options.Secrets...)
	r.slots = pace.NewSlots(options.Jobs)
	if !options.Access.Fresh && !options.Attached {
		r.run = rand.Text()
	}
	return r
}

// Close ends the renderer and the servers of local pages.
func (r *Runner) Close() {
	r.renderers.Close()
	_ = r.servers.Close()
}

// Info starts the renderer, if it is not running, and says what it can do.
func (r *Runner) Info(ctx context.Context) (contract.Info, error) {
	renderer, err := r.renderers.Current(ctx)
	if err != nil {
		return contract.Info{}, err
	}
	r.inBrowser.Store(renderer.Info.Can(contract.Readiness))
	return renderer.Info, nil
}

// Each calls work for 0 to count-1, side by side. Each call may have one session open.
func (r *Runner) Each(ctx context.Context, count int, work func(int)) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if r.inBrowser.Load() && !r.options.ExactJobs {
		go r.slots.Adapt(ctx)
	}
	r.slots.Each(count, work)
}

// Audit always returns a report. When ctx ends early, it holds what had been judged and is marked incomplete.
// Progress, unless it is nil, is called as each page ends, from any goroutine.
func (r *Runner) Audit(ctx context.Context, pages []targets.Page, progress func()) *report.Report {
	all := &report.Report{Exemptions: loosenedRules(r.options.Audit)}
	for _, allowance := range r.options.Audit.Allowed {
		all.Exemptions = append(all.Exemptions, merge.Exemption(allowance, "", "[[audit.allow]]"))
	}
	if live := func(page targets.Page) bool { return !page.Recorded }; slices.ContainsFunc(pages, live) {
		if info, err := r.Info(ctx); err != nil {
			all.Incomplete, all.Failures = ctx.Err() != nil, []report.Failure{{Message: err.Error()}}
			pages = slices.DeleteFunc(slices.Clone(pages), live)
		} else if !info.Can(contract.OwnScreens) {
			for _, err := range plan.CheckCategories(r.options.Audit.Categories, info, r.options.Viewports) {
				all.Failures = append(all.Failures, report.Failure{Message: err.Error()})
			}
		}
	}

	parts := make([]report.Report, len(pages))
	r.Each(ctx, len(pages), func(i int) {
		parts[i] = r.auditPage(ctx, pages[i])
		if progress != nil {
			progress()
		}
	})
	for _, part := range parts {
		all.Append(part)
	}
	all.Skipped = report.WithoutRepeats(all.Skipped)
	if len(pages) > 0 && len(all.Targets) == 0 && len(all.Failures) == 0 && !all.Incomplete {
		all.Failures = []report.Failure{{Kind: report.NothingJudged, Message: "nothing was checked: see the skipped checks"}}
	}
	return all
}

func (r *Runner) auditPage(ctx context.Context, page targets.Page) report.Report {
	if ctx.Err() != nil {
		return report.Report{Incomplete: true}
	}
	where, access, err := r.prepare(ctx, page)
	defer where.Page.Release()
	audit := &pageAudit{options: &r.options, renderers: r.renderers, slots: r.slots, page: page, where: where, access: access, steps: map[string][]contract.Step{}}
	audit.selectors.selectors = r.options.Selectors
	errs := []error{err}
	if page.Recorded {
		errs = audit.replay(ctx)
	} else if err == nil {
		errs = audit.run(ctx)
		info, _ := r.Info(ctx)
		for _, reason := range r.logins.Unkept(where.Address, info) {
			audit.skip(report.InRun, reason)
		}
	}
	part := audit.finish(ctx, errs)
	r.options.applyLevels(&part)
	if page.Recorded {
		skipUnjudgedVariants(&part, r.options.Audit.VariantsOn())
	} else if len(part.Findings) > 0 {
		r.audited.Store(where.Target, audit.summary(part.Findings))
	}
	return part
}

// skipUnjudgedVariants lists the variants that were asked for, and that a replay would otherwise not mention. For a live
// page, chooseScreens does so.
func skipUnjudgedVariants(part *report.Report, variants []matrix.VariantName) {
	if len(part.Targets) == 0 || len(part.Failures) > 0 || part.Incomplete {
		return
	}
	for _, name := range variants {
		mentions := func(skip report.Skip) bool {
			return slices.ContainsFunc(skip.Cells, func(cell report.Cell) bool { return cell.Name == name })
		}
		if target := part.Targets[0]; len(target.Variants[name]) == 0 && !slices.ContainsFunc(part.Skipped, mentions) {
			reason := fmt.Sprintf("the variant %s was not checked, since no rule that is on judges it at these viewports", name)
			part.Skipped = append(part.Skipped, report.Skip{Target: target.Target, Kind: report.Skipped, Scope: report.InRun, Reason: reason})
		}
	}
}

// prepare serves a local page and logs in, and gives what the renderer is to open. The page must be released, even
// after an error.
func (r *Runner) prepare(ctx context.Context, page targets.Page) (location.Location, contract.Target, error) {
	where, err := r.locate(ctx, page)
	access := r.options.Access
	access.Location, access.Command, access.Run = where.Address, page.Command, r.run
	if r.options.Discover {
		access.Selectors = slices.Concat(access.Selectors, discover.Selectors)
	}
	if err == nil && !page.Recorded {
		if !page.Foreign {
			access.Credentials, err = r.logins.Credentials(ctx, where.Address)
		}
		access.Secrets = r.secrets.All()
	}
	if err == nil && page.IsStory() && !r.options.Attached {
		var info contract.Info
		info, err = r.Info(ctx)
		access.Steps = storySteps(info)
	}
	return where, access, err
}

func (r *Runner) locate(ctx context.Context, page targets.Page) (location.Location, error) {
	where := location.Location{Target: page.Name, Address: page.Location, Secrets: &r.secrets}
	if page.Recorded || r.options.Attached {
		return where, nil
	}
	if info, err := r.Info(ctx); err != nil || info.Can(contract.OwnTargets) {
		return where, err
	} else if len(page.Command) > 0 {
		return where, fmt.Errorf("the renderer %s runs no commands: add --renderer terminal", info.Name)
	}
	err := where.Serve(page, &r.servers, r.options.Root)
	return where, err
}

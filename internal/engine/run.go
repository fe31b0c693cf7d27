// Package engine takes pages through the matrix: it has a renderer measure each cell, has the rules judge it, and
// gathers one report.
package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// Runner holds one renderer, which it starts when first needed, and the logins made so far.
type Runner struct {
	Options
	renderers *supervisor
	servers   localsite.Servers
	secrets   *secrets
	// logins holds a func() (contract.Credentials, error) for each site.
	logins sync.Map
}

// New returns a Runner, which must be closed.
func New(options Options) *Runner {
	for _, allowance := range options.Audit.Allowed {
		options.Access.Selectors = append(options.Access.Selectors, allowance.Selector)
	}
	options.Audit.Timeout = options.Timeout
	return &Runner{
		Options: options, secrets: newSecrets(options.Secrets),
		renderers: &supervisor{command: options.Renderer, settings: options.Settings, timeout: options.Timeout},
	}
}

// Close ends the renderer and the servers of local pages.
func (r *Runner) Close() {
	r.renderers.close()
	_ = r.servers.Close()
}

// Info starts the renderer, if it is not running, and says what it can do.
func (r *Runner) Info(ctx context.Context) (contract.Info, error) {
	process, err := r.renderers.current(ctx)
	if err != nil {
		return contract.Info{}, err
	}
	return process.info, nil
}

// Audit always returns a report. When ctx ends early, it holds what had been judged and is marked incomplete.
func (r *Runner) Audit(ctx context.Context, pages []targets.Page) *report.Report {
	all := &report.Report{}
	for _, allowance := range r.Options.Audit.Allowed {
		all.Exemptions = append(all.Exemptions, exemptionFor(allowance, "", "[[audit.allow]]"))
	}
	if live := func(page targets.Page) bool { return !page.Recorded }; slices.ContainsFunc(pages, live) {
		if first, err := r.renderers.current(ctx); err != nil {
			all.Incomplete = ctx.Err() != nil
			all.Failures = []report.Failure{{Message: err.Error()}}
			pages = slices.DeleteFunc(slices.Clone(pages), live)
		} else if !first.info.Can(contract.OwnScreens) {
			all.Failures = r.unjudgedCategories(first.info, r.Rows)
		}
	}

	parts := make([]report.Report, len(pages))
	var workers errgroup.Group
	workers.SetLimit(r.Jobs)
	for i, page := range pages {
		workers.Go(func() error {
			parts[i] = r.auditPage(ctx, page, max(1, r.Jobs/len(pages)))
			if r.Progress != nil {
				r.Progress()
			}
			return nil
		})
	}
	_ = workers.Wait()
	for _, part := range parts {
		appendPart(all, part)
	}
	if len(pages) > 0 && len(all.Targets) == 0 && len(all.Failures) == 0 && !all.Incomplete {
		all.Failures = []report.Failure{{Message: "nothing was judged: see the skipped checks"}}
	}
	return all
}

func appendPart(all *report.Report, part report.Report) {
	all.Incomplete = all.Incomplete || part.Incomplete
	all.Targets = append(all.Targets, part.Targets...)
	all.Findings = append(all.Findings, part.Findings...)
	all.Exemptions = append(all.Exemptions, part.Exemptions...)
	all.Skipped = append(all.Skipped, part.Skipped...)
	all.Harmless = append(all.Harmless, part.Harmless...)
	all.Failures = append(all.Failures, part.Failures...)
}

// unjudgedCategories refuses to let a category that was asked for by name pass unseen.
func (r *Runner) unjudgedCategories(info contract.Info, rows []matrix.Viewport) (failures []report.Failure) {
	for _, category := range r.Options.Audit.Categories {
		applies := func(row matrix.Viewport) bool { return len(matrix.Plan(row, []matrix.Category{category})) > 0 }
		switch {
		case !slices.ContainsFunc(rows, applies):
			failures = append(failures, report.Failure{Message: fmt.Sprintf("category %s applies to none of the chosen viewports: add a phone to --viewport", category)})
		case !audits.Supports(info, category):
			failures = append(failures, report.Failure{Message: fmt.Sprintf("the renderer %s cannot measure category %s: leave it out of --category", info.Name, category)})
		}
	}
	return failures
}

// Package run takes targets through the matrix: it has a renderer measure each cell, has the rules judge it, and
// gathers one report.
package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/localsite"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/targets"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// Options describe one run.
type Options struct {
	Targets  []string
	Pages    []targets.Page
	Rows     []matrix.Viewport
	Audit    audits.Options
	Renderer plugins.Command
	Settings contract.Settings
	// Access is given to the renderer with each target's location filled in.
	Access contract.Target
	// Root is the folder that local pages are served from. It is guessed when empty.
	Root string
	// Jobs is how many sessions are open at once.
	Jobs int
	// Timeout bounds each target.
	Timeout time.Duration
	// Setup runs before every layout state, and States are those beside the default one.
	Setup  []contract.Step
	States []State
	// Discover adds a state for each menu, popover and disclosure that a page offers.
	Discover bool
	// Sweep, if set, searches these widths for faults of category A.
	Sweep *report.Widths
	Login Login
	// Secrets are kept out of reports, recordings and pictures.
	Secrets []string
	// Chrome adds chrome states to the phone rows, or replaces those with the same ID.
	Chrome []ChromeState
	// Pictures gives each finding one.
	Pictures bool
	// Record is the folder to write each page's trees to, if any.
	Record    string
	Snapshots Snapshots
	// Progress, if set, is called as each target ends, from any goroutine.
	Progress func()
}

// State is a named layout state.
type State struct {
	Name  string
	Steps []contract.Step
	// Rows limits it to the viewports with these IDs or of these devices.
	Rows []string
	// Applies says which pages have it. Nil means all.
	Applies func(targets.Page) bool
}

// ChromeState is a chrome state of the user's own.
type ChromeState struct {
	ID                  string
	Kind                matrix.ChromeKind
	Portrait, Landscape geometry.Insets
}

// Login is how a run gets past a site's login.
type Login struct {
	// For gives the credentials for an origin, such as "https://example.com". It may be nil.
	For func(origin string) contract.Credentials
	// Steps run once, on the page at URL, which may be a path from the targets' origin.
	URL   string
	Steps []contract.Step
}

// Snapshots says where golden geometry is kept.
type Snapshots struct {
	// Folder is empty when there is none.
	Folder    string
	Update    bool
	Tolerance float64
}

type runner struct {
	Options
	renderers *supervisor
	servers   localsite.Servers
}

// Run always returns a report. When ctx ends early, it holds what had been judged and is marked incomplete.
func Run(ctx context.Context, options Options) *report.Report {
	r := &runner{Options: options, renderers: &supervisor{command: options.Renderer, settings: options.Settings, timeout: options.Timeout}}
	defer r.servers.Close()
	defer r.renderers.close()
	all := &report.Report{}
	first, err := r.renderers.current(ctx)
	if err != nil {
		all.Incomplete = ctx.Err() != nil
		all.Failures = []report.Failure{{Message: err.Error()}}
		return all
	}
	all.Failures = r.unjudgedCategories(first.info)

	parts := make([]report.Report, len(r.Targets))
	var workers errgroup.Group
	workers.SetLimit(r.Jobs)
	for i, target := range r.Targets {
		workers.Go(func() error {
			parts[i] = r.auditTarget(ctx, target)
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
	if len(all.Targets) == 0 && len(all.Failures) == 0 && !all.Incomplete {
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
func (r *runner) unjudgedCategories(info contract.Info) (failures []report.Failure) {
	for _, category := range r.Audit.Categories {
		applies := func(row matrix.Viewport) bool { return len(matrix.Plan(row, []matrix.Category{category})) > 0 }
		switch {
		case !slices.ContainsFunc(r.Rows, applies):
			failures = append(failures, report.Failure{Message: fmt.Sprintf("category %s applies to none of the chosen viewports: add a phone to --viewport", category)})
		case !audits.Supports(info, category):
			failures = append(failures, report.Failure{Message: fmt.Sprintf("the renderer %s cannot measure category %s: leave it out of --category", info.Name, category)})
		}
	}
	return failures
}

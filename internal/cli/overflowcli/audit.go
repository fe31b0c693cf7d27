package overflowcli

import (
	"cmp"
	"context"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/shard"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// auditFlags are all that a command which audits takes.
type auditFlags struct {
	flags
	outputs  cli.Outputs
	baseline cli.BaselineFlags
	shard    string
	fix      bool
	watch    bool
}

func (f *auditFlags) declare(set *pflag.FlagSet) {
	f.flags.declare(set)
	set.BoolVar(&f.fix, "fix", false, "write the fixes that were tried into your own stylesheets and <style> blocks, and audit again")
	set.BoolVar(&f.watch, "watch", false, "keep running, and audit again the pages whose files change")
	f.outputs.Patches = true
	f.outputs.Declare(set)
	f.baseline.Declare(set)
	set.StringVar(&f.shard, "shard", "", "audit only this `part` of the pages, such as 2/8; see merge")
}

func audit(command *cobra.Command, f *auditFlags, args []string) (int, error) {
	if f.watch {
		return watchAudit(command, args)
	}
	s, err := f.settle(command.Flags(), args)
	if err != nil {
		return 0, err
	}
	if err := f.checkFix(command, s); err != nil {
		return 0, err
	}
	share, err := f.share(command.Flags())
	if err != nil {
		return 0, err
	}
	run, err := f.newRun(s, command.ErrOrStderr())
	if err != nil {
		return 0, err
	}
	run.share = share
	result := run.audit(command.Context())
	if f.fix {
		if run.replayed {
			return 0, errFixRecording
		}
		result = applyFixes(command.Context(), result, run.audit, run.stderr)
	}
	// After a failure, standard error is kept for its cause.
	if !run.replayed && result.ExitCode() != report.ExitTrouble {
		s.noteMissingSandbox(run.stderr)
	}
	return result.ExitCode(), f.outputs.Emit(result, command.OutOrStdout(), command.ErrOrStderr())
}

// auditRun is an audit whose flags have been checked. It can be run more than once.
type auditRun struct {
	settings
	share           *shard.Share
	accepted        *baseline.Baseline
	failOnUndecided bool
	stderr          io.Writer
	// replayed is set once a recording has been among the pages.
	replayed bool
}

// newRun checks the outputs and reads the baseline.
func (f *auditFlags) newRun(s settings, stderr io.Writer) (auditRun, error) {
	accepted, err := f.baseline.Open(tool, &f.outputs)
	f.outputs.Pictures = s.Pictures
	s.Pictures = f.outputs.WantsPictures()
	return auditRun{settings: s, accepted: accepted, failOnUndecided: f.failOnUndecided, stderr: stderr}, err
}

// audit finds the pages, audits them on each renderer, and takes out the known findings.
func (r *auditRun) audit(ctx context.Context) *report.Report {
	var runners []*engine.Runner
	for _, renderer := range r.renderers {
		runner := engine.New(r.runOn(renderer))
		defer runner.Close()
		runners = append(runners, runner)
	}
	return r.auditOn(ctx, runners)
}

// auditOn takes a runner for each renderer.
func (r *auditRun) auditOn(ctx context.Context, runners []*engine.Runner) *report.Report {
	meter := cli.NewProgress(r.stderr, tool)
	defer meter.Close()
	found := r.find(ctx, runners[0], runners[0], meter)
	pages, part := takeShare(r.share, found.Pages, &r.settings, r.accepted)
	r.replayed = slices.ContainsFunc(pages, isRecorded)
	found, result := r.addLateSitemaps(ctx, runners, found, r.judge(ctx, runners, pages, meter), meter)
	result.Shard = part
	r.complete(result, found)
	// What record reports is what a replay will.
	if r.Record == "" {
		diagnose(ctx, runners[0], result, meter)
	}
	if r.failOnUndecided {
		result.FailIfUndecided()
	}
	return result
}

func isRecorded(page targets.Page) bool { return page.Recorded }

// judge gives what the renderers find on some pages.
func (r *auditRun) judge(ctx context.Context, runners []*engine.Runner, pages []targets.Page, meter *cli.Progress) *report.Report {
	meter.Begin("auditing", len(pages)*len(runners))
	var views []report.View
	for i, runner := range runners {
		views = append(views, report.View{Renderer: r.renderers[i].Name, Report: runner.Audit(ctx, pages, meter.Advance)})
	}
	return report.Combine(views)
}

// complete adds what concerns the whole run, and takes out the known findings.
func (r *auditRun) complete(result *report.Report, found targets.Found) {
	result.Tool, result.Scope, result.Failures = tool, r.scope(), slices.Concat(found.Failures, result.Failures)
	if r.share == nil || r.share.Index == 1 {
		result.Skipped = slices.Concat(found.Skipped, leftOutOfWCAG(r.Audit), r.unrestored(found.Pages), result.Skipped)
	}
	r.accepted.Apply(result)
}

// unrestored lists the parts of the storage state that no page is given.
func (s *settings) unrestored(pages []targets.Page) (skipped []report.Skip) {
	origins := map[string]bool{}
	for _, page := range pages {
		if !page.Recorded && !page.Foreign {
			// A local page is served from a port that no saved origin has.
			origins[cmp.Or(targets.Origin(page.Location), "http://127.0.0.1:0")] = true
		}
	}
	for _, reason := range s.config.Login.Unrestored(slices.Collect(maps.Keys(origins))) {
		skipped = append(skipped, report.Skip{Kind: report.Skipped, Scope: report.InRun, Reason: s.config.Conceal(reason)})
	}
	return skipped
}

func diagnose(ctx context.Context, runner *engine.Runner, result *report.Report, meter *cli.Progress) {
	meter.Begin("trying fixes", len(result.Findings))
	runner.Diagnose(ctx, result, meter.Advance)
}

// runOn keeps the recordings and snapshots of several renderers apart.
func (s *settings) runOn(renderer plugins.Command) engine.Options {
	options := s.Options
	options.Renderer, options.Settings.Options = renderer, optionsFor(renderer.Name, s.Settings.Options)
	for _, folder := range []*string{&options.Record, &options.Snapshots.Folder} {
		if *folder != "" && len(s.renderers) > 1 {
			*folder = filepath.Join(*folder, renderer.Name)
		}
	}
	return options
}

func (s *settings) scope() report.Scope {
	scope := scopeOf(s.Audit)
	scope.InputEverywhere = s.ViewportsChosen && slices.Contains(s.Audit.CategoriesOn(), matrix.Input)
	for _, chrome := range s.Chrome {
		scope.Chrome = append(scope.Chrome, chrome.ID)
	}
	if s.Audit.Strict {
		scope.Extras = []string{"--strict"}
	}
	for _, renderer := range s.renderers {
		if len(s.renderers) > 1 || renderer.Name != defaultRenderer {
			scope.Extras = append(scope.Extras, "--renderer "+renderer.Name)
		}
	}
	return scope
}

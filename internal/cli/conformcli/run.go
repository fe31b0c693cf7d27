package conformcli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/conformance/conformreport"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/scenarios"
)

// runFlags are the flags of the commands that run scenarios.
type runFlags struct {
	connectFlags
	choiceFlags
	renderers, viewports              []string
	audit, compare, usersApps, strict bool
	outputs                           cli.Outputs
	// failures are those known before the run.
	failures []report.Failure
}

func (f *runFlags) declareRenderers(set *pflag.FlagSet) {
	set.StringArrayVar(&f.renderers, "renderer", nil, "a `renderer`: "+builtInNames()+", a plugin's name or path, or a ws:// address; repeatable")
}

func (f *runFlags) declareLibrary(set *pflag.FlagSet) {
	set.StringSliceVar(&f.patterns, "scenario", nil, "run only the scenarios whose names start with this `text`; repeatable")
	f.declareFiles(set)
	set.BoolVar(&f.strict, "strict", false, "let scenarios that are newer than a driver's libraryVersion fail the run too")
	set.StringVar(&f.shuffle, "shuffle", "", "a `seed` with which "+builtInNames()+" shuffle their ids and unsorted rows, to test the scenarios")
	set.BoolVar(&f.audit, "audit", false, "check each screen that a scenario reaches for layout bugs")
}

func (f *runFlags) declare(set *pflag.FlagSet) {
	set.SortFlags = false
	set.StringSliceVar(&f.viewports, "viewport", nil, "a viewport to audit at, by `name` (phone-360, terminal-80) or size; repeatable (default: all)")
	f.connectFlags.declare(set)
	f.outputs.DeclareFormat(set)
	set.Lookup("format").Usage = "a report's `format`, or FORMAT=FILE: text, json, junit, html; repeatable (default: text)"
}

func (f *runFlags) resolve() (renderers []conformance.Renderer, options conformance.Options, err error) {
	options.Audit, options.UsersApps, options.Strict, options.Compared = f.audit, f.usersApps, f.strict, f.compare
	if options.Timeout, err = f.parseTimeout(); err != nil {
		return nil, options, err
	} else if len(f.renderers) == 0 {
		return nil, options, fmt.Errorf("no renderer is named: add --renderer with %s, a plugin's name or path, or a ws:// address", builtInNames())
	} else if len(f.viewports) > 0 && !f.audit {
		return nil, options, errors.New("--viewport chooses the viewports of the geometry audit: add --audit")
	} else if f.shuffle != "" && !slices.ContainsFunc(f.renderers, isBuiltIn) {
		return nil, options, fmt.Errorf("--shuffle applies only to %s: name one of them", builtInNames())
	}
	for _, text := range f.viewports {
		viewport, err := matrix.ParseViewport(text)
		if err != nil {
			return nil, options, err
		} else if !slices.Contains(options.Viewports, viewport) {
			options.Viewports = append(options.Viewports, viewport)
		}
	}
	uses := map[string]int{}
	for _, name := range f.renderers {
		renderer, err := f.find(name)
		if err != nil {
			return nil, options, err
		}
		if uses[renderer.Name]++; uses[renderer.Name] > 1 {
			renderer.Name += fmt.Sprintf(" (%d)", uses[renderer.Name])
		}
		renderers = append(renderers, renderer)
	}
	return renderers, options, f.outputs.CheckAmong(conformreport.Formats)
}

func (f *runFlags) runChosen(command *cobra.Command) (int, error) {
	chosen, err := f.choose(command.ErrOrStderr())
	if err != nil {
		return 0, err
	}
	for _, scenario := range chosen {
		if at := slices.IndexFunc(scenario.Files, f.outputs.Overwrites); at >= 0 {
			return 0, fmt.Errorf("a report would replace %s: give it another file", scenario.Files[at])
		}
	}
	return f.run(command, chosen)
}

// run runs the scenarios, writes the reports, and returns the exit code.
func (f *runFlags) run(command *cobra.Command, chosen []scenarios.Scenario) (int, error) {
	renderers, options, err := f.resolve()
	if err != nil {
		return 0, err
	}
	ctx, stderr := command.Context(), command.ErrOrStderr()
	result := &conformreport.Report{Schema: conformreport.Schema, Tool: tool, Shuffle: f.shuffle, Failures: f.failures}
	var runners []*conformance.Runner
	for _, renderer := range renderers {
		runner, err := conformance.Open(ctx, renderer, options)
		if err != nil {
			result.Failures = append(result.Failures, report.Failure{Target: renderer.Name, Message: err.Error()})
			continue
		}
		defer runner.Close()
		runners, result.Renderers = append(runners, runner), append(result.Renderers, describe(runner))
	}
	if len(runners) > 0 {
		f.runAll(ctx, runners, chosen, result, cli.NewProgress(stderr, tool))
	}
	if result.Incomplete = ctx.Err() != nil; !result.Incomplete && len(result.Failures) == 0 {
		result.Failures = f.coverageFailures(result)
	}
	printed, err := f.outputs.WriteAll(command.OutOrStdout(), result.Write)
	for _, failure := range result.Failures {
		cli.Notify(stderr, tool, failure.Line())
	}
	if !printed {
		for _, line := range result.SummaryLines() {
			cli.Notify(stderr, tool, line)
		}
	}
	return result.ExitCode(), err
}

func (f *runFlags) runAll(ctx context.Context, runners []*conformance.Runner, chosen []scenarios.Scenario, result *conformreport.Report, meter *cli.Progress) {
	defer meter.Close()
	meter.Begin("running scenarios", len(chosen))
	for _, scenario := range chosen {
		row := conformreport.Row{Scenario: conformreport.Describe(scenario), Results: make([]conformance.Result, len(runners))}
		var running sync.WaitGroup
		for i, runner := range runners {
			running.Go(func() { row.Results[i] = runner.Run(ctx, scenario) })
		}
		running.Wait()
		if f.compare {
			row.Parity = new(conformance.Compare(row.Results))
		}
		result.Add(row)
		meter.Advance()
	}
}

func describe(runner *conformance.Runner) conformreport.Renderer {
	described := conformreport.Renderer{Name: runner.Name, Support: runner.Support, Drawing: conformance.Unverified}
	if runner.Draws && runner.Audit {
		described.Drawing = conformreport.Audited
	} else if runner.Draws {
		described.Drawing = conformreport.Checked
	}
	return described
}

// coverageFailures fails a run that checked nothing on a renderer, or audited no geometry although it was asked to.
func (f *runFlags) coverageFailures(result *conformreport.Report) (failures []report.Failure) {
	for _, each := range result.Renderers {
		if each.Summary.Skipped == len(result.Scenarios) {
			failures = append(failures, report.Failure{Target: each.Name, Message: "nothing was checked: every scenario was skipped"})
		}
	}
	if f.audit && !slices.ContainsFunc(result.Renderers, func(each conformreport.Renderer) bool { return each.Drawing != conformance.Unverified }) {
		failures = append(failures, report.Failure{Message: "no geometry was audited: that needs a plugin which is also a Surface"})
	}
	return failures
}

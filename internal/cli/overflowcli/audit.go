package overflowcli

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// auditFlags are all that a command which audits takes.
type auditFlags struct {
	flags
	outputs  cli.Outputs
	baseline cli.BaselineFlags
	shard    string
}

func (f *auditFlags) declare(set *pflag.FlagSet) {
	f.flags.declare(set)
	f.outputs.Declare(set)
	f.baseline.Declare(set)
	set.StringVar(&f.shard, "shard", "", "audit only this `part` of the pages, such as 2/8; see merge")
}

func audit(command *cobra.Command, f *auditFlags, args []string) (int, error) {
	s, err := f.settle(command.Flags(), args)
	if err != nil {
		return 0, err
	}
	share, err := f.share(command.Flags())
	if err != nil {
		return 0, err
	}
	accepted, err := f.baseline.Open(tool, &f.outputs)
	if err != nil {
		return 0, err
	}
	f.outputs.Pictures = s.Pictures
	s.Pictures = f.outputs.WantsPictures()
	runner := engine.New(s.runOn(s.renderers[0]))
	found := s.find(command.Context(), runner)
	pages, part := takeShare(share, found.Pages, &s, accepted)

	meter := cli.NewProgress(command.ErrOrStderr(), "auditing", len(pages)*len(s.renderers))
	var views []report.View
	for i, renderer := range s.renderers {
		if i > 0 {
			runner = engine.New(s.runOn(renderer))
		}
		views = append(views, report.View{Renderer: renderer.Name, Report: runner.Audit(command.Context(), pages, meter.Advance)})
		runner.Close()
	}
	meter.Clear()
	result := report.Combine(views)
	result.Tool, result.Failures = tool, append(found.Failures, result.Failures...)
	if share == nil || share.Index == 1 {
		result.Skipped = slices.Concat(found.Skipped, leftOutOfWCAG(s.Audit), result.Skipped)
	}
	result.Scope, result.Shard = s.scope(), part
	accepted.Apply(result)
	if f.failOnUndecided {
		result.FailIfUndecided()
	}
	return result.ExitCode(), f.outputs.Emit(result, command.OutOrStdout(), command.ErrOrStderr())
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

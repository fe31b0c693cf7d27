package overflowcli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/baseline"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/run"
)

// auditFlags are all that a command which audits takes.
type auditFlags struct {
	flags
	outputs  report.Outputs
	baseline baseline.Flags
	shard    string
}

func (f *auditFlags) declare(set *pflag.FlagSet) {
	f.flags.declare(set)
	f.outputs.Declare(set)
	f.baseline.Declare(set)
	set.StringVar(&f.shard, "shard", "", "audit only this `share` of the pages, such as 2/8; see merge")
}

func audit(command *cobra.Command, f *auditFlags, args []string) (int, error) {
	s, err := f.settle(command.Flags(), args)
	if err != nil {
		return 0, err
	}
	options := s.Options
	share, err := f.share(command.Flags())
	if err != nil {
		return 0, err
	}
	if err := f.outputs.Check(); err != nil {
		return 0, err
	}
	debt, err := f.baseline.Open(tool, &f.outputs)
	if err != nil {
		return 0, err
	}
	f.outputs.Pictures = options.Pictures
	options.Pictures = f.outputs.WantsPictures()
	runner := run.New(options)
	defer runner.Close()
	found := s.find(command.Context(), runner)
	pages, part := takeShare(share, found.Pages, options, debt)

	meter := newProgress(command.ErrOrStderr(), len(pages))
	runner.Progress = meter.advance
	result := runner.Audit(command.Context(), pages)
	meter.clear()
	result.Tool, result.Failures = tool, append(found.Failures, result.Failures...)
	if share == nil || share.Index == 1 {
		result.Skipped = append(found.Skipped, result.Skipped...)
	}
	result.Scope, result.Shard = scopeOf(options), part
	debt.Apply(result)
	return result.ExitCode(), f.outputs.Emit(result, command.OutOrStdout(), command.ErrOrStderr())
}

func scopeOf(options run.Options) (scope report.Scope) {
	for _, category := range options.Audit.Categories {
		scope.Categories = append(scope.Categories, string(category))
	}
	for _, chrome := range options.Chrome {
		scope.Chrome = append(scope.Chrome, chrome.ID)
	}
	if options.Audit.Strict {
		scope.Extras = []string{"--strict"}
	}
	return scope
}

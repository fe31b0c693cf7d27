package overflowcli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/run"
)

// auditFlags are all that a command which audits takes.
type auditFlags struct {
	flags
	outputs report.Outputs
}

func (f *auditFlags) declare(set *pflag.FlagSet) {
	f.flags.declare(set)
	f.outputs.Declare(set)
}

func audit(command *cobra.Command, f *auditFlags, args []string) (int, error) {
	options, names, err := f.settle(command.Flags(), args)
	if err != nil {
		return 0, err
	}
	if err := f.outputs.Check(); err != nil {
		return 0, err
	}
	options.Pictures = options.Pictures || f.outputs.WantsPictures()
	runner := run.New(options)
	defer runner.Close()
	pages, unfound := f.pages(command.Context(), runner, names)

	meter := newProgress(command.ErrOrStderr(), len(pages))
	runner.Progress = meter.advance
	result := runner.Audit(command.Context(), pages)
	meter.clear()
	result.Tool, result.Failures = tool, append(unfound, result.Failures...)
	return result.ExitCode(), f.outputs.Emit(result, command.OutOrStdout(), command.ErrOrStderr())
}

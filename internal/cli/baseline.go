package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

// BaselineFlags are those of a command that takes a baseline.
type BaselineFlags baseline.Options

// Declare adds the flags to a command.
func (f *BaselineFlags) Declare(set *pflag.FlagSet) {
	set.StringVar(&f.File, "baseline", "", "do not fail on the known findings in this `file`, unless they have grown worse")
	set.BoolVar(&f.Update, "update-baseline", false, "accept this run's findings into the baseline, and drop those that are fixed")
	set.StringVar(&f.AllowedBy, "allowed-by", "", "the ticket or spec, as a `reference`, that allows what --update-baseline adds")
}

// Open checks the outputs and reads the baseline, so that a mistake in either is reported before the run.
func (f *BaselineFlags) Open(tool string, outputs *Outputs) (*baseline.Baseline, error) {
	if err := outputs.Check(); err != nil {
		return nil, err
	}
	if f.File != "" && outputs.Overwrites(f.File) {
		return nil, fmt.Errorf("a report would overwrite the baseline %s: give it another file", f.File)
	}
	return baseline.Open(tool, baseline.Options(*f))
}

package overflowcli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

var errWatchRecording = errors.New("--watch needs pages that can change, and a recording is not one: give the page itself")

// checkWatch refuses what --watch cannot go with.
func (f *auditFlags) checkWatch(set *pflag.FlagSet, s settings) error {
	switch {
	case f.fix:
		return errors.New("--fix would write to the files that you are editing: drop --watch, or use --format patch=FILE to get the fixes of each audit")
	case set.Changed("shard"):
		return errors.New("--watch reports on the whole site, and --shard on a part: drop --shard, and choose pages with --include")
	case f.baseline.Update:
		return errors.New("--update-baseline would accept every new finding as you make it: run it once, without --watch")
	case f.updateSnapshots:
		return errors.New("--update-snapshots would accept every change as you make it: run it once, without --watch")
	case s.Attached:
		return errors.New(livePageVariable + " is set, and --watch cannot load a test's page again: unset it")
	case slices.ContainsFunc(s.names, targets.IsRecording):
		return errWatchRecording
	}
	return nil
}

// watchAudit audits until it is interrupted. When the settings change, it starts over with the new ones.
func watchAudit(command *cobra.Command, args []string) (int, error) {
	read := func() (*watchSession, error) {
		return newWatchSession(command.Flags(), args, command.OutOrStdout(), command.ErrOrStderr())
	}
	session, err := read()
	if err != nil {
		return 0, err
	}
	for {
		next, err := session.run(command.Context(), read)
		if session.close(); next == nil {
			return session.exitCode, err
		}
		session = next
	}
}

// copyCommandLine gives flags that hold only what was typed. koder.toml is read into such a copy, so that a later
// reading does not take the file's earlier values for typed ones.
func copyCommandLine(typed *pflag.FlagSet) (f *auditFlags, set *pflag.FlagSet, err error) {
	f, set = &auditFlags{}, pflag.NewFlagSet("audit", pflag.ContinueOnError)
	f.declare(set)
	typed.Visit(func(flag *pflag.Flag) {
		copied := set.Lookup(flag.Name)
		if list, isList := flag.Value.(pflag.SliceValue); isList {
			copied.Changed, err = true, errors.Join(err, copied.Value.(pflag.SliceValue).Replace(list.GetSlice()))
		} else if copied != nil {
			err = errors.Join(err, set.Set(flag.Name, flag.Value.String()))
		}
	})
	return f, set, err
}

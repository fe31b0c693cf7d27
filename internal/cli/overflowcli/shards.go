package overflowcli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/engine/shard"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/jsonreport"
	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

// share is nil when the run takes every page.
func (f *auditFlags) share(set *pflag.FlagSet) (*shard.Share, error) {
	if f.shard == "" && !set.Changed("shard") {
		return nil, nil
	}
	if f.baseline.Update {
		return nil, errors.New("one shard cannot update the baseline: give --update-baseline to merge")
	}
	share, err := shard.Parse(f.shard)
	return &share, err
}

func takeShare(share *shard.Share, pages []targets.Page, s *settings, accepted *baseline.Baseline) ([]targets.Page, *report.Shard) {
	if share == nil {
		return pages, nil
	}
	part := &report.Shard{Index: share.Index, Count: share.Count, Pages: []string{}, Settings: settingsDigest(s, accepted)}
	for _, page := range pages {
		part.Pages = append(part.Pages, page.Name)
	}
	return shard.Take(*share, pages), part
}

// settingsDigest leaves out what may differ from machine to machine, and the steps' values, which may hold secrets.
func settingsDigest(o *settings, accepted *baseline.Baseline) string {
	settings := []any{
		o.Viewports, o.Audit, o.Chrome, o.Discover, o.Sweep, o.Access.Offline, o.Access.AllowedOrigins, o.Pictures,
		o.Snapshots.Folder != "", o.Snapshots.Update, fmt.Sprint(o.Snapshots.Tolerance), o.scope(), len(o.Setup), len(o.Login.Steps), accepted.Content(),
	}
	for _, state := range o.States {
		settings = append(settings, state.Name, state.Viewports, len(state.Steps))
	}
	if build, known := debug.ReadBuildInfo(); known {
		settings = append(settings, build.Main.Version)
	}
	sum := sha256.Sum256(store.Line(settings))
	return fmt.Sprintf("%x", sum[:8])
}

func mergeCommand(code *int) *cobra.Command {
	outputs := cli.Outputs{Patches: true}
	var baselineFlags cli.BaselineFlags
	command := &cobra.Command{
		Use: "merge [flags] FILE...", Short: "Join the JSON reports of a run's shards into the report of the whole run",
		Example: "  " + tool + " merge shard-*.json --format text --format html=report.html",
		RunE: func(command *cobra.Command, files []string) error {
			accepted, err := baselineFlags.Open(tool, &outputs)
			if err != nil {
				return err
			}
			merged, err := mergeFiles(files)
			if err != nil {
				return err
			}
			accepted.Apply(merged)
			*code = merged.ExitCode()
			return outputs.Emit(merged, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	outputs.Declare(command.Flags())
	command.Flags().BoolVar(&outputs.Pictures, "pictures", false, "keep the shards' pictures in the JSON report")
	baselineFlags.Declare(command.Flags())
	return command
}

func mergeFiles(files []string) (*report.Report, error) {
	parts := make([]shard.Part, len(files))
	for i, name := range files {
		file, err := os.Open(name)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w; check the path", name, errors.Unwrap(err))
		}
		parts[i].File = name
		parts[i].Report, err = jsonreport.Read(file)
		_ = file.Close()
		if err != nil {
			return nil, fmt.Errorf("cannot merge %s: %w", name, err)
		}
	}
	return shard.Merge(parts)
}

package overflowcli

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/builtin"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/verify"
)

//go:embed samples
var samples embed.FS

// startTimeout is long because Firefox starts many times slower on a busy machine, and no flag sets it.
const startTimeout = 3 * time.Minute

func pluginsCommand(code *int) *cobra.Command {
	var configFile string
	var markdown bool
	command := &cobra.Command{
		Use: "plugins [NAME...]", Short: "List the renderers that are found, with their capabilities",
		RunE: func(command *cobra.Command, names []string) error {
			pins, err := config.ReadPins(configFile)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				names = builtIns.Names()
				names = append(names, namesOnPath(names)...)
			}
			if markdown {
				return writeSupportTable(command.Context(), command.OutOrStdout(), names)
			}
			for _, name := range names {
				listRenderer(command.Context(), command.OutOrStdout(), name, pins)
			}
			return command.Context().Err()
		},
	}
	command.PersistentFlags().StringVar(&configFile, "config", "", "read the pins from this `file` (default: koder.toml, if there is one)")
	command.Flags().BoolVar(&markdown, "markdown", false, "write a table of the rules that each can check")
	command.AddCommand(verifyCommand(code, &configFile))
	return command
}

func namesOnPath(taken []string) (names []string) {
	const prefix = "koder-renderer-"
	for _, folder := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if name, found := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), prefix); found && !slices.Contains(slices.Concat(taken, names), name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func describeRenderer(ctx context.Context, name string, pins config.Pins) (contract.Info, error) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	command, err := findRenderer(name, pins)
	if err != nil {
		return contract.Info{}, err
	}
	renderer, err := plugins.Launch(ctx, command)
	if err != nil {
		return contract.Info{}, err
	}
	defer renderer.Close()
	return renderer.Start(ctx, contract.Settings{})
}

func listRenderer(ctx context.Context, w io.Writer, name string, pins config.Pins) {
	info, err := describeRenderer(ctx, name, pins)
	detail := strings.Trim(fmt.Sprint(info.Capabilities), "[]")
	if err != nil {
		detail = "cannot start: " + err.Error()
	}
	fmt.Fprintf(w, "%s\n  %s\n", display.Plain(strings.TrimSpace(name+"  "+info.Version)), display.Plain(detail))
}

func verifyCommand(code *int, configFile *string) *cobra.Command {
	var optionTexts []string
	command := &cobra.Command{
		Use: "verify NAME|PATH [TARGET | -- COMMAND...]", Short: "Check that a renderer keeps the contract, and can do all that it claims",
		RunE: func(command *cobra.Command, args []string) error {
			options, dash := verify.Options{Settings: contract.Settings{Options: map[string]string{}}}, command.ArgsLenAtDash()
			switch {
			case dash == 1 && len(args) > 1:
				options.Target = contract.Target{Location: strings.Join(args[1:], " "), Command: args[1:]}
			case len(args) == 2:
				options.Target.Location = args[1]
			case len(args) != 1:
				return errors.New("verify takes a renderer's name or path, and at most one target")
			}
			pins, err := config.ReadPins(*configFile)
			if err != nil {
				return err
			}
			renderer, err := findRenderer(args[0], pins)
			if err != nil {
				return err
			}
			scratch, err := os.MkdirTemp("", "koder-verify-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(scratch)
			if len(args) == 1 && len(renderer.Args) > 0 {
				err = useOwnSample(&options, builtIns.Lookup(renderer.Name), scratch)
			}
			if err := errors.Join(err, addOptions(options.Settings.Options, optionTexts)); err != nil {
				return err
			}
			*code = printResults(command.OutOrStdout(), verify.Check(command.Context(), renderer, options))
			return command.Context().Err()
		},
	}
	command.Flags().StringArrayVar(&optionTexts, "renderer-option", nil, "an `option` for the renderer, as key=value; repeatable")
	return command
}

// useOwnSample gives a built-in renderer a target of its own kind.
func useOwnSample(options *verify.Options, renderer builtin.Renderer, scratch string) error {
	maps.Copy(options.Settings.Options, renderer.SampleOptions)
	if options.Target = renderer.Sample; renderer.Sample.Location != "" {
		options.Target.Location = filepath.Join(scratch, "samples", renderer.Sample.Location)
	}
	return os.CopyFS(scratch, samples)
}

func printResults(w io.Writer, results []verify.Result) (code int) {
	counts := map[string]int{}
	for _, result := range results {
		word, line := "ok", result.Check
		if result.Failed() {
			word, line, code = "FAILED", line+": "+result.Err.Error(), report.ExitFindings
		} else if result.Err != nil {
			word, line = "--", line+": "+result.Err.Error()
		}
		counts[word]++
		fmt.Fprintf(w, "%-7s %s\n", word, display.Plain(line))
	}
	fmt.Fprintf(w, "\n%d passed, %d failed, %d not checked\n", counts["ok"], counts["FAILED"], counts["--"])
	return code
}

// Package conformcli is the command koder-conformance.
package conformcli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/conformance/conformreport"
)

const tool = conformreport.Tool

// Command builds the command for cli.Run.
func Command(code *int) *cobra.Command {
	root := &cobra.Command{
		Use: tool, Short: "Check that renderers of ODS apps behave the same, and have no layout bugs",
		Long: `Checks that renderers of ODS apps behave the same, and have no layout bugs.

ODS is the app format of the open-source project One-does-simply: a JSON spec of
pages, forms, lists and data, which different renderers can display.

It runs one library of test scenarios on each renderer: ` + builtInNames() + `, a plugin's name or path, or ws://127.0.0.1:PORT.

Exit 0: all passed, or failed only in scenarios that are newer than the driver.
1: a scenario failed, or renderers differ. 2: bad usage, or something could not be checked.`,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("no command is given: use run, parity, audit, list, schema or serve, or see --help")
		},
	}
	root.AddCommand(runCommand(code), parityCommand(code), auditCommand(code), listCommand(), schemaCommand(), serveCommand())
	root.AddCommand(builtIns.Commands()...)
	return root
}

func runCommand(code *int) *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use: "run --renderer RENDERER [flags]", Short: "Run the scenarios on one renderer or several",
		Example: "  " + tool + " run --renderer ods-web --audit\n  " + tool + " run --renderer ws://127.0.0.1:7411 --scenario validate/\n  " +
			tool + " run --renderer ws://127.0.0.1:7411 --scenarios tests/scenarios",
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) > 0 && len(f.paths) > 0 {
				return fmt.Errorf("run takes no arguments: write --scenarios before %s too, or give it a folder", args[0])
			} else if len(args) > 0 {
				return fmt.Errorf("run takes no arguments: write --renderer %s, or --scenario %[1]s", args[0])
			}
			*code, err = f.runChosen(command)
			return err
		},
	}
	f.declareRenderers(command.Flags())
	f.declareLibrary(command.Flags())
	f.declare(command.Flags())
	return command
}

func parityCommand(code *int) *cobra.Command {
	f := runFlags{compare: true}
	command := &cobra.Command{
		Use: "parity RENDERER RENDERER... [flags]", Short: "Run the scenarios on several renderers, and say where each first differs",
		Example: "  " + tool + " parity ods-web ./my-renderer --format html=parity.html",
		RunE: func(command *cobra.Command, args []string) (err error) {
			if f.renderers = args; len(args) < 2 {
				return errors.New("parity needs two renderers or more, as in: parity ods-web ods-terminal")
			}
			*code, err = f.runChosen(command)
			return err
		},
	}
	f.declareLibrary(command.Flags())
	f.declare(command.Flags())
	return command
}

func auditCommand(code *int) *cobra.Command {
	f := runFlags{audit: true, usersApps: true}
	command := &cobra.Command{
		Use: "audit --renderer RENDERER [flags] APP.json...", Short: "Load your own apps, and audit each page and tab that their menus reach",
		RunE: func(command *cobra.Command, files []string) (err error) {
			if len(files) == 0 {
				return errors.New("audit has no app: give one or more spec files")
			} else if at := slices.IndexFunc(files, f.outputs.Overwrites); at >= 0 {
				return fmt.Errorf("a report would replace the app %s: give it another file", files[at])
			}
			apps, unread := readApps(files)
			f.failures = unread
			*code, err = f.run(command, apps)
			return err
		},
	}
	f.declareRenderers(command.Flags())
	f.declare(command.Flags())
	return command
}

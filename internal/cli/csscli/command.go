// Package csscli is the command line of koder-css-audit.
package csscli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
	"github.com/koder-dev/koder-audit/matrix"
)

const tool = report.CSSTool

// Main runs the command and returns its exit code. When the context ends, it writes the report so far.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	c := &cli{}
	root := c.rootCommand()
	// Cobra reads the process's own arguments when given nil.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); err != nil {
		_, _ = fmt.Fprintf(stderr, "%s: %s\n", tool, report.Plain(strings.Join(strings.Fields(err.Error()), " ")))
		return report.ExitTrouble
	}
	return c.exitCode
}

type cli struct {
	outputs  report.Outputs
	baseline baseline.Flags
	exitCode int
}

const pathsHelp = `
Each PATH is a CSS, HTML, Vue, Svelte or templ file, a folder (default .), or - for
standard input. Folders are searched without node_modules and what git ignores.
A comment /* allowed-by:<spec-ref> */ on a declaration's line exempts it.

Exit codes: 0 no errors; 1 errors found; 2 bad usage, or something could not be audited.`

func (c *cli) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           tool,
		Short:         "Find layout faults in stylesheets, without a browser",
		Example:       "  " + tool + " clamp-floor --viewport 360 src\n  " + tool + " static-vh --format json app.css",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a check, clamp-floor or static-vh; see " + tool + " --help")
		},
	}
	if build, known := debug.ReadBuildInfo(); known {
		root.Version = build.Main.Version
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	c.outputs.Declare(root.PersistentFlags())
	c.baseline.Declare(root.PersistentFlags())
	root.AddCommand(c.clampFloorCommand(), c.staticVHCommand())
	return root
}

var propertyName = regexp.MustCompile(`^-{0,2}[A-Za-z_][\w-]*$`)

func (c *cli) clampFloorCommand() *cobra.Command {
	var sizes, properties []string
	command := &cobra.Command{
		Use:   "clamp-floor [PATH...]",
		Short: "Report widths that are stuck on their clamp() floor",
		Long: "Reports each width or inline-size whose clamp() or max() floor is above its\n" +
			"viewport-relative preferred value, so that the shape has stopped scaling.\n" + pathsHelp,
		RunE: func(command *cobra.Command, paths []string) error {
			viewports, err := parseViewports(sizes)
			if err != nil {
				return err
			}
			if len(viewports) != 1 {
				return errors.New("clamp-floor takes one --viewport: give the narrowest that you support")
			}
			for i, property := range properties {
				if properties[i] = strings.TrimSpace(property); !propertyName.MatchString(properties[i]) {
					return fmt.Errorf("--property %q is not the name of a CSS property, such as height or font-size", property)
				}
			}
			r := &run{audit: cssaudit.NewClampFloor(viewports[0], properties...), category: "C", viewports: viewports}
			for _, property := range properties {
				r.report.Scope.Extras = append(r.report.Scope.Extras, "--property "+strings.ToLower(property))
			}
			return c.run(command, r, paths)
		},
	}
	command.Flags().StringSliceVar(&sizes, "viewport", []string{"360"}, "the `size` to judge at: a width (800 high), WxH, or a name such as phone-390")
	command.Flags().StringSliceVar(&properties, "property", nil, "judge this `property` too (repeatable)")
	return command
}

func (c *cli) staticVHCommand() *cobra.Command {
	var sizes []string
	for _, row := range matrix.Viewports() {
		if row.Device == matrix.Phone {
			sizes = append(sizes, row.ID)
		}
	}
	command := &cobra.Command{
		Use:   "static-vh [PATH...]",
		Short: "Report heights of 100vh, which run under a phone's URL bar",
		Long:  "Reports each height of 100vh that applies on a phone and that no dvh or svh overrides.\n" + pathsHelp,
		RunE: func(command *cobra.Command, paths []string) error {
			viewports, err := parseViewports(sizes)
			if err != nil {
				return err
			}
			return c.run(command, &run{audit: cssaudit.NewStaticVH(viewports...), category: "B", viewports: viewports}, paths)
		},
	}
	command.Flags().StringSliceVar(&sizes, "viewport", sizes, "a `size` to judge at: a width (800 high), WxH, or a name (repeatable)")
	return command
}

func (c *cli) run(command *cobra.Command, r *run, paths []string) error {
	if err := c.outputs.Check(); err != nil {
		return err
	}
	debt, err := c.baseline.Open(tool, &c.outputs)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	r.stdin, r.report.Tool, r.report.Scope.Categories = command.InOrStdin(), tool, []string{r.category}
	r.all(command.Context(), paths)
	debt.Apply(&r.report)
	c.exitCode = r.report.ExitCode()
	return c.outputs.Emit(&r.report, command.OutOrStdout(), command.ErrOrStderr())
}

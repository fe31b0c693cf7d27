// Package csscli is the command line of koder-css-audit.
package csscli

import (
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const tool = report.CSSTool

// flags are those that every check takes.
type flags struct {
	outputs  cli.Outputs
	baseline cli.BaselineFlags
	exitCode *int
}

const pathsHelp = `
Each PATH is a CSS, HTML, Vue, Svelte or templ file, a folder (default .), or - for
standard input. Folders are searched without node_modules and what git ignores.
A comment /* allowed-by:<spec-ref> */ on a declaration's line exempts it.

Exit codes: 0 no errors; 1 errors found; 2 bad usage, or something could not be audited.`

// Command builds the command for cli.Run.
func Command(exitCode *int) *cobra.Command {
	f := &flags{exitCode: exitCode}
	root := &cobra.Command{
		Use:     tool,
		Short:   "Find layout bugs in stylesheets, without a browser",
		Example: "  " + tool + " clamp-floor --viewport 360 src\n  " + tool + " static-vh --format json app.css",
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a check, clamp-floor or static-vh; see " + tool + " --help")
		},
	}
	if build, known := debug.ReadBuildInfo(); known {
		root.Version = build.Main.Version
	}
	f.outputs.Declare(root.PersistentFlags())
	f.baseline.Declare(root.PersistentFlags())
	root.AddCommand(f.clampFloorCommand(), f.staticVHCommand())
	return root
}

var propertyName = regexp.MustCompile(`^-{0,2}[A-Za-z_][\w-]*$`)

func (f *flags) clampFloorCommand() *cobra.Command {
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
			return f.run(command, r, paths)
		},
	}
	command.Flags().StringSliceVar(&sizes, "viewport", []string{"360"}, "the `size` to check at: a width (800 high), WxH, or a name such as phone-390")
	command.Flags().StringSliceVar(&properties, "property", nil, "check this `property` too (repeatable)")
	return command
}

func (f *flags) staticVHCommand() *cobra.Command {
	var sizes []string
	var failOnClasses bool
	for _, viewport := range matrix.Viewports() {
		if viewport.Device == matrix.Phone {
			sizes = append(sizes, viewport.ID)
		}
	}
	command := &cobra.Command{
		Use:   "static-vh [PATH...]",
		Short: "Report heights of 100vh, which run under a phone's URL bar",
		Long: "Reports each height of 100vh that applies on a phone and that no dvh or svh overrides.\n" +
			"Warns of Tailwind's classes for it, such as h-screen, in markup and in JSX and TSX files.\n" + pathsHelp,
		RunE: func(command *cobra.Command, paths []string) error {
			viewports, err := parseViewports(sizes)
			if err != nil {
				return err
			}
			r := &run{audit: cssaudit.NewStaticVH(viewports...), category: "B", viewports: viewports, failOnClasses: failOnClasses}
			return f.run(command, r, paths)
		},
	}
	command.Flags().StringSliceVar(&sizes, "viewport", sizes, "a `size` to check at: a width (800 high), WxH, or a name (repeatable)")
	command.Flags().BoolVar(&failOnClasses, "fail-on-classes", false, "make a class such as h-screen an error, not a warning")
	return command
}

func (f *flags) run(command *cobra.Command, r *run, paths []string) error {
	accepted, err := f.baseline.Open(tool, &f.outputs)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	r.stdin, r.report.Tool, r.report.Scope.Categories = command.InOrStdin(), tool, []string{r.category}
	r.all(command.Context(), paths)
	nameTeamsSpec(r.report.Findings, command.ErrOrStderr())
	accepted.Apply(&r.report)
	*f.exitCode = r.report.ExitCode()
	return f.outputs.Emit(&r.report, command.OutOrStdout(), command.ErrOrStderr())
}

// Package overflowcli is the command koder-overflow-audit.
package overflowcli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const tool = "koder-overflow-audit"

// Command builds it for cli.Run.
func Command(code *int) *cobra.Command {
	var f auditFlags
	command := &cobra.Command{
		Use:   tool + " [flags] TARGET...",
		Short: "Find what crosses the screen's edge, hides under the URL bar or keyboard, collides, or cannot be scrolled to",
		Long: `Audits each TARGET in a real browser at phone, tablet and desktop sizes. A TARGET is a URL, an HTML file, a site's
folder, a sitemap, a built Storybook, or recorded trees. Any flag can also be set under [audit] in koder.toml.

` + categoryList() + `

Exit 0: no errors. 1: errors found. 2: bad usage, or something could not be audited.`,
		Example: "  " + tool + " site/ --format html --output report.html\n  " + tool + " --viewport phone-360 --category A,E http://localhost:3000/",
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, targets []string) (err error) {
			*code, err = audit(command, &f, targets)
			return err
		},
	}
	f.declare(command.Flags())
	command.AddCommand(recordCommand(code), mergeCommand(code), pluginsCommand(code), rulesCommand(), explainCommand(), mcpCommand())
	command.AddCommand(builtIns.Commands()...)
	command.AddCommand(scaffoldCommands()...)
	return command
}

func recordCommand(code *int) *cobra.Command {
	var f auditFlags
	command := &cobra.Command{
		Use: "record [flags] --to DIR TARGET...", Short: "Write the measured trees, to be checked again with no browser",
		RunE: func(command *cobra.Command, targets []string) (err error) {
			if f.record == "" {
				return errors.New("record has no folder to write to: add --to DIR")
			}
			if f.watch {
				return errors.New("record writes the trees of one run: drop --watch")
			}
			if *code, err = audit(command, &f, targets); *code == report.ExitFindings {
				*code = report.ExitClean
			}
			return err
		},
	}
	command.Flags().StringVar(&f.record, "to", "", "the `folder` to write the trees to")
	f.declare(command.Flags())
	command.Flags().Lookup("fix").Hidden = true
	command.Flags().Lookup("watch").Hidden = true
	return command
}

func categoryList() string {
	list := "The categories of rules:"
	for _, category := range matrix.AllCategories() {
		list += fmt.Sprintf("\n  %s  %s", category, category.Name())
	}
	return list
}

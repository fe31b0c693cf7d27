package overflowcli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/matrix"
)

var categoryTitles = map[matrix.Category]string{
	matrix.Overflow: "A: viewport overflow", matrix.Overlap: "B: chrome overlap", matrix.Proportion: "C: decorative proportion",
	matrix.Collision: "D: decorative collision", matrix.Reach: "E: scroll and reachability", "": "About the measurement",
}

func rulesCommand() *cobra.Command {
	var markdown bool
	command := &cobra.Command{
		Use: "rules", Short: "List the rules", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if markdown {
				writeReference(command.OutOrStdout())
				return nil
			}
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, rule := range audits.Rules() {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", cmp.Or(rule.Category, "-"), rule.ID, rule.Severity, rule.Summary)
			}
			return table.Flush()
		},
	}
	command.Flags().BoolVar(&markdown, "markdown", false, "write the whole reference as Markdown")
	return command
}

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use: "explain RULE", Short: "Say what a rule finds, and how to fix it",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("explain takes one rule: `" + tool + " rules` lists them")
			}
			rule, found := audits.Lookup(args[0])
			if !found {
				return fmt.Errorf("unknown rule %q: `%s rules` lists them", args[0], tool)
			}
			fmt.Fprintf(command.OutOrStdout(), "%s (%s; %s)\n\n%s\n\n%s\n\nFix: %s.\n",
				rule.ID, rule.Severity, categoryTitles[rule.Category], rule.Summary, rule.Doc, rule.Hint)
			return nil
		},
	}
}

// writeReference writes docs/reference/rules.md.
func writeReference(w io.Writer) {
	fmt.Fprint(w, "# Rules\n\n<!-- Generated from audits/ by `make docs`. -->\n\n"+
		"An error fails the run; a warning marks what may be a design. [The manual](overflow-audit.md) says where each\n"+
		"category is judged and what is let pass.\n")
	heading := ""
	for _, rule := range audits.Rules() {
		if title := categoryTitles[rule.Category]; title != heading {
			heading = title
			fmt.Fprintf(w, "\n## %s\n", title)
		}
		fmt.Fprintf(w, "\n### %s\n\n**%s** (%s)\n\n%s\n\n```text\nfix: %s\n```\n", rule.ID, rule.Summary, rule.Severity, rule.Doc, rule.Hint)
	}
}

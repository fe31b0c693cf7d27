package overflowcli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/matrix"
)

func categoryTitle(rule audits.Rule) string {
	return cmp.Or(rule.Category.Title(), "about the page as a whole")
}

// defaults is such as "error, off by default, WCAG 2.5.8".
func defaults(rule audits.Rule) string {
	text := string(rule.Severity)
	if rule.Advisory {
		text += ", advisory"
	}
	if !(audits.Options{}).IsOn(rule) {
		text += ", off by default"
	}
	if rule.WCAG != "" {
		text += ", WCAG " + rule.WCAG
	}
	return text
}

// howToRaise is empty for a rule that fails a run by default.
func howToRaise(rule audits.Rule) string {
	switch {
	case !(audits.Options{}).IsOn(rule):
		return fmt.Sprintf("To turn it on, add --wcag, or --rule %s=error.\n\n", rule.ID)
	case rule.Advisory:
		return fmt.Sprintf("To make it fail the run, add --rule %s=error. --rule %s=error leaves it a warning.\n\n", rule.ID, rule.Category)
	case rule.Severity == audits.Warning:
		return fmt.Sprintf("To make it fail the run, add --rule %s=error.\n\n", rule.ID)
	}
	return ""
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
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", cmp.Or(rule.Category, "-"), rule.ID, defaults(rule), rule.Summary)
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
			id, err := config.ParseRule(args[0])
			if err != nil {
				return err
			}
			rule, found := audits.Lookup(id)
			if !found {
				return fmt.Errorf("%s is a category, and explain takes one rule: `%s rules` lists them", id, tool)
			}
			indent := strings.NewReplacer("\n", "\n  ").Replace
			fmt.Fprintf(command.OutOrStdout(), "%s: %s, %s\n\n%s\n\n%s\n\nFix: %s.\n\n%sThis fails:\n  %s\n\nThis passes:\n  %s\n",
				rule.ID, defaults(rule), categoryTitle(rule), rule.Summary, rule.Doc, rule.Hint, howToRaise(rule), indent(rule.Example.Failing), indent(rule.Example.Passing))
			return nil
		},
	}
}

// writeReference writes docs/reference/rules.md.
func writeReference(w io.Writer) {
	fmt.Fprint(w, "# Rules\n\n<!-- Generated from audits/ by `make docs`. -->\n\n"+
		"An error fails the run. If a finding might be intentional, it is a warning and does not fail the run.\n"+
		"[The command's reference](overflow-audit.md) says where each category is checked and what is ignored.\n\n"+
		"A test runs every example. Each HTML example follows `<!doctype html>` and, unless it has its own, the tag\n"+
		"`<meta name=\"viewport\" content=\"width=device-width\">`. A passing example has no finding of any rule.\n")
	heading := ""
	for _, rule := range audits.Rules() {
		if title := categoryTitle(rule); title != heading {
			heading = title
			fmt.Fprintf(w, "\n## %s%s\n", strings.ToUpper(title[:1]), title[1:])
		}
		language := "html"
		if !rule.AppliesOn(matrix.Desktop) {
			language = "sh"
		}
		fmt.Fprintf(w, "\n### %s\n\n**%s** (%s)\n\n%s\n\n```text\nfix: %s\n```\n", rule.ID, rule.Summary, defaults(rule), rule.Doc, rule.Hint)
		fmt.Fprintf(w, "\nThis fails:\n\n```%s\n%s\n```\n\nThis passes:\n\n```%[1]s\n%[3]s\n```\n", language, rule.Example.Failing, rule.Example.Passing)
	}
}

package conformcli

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance/conformreport"
	"github.com/koder-dev/koder-audit/internal/conformance/scenariofile"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/scenarios"
)

func listCommand() *cobra.Command {
	var f choiceFlags
	var formatName, spec string
	command := &cobra.Command{
		Use: "list", Short: "Show the scenarios by capability", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if spec != "" {
				f.patterns = []string{spec}
			}
			chosen, err := f.choose(command.ErrOrStderr())
			switch parsed, _ := format.Parse(formatName); {
			case err != nil:
				return err
			case spec != "":
				return printSpec(command.OutOrStdout(), spec, chosen)
			case parsed == format.Text:
				return listByTag(command.OutOrStdout(), chosen)
			case parsed == format.JSON:
				return listAsJSON(command.OutOrStdout(), chosen)
			}
			return fmt.Errorf("unknown format %q: use text or json", formatName)
		},
	}
	command.Flags().StringVar(&formatName, "format", "text", "the list's `format`: text or json")
	command.Flags().StringVar(&spec, "spec", "", "print the app of the scenario with this `name`")
	f.declareFiles(command.Flags())
	return command
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use: "schema", Short: "Print the JSON Schema of a scenario file", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := command.OutOrStdout().Write(scenariofile.Schema)
			return err
		},
	}
}

func printSpec(w io.Writer, name string, chosen []scenarios.Scenario) error {
	at := slices.IndexFunc(chosen, func(scenario scenarios.Scenario) bool { return strings.EqualFold(scenario.Name, name) })
	if len(chosen) > 1 && at < 0 {
		return fmt.Errorf("%d scenarios start with %q: give one whole name, such as %s", len(chosen), name, chosen[0].Name)
	}
	_, err := w.Write(chosen[max(at, 0)].Spec())
	return err
}

// neededTags puts a user's own tags after ours.
func neededTags(all []scenarios.Scenario) []contract.Tag {
	tags, needed := contract.AllTags(), map[contract.Tag]bool{}
	for _, scenario := range all {
		for _, tag := range scenario.Capabilities {
			if needed[tag] = true; !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	return slices.DeleteFunc(tags, func(tag contract.Tag) bool { return !needed[tag] })
}

// listByTag shows a scenario under each tag that it needs, and under core if it needs no other.
func listByTag(w io.Writer, all []scenarios.Scenario) error {
	var text bytes.Buffer
	for _, tag := range neededTags(all) {
		fmt.Fprintln(&text, tag)
		for _, scenario := range all {
			others := slices.DeleteFunc(slices.Clone(scenario.Capabilities), func(other contract.Tag) bool { return other == tag || other == contract.TagCore })
			switch {
			case !slices.Contains(scenario.Capabilities, tag):
			case len(others) == 0:
				fmt.Fprintf(&text, "  %s\n", display.Line(scenario.Name))
			case tag != contract.TagCore:
				fmt.Fprintf(&text, "  %s  (with %s)\n", display.Line(scenario.Name), strings.Trim(fmt.Sprint(others), "[]"))
			}
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "%d scenarios\n", len(all))
	_, err := text.WriteTo(w)
	return err
}

func listAsJSON(w io.Writer, all []scenarios.Scenario) error {
	type entry struct {
		conformreport.Scenario
		RequiresSpecVersion string `json:"requiresSpecVersion"`
	}
	list := struct {
		Schema    int     `json:"schema"`
		Scenarios []entry `json:"scenarios"`
	}{Schema: conformreport.Schema}
	for _, scenario := range all {
		list.Scenarios = append(list.Scenarios, entry{conformreport.Describe(scenario), scenario.RequiresSpecVersion})
	}
	return conformreport.WriteJSON(w, list)
}

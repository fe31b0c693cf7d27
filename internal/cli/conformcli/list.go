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
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/scenarios"
)

// choose keeps the scenarios whose names start with one of the patterns, or all if there is none.
func choose(patterns []string) ([]scenarios.Scenario, error) {
	all := scenarios.All()
	fits := func(pattern string, scenario scenarios.Scenario) bool {
		return strings.HasPrefix(scenario.Name, strings.ToLower(strings.TrimSpace(pattern)))
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(all, func(scenario scenarios.Scenario) bool { return fits(pattern, scenario) }) {
			return nil, fmt.Errorf("no scenario's name starts with %q: see %s list", pattern, tool)
		}
	}
	return slices.DeleteFunc(all, func(scenario scenarios.Scenario) bool {
		return len(patterns) > 0 && !slices.ContainsFunc(patterns, func(pattern string) bool { return fits(pattern, scenario) })
	}), nil
}

func listCommand() *cobra.Command {
	var formatName, spec string
	command := &cobra.Command{
		Use: "list", Short: "Show the scenarios by capability", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			switch parsed, _ := format.Parse(formatName); {
			case spec != "":
				return printSpec(command.OutOrStdout(), spec)
			case parsed == format.Text:
				return listByTag(command.OutOrStdout())
			case parsed == format.JSON:
				return listAsJSON(command.OutOrStdout())
			}
			return fmt.Errorf("unknown format %q: use text or json", formatName)
		},
	}
	command.Flags().StringVar(&formatName, "format", "text", "the list's `format`: text or json")
	command.Flags().StringVar(&spec, "spec", "", "print the app of the scenario with this `name`")
	return command
}

func printSpec(w io.Writer, name string) error {
	chosen, err := choose([]string{name})
	if err != nil {
		return err
	} else if len(chosen) > 1 && chosen[0].Name != name {
		return fmt.Errorf("%d scenarios start with %q: give one whole name, such as %s", len(chosen), name, chosen[0].Name)
	}
	_, err = w.Write(chosen[0].Spec())
	return err
}

// listByTag shows a scenario under each tag that it needs, and under core if it needs no other.
func listByTag(w io.Writer) error {
	var text bytes.Buffer
	all := scenarios.All()
	for _, tag := range contract.Tags() {
		fmt.Fprintln(&text, tag)
		for _, scenario := range all {
			others := slices.DeleteFunc(slices.Clone(scenario.Capabilities), func(other contract.Tag) bool { return other == tag || other == contract.TagCore })
			switch {
			case !slices.Contains(scenario.Capabilities, tag):
			case len(others) == 0:
				fmt.Fprintf(&text, "  %s\n", scenario.Name)
			case tag != contract.TagCore:
				fmt.Fprintf(&text, "  %s  (with %s)\n", scenario.Name, strings.Trim(fmt.Sprint(others), "[]"))
			}
		}
		fmt.Fprintln(&text)
	}
	fmt.Fprintf(&text, "%d scenarios\n", len(all))
	_, err := text.WriteTo(w)
	return err
}

func listAsJSON(w io.Writer) error {
	type entry struct {
		Name                string         `json:"name"`
		Capabilities        []contract.Tag `json:"capabilities"`
		RequiresSpecVersion string         `json:"requiresSpecVersion"`
	}
	list := struct {
		Schema    int     `json:"schema"`
		Scenarios []entry `json:"scenarios"`
	}{Schema: conformreport.Schema}
	for _, scenario := range scenarios.All() {
		list.Scenarios = append(list.Scenarios, entry{scenario.Name, scenario.Capabilities, scenario.RequiresSpecVersion})
	}
	return conformreport.WriteJSON(w, list)
}

package overflowcli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// chromeNeeds are what a rule's cells need, beside what the rule itself does.
var chromeNeeds = map[string][]contract.Capability{
	"control-under-chrome": {contract.URLBarState, contract.SystemInsetStates, contract.KeyboardState},
}

// writeSupportTable writes docs/reference/renderer-table.md.
func writeSupportTable(ctx context.Context, w io.Writer, names []string) error {
	infos := make([]contract.Info, len(names))
	for i, name := range names {
		var err error
		if infos[i], err = describeRenderer(ctx, name, nil); err != nil {
			return err
		}
	}
	row := func(heading string, cell func(name string, info contract.Info) string) {
		for i, name := range names {
			heading += " | " + cell(name, infos[i])
		}
		fmt.Fprintf(w, "| %s |\n", heading)
	}
	fmt.Fprint(w, "# Renderers by rule\n\n<!-- Generated from the declared capabilities by `make docs`. -->\n\n"+
		"A rule that is skipped or undecided is listed so in each report. An empty cell is a rule for another kind of screen.\n\n")
	row("rule", func(name string, _ contract.Info) string { return name })
	row("---", func(string, contract.Info) string { return "---" })
	for _, rule := range audits.Rules() {
		if rule.Category != "" {
			row(fmt.Sprintf("%s `%s`", rule.Category, rule.ID), func(name string, info contract.Info) string { return support(rule, name, info) })
		}
	}
	for _, state := range []contract.Capability{contract.URLBarState, contract.SystemInsetStates, contract.KeyboardState, contract.TextScale, contract.Sampling, contract.RealInput} {
		row("with "+string(state), func(_ string, info contract.Info) string {
			return map[bool]string{true: "yes", false: "no"}[info.Can(state)]
		})
	}
	row("run against", func(name string, _ contract.Info) string {
		return cmp.Or(builtIns.Lookup(name).RunAgainst, "not known")
	})
	return nil
}

func support(rule audits.Rule, name string, info contract.Info) string {
	device := matrix.Phone
	if builtIns.Lookup(name).Terminal {
		device = matrix.Terminal
	}
	switch gap, states := rule.GapOn(info), chromeNeeds[rule.ID]; {
	case !rule.AppliesOn(device):
		return ""
	case gap != nil && !gap.Skipped:
		return "undecided"
	case gap != nil || states != nil && !slices.ContainsFunc(states, info.Can):
		return "skipped"
	}
	return "checked"
}

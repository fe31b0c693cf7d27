package htmlreport

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// linkKnown gives known findings the ids that they had as problems, so that a link still works once a baseline has them.
func linkKnown(r *report.Report, entries []display.Entry) {
	if r.Baseline == nil {
		return
	}
	type key struct{ target, rule, selector, message string }
	keyOf := func(f report.Finding) key { return key{f.Target, f.Rule, f.Element.Selector, f.Message} }
	taken, entryOf := map[string]bool{}, map[key]*display.Entry{}
	for i, e := range entries {
		for _, id := range append([]string{e.ID}, e.Aliases...) {
			taken[id] = true
		}
		for _, f := range e.Findings {
			if e.Kind == display.KindKnown {
				entryOf[keyOf(f)] = &entries[i]
			}
		}
	}
	known := report.Report{Tool: r.Tool}
	for _, each := range r.Baseline.Known {
		known.Findings = append(known.Findings, each.Finding)
	}
	for _, problem := range known.Problems() {
		ids := slices.DeleteFunc(append([]string{problem.ID}, problem.Aliases...), func(id string) bool { return taken[id] })
		if e := entryOf[keyOf(known.Findings[problem.Lead])]; e != nil && len(ids) > 0 {
			if e.ID == "" {
				e.ID, ids = ids[0], ids[1:]
			}
			e.Aliases = append(e.Aliases, ids...)
		}
	}
}

package mcpserver

import (
	"fmt"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// maxRemembered bounds the memory that pictures take.
const maxRemembered = 20

// history holds the problems that are open on each of the targets audited last.
type history struct {
	mutex sync.Mutex
	// records has the newest first.
	records []record
}

type record struct {
	// key is the target and its steps, since the states that different steps reach have the same name.
	key      string
	problems []display.Entry
}

// changes is what has become of the problems that a target had before.
type changes struct {
	gone, unchecked []display.Entry
	// added holds the ids of the problems that it did not have.
	added []string
}

func (h *history) add(request Request, result *report.Report) (c changes) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	key, problems := fmt.Sprintf("%q %q %#v", request.Target, request.State, request.Steps), display.Problems(result)
	if request.Steps == nil {
		key = fmt.Sprintf("%q", request.Target)
	}
	if at := slices.IndexFunc(h.records, func(r record) bool { return r.key == key }); at >= 0 {
		c = compare(h.records[at].problems, problems, result)
		h.records = slices.Delete(h.records, at, at+1)
	}
	h.records = slices.Insert(h.records[:min(len(h.records), maxRemembered-1)], 0, record{key, slices.Concat(problems, c.unchecked)})
	return c
}

func (h *history) find(id string) (display.Entry, bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, r := range h.records {
		if at := slices.IndexFunc(r.problems, func(p display.Entry) bool { return answersTo(p, id) }); at >= 0 {
			return r.problems[at], true
		}
	}
	return display.Entry{}, false
}

func answersTo(problem display.Entry, id string) bool {
	return problem.ID == id || slices.Contains(problem.Aliases, id)
}

func compare(before, now []display.Entry, result *report.Report) (c changes) {
	// A page that has just lost its stylesheet or its data has lost its faults too.
	broken := false
	for _, p := range now {
		if !slices.ContainsFunc(before, func(old display.Entry) bool { return isSameProblem(old, p) }) {
			c.added, broken = append(c.added, p.ID), broken || isLoadFault(p.First())
		}
	}
	for _, old := range before {
		switch {
		case slices.ContainsFunc(now, func(p display.Entry) bool { return isSameProblem(old, p) }):
		case broken || slices.ContainsFunc(old.Findings, func(f report.Finding) bool { return !wasChecked(f, result) }):
			c.unchecked = append(c.unchecked, old)
		default:
			c.gone = append(c.gone, old)
		}
	}
	return c
}

func isSameProblem(old, now display.Entry) bool {
	return answersTo(now, old.ID) || slices.ContainsFunc(old.Findings, func(a report.Finding) bool {
		return slices.ContainsFunc(now.Findings, func(b report.Finding) bool { return isSameFinding(a, b) })
	})
}

func isSameFinding(a, b report.Finding) bool {
	return a.Target == b.Target && a.Rule == b.Rule && a.Element.Selector == b.Element.Selector && (a.Element.Selector != "" || a.Message == b.Message)
}

// wasChecked reports whether an audit would have reported a finding, had it still been there.
func wasChecked(f report.Finding, result *report.Report) bool {
	at := slices.IndexFunc(result.Targets, func(target report.Target) bool { return target.Target == f.Target })
	if at < 0 || hasFailed(result) || !result.Scope.Checks(f.Rule, f.Category) || isExcused(f, result) {
		return false
	}
	target := result.Targets[at]
	return !slices.ContainsFunc(f.Cells, func(cell report.Cell) bool {
		skipped := slices.ContainsFunc(result.Skipped, func(skip report.Skip) bool {
			return skip.Target == f.Target && skip.Covers(f.Rule, f.Category, cell.ID())
		})
		// The widths of a breakpoint gap are wherever media queries meet, so no audit lists them once it is fixed.
		return skipped || !slices.Contains(target.States, cell.State) || f.Rule != "breakpoint-gap" && !target.Has(cell.Viewport, cell.Name)
	})
}

// isLoadFault reports whether a finding is about a failed request, a script's error or a redirect.
func isLoadFault(f report.Finding) bool { return f.Category == "" }

// isExcused reports whether an exemption or the baseline may have taken a finding out of the report.
func isExcused(f report.Finding, result *report.Report) bool {
	if result.Baseline != nil && slices.ContainsFunc(result.Baseline.Known, func(known report.Known) bool { return isSameFinding(f, known.Finding) }) {
		return true
	}
	return slices.ContainsFunc(result.Exemptions, func(e report.Exemption) bool {
		return e.Target == f.Target && e.Rule == f.Rule && (e.Element.Selector == f.Element.Selector || e.Element.Build() == f.Element.Build())
	})
}

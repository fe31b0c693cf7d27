package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// Tally counts the entries of one kind, and the pages that they are on.
type Tally struct {
	Entries int
	Pages   map[string]bool
	shared  bool
}

// TallyOf counts those of one kind.
func TallyOf(entries []Entry, k Kind) Tally {
	t := Tally{Pages: map[string]bool{}}
	for _, e := range entries {
		if e.Kind == k {
			t.Entries++
			t.shared = t.shared || len(e.Pages) > 1
			for _, page := range e.Pages {
				t.Pages[page.Target] = true
			}
			for _, target := range e.First().BlockedTargets() {
				t.Pages[target] = true
			}
		}
	}
	return t
}

// phrase is such as "2 checks skipped", and names the pages when the entries alone would understate them.
func (t Tally) phrase(noun, suffix string) string {
	if t.shared {
		suffix += " (on " + Count(len(t.Pages), "page") + ")"
	}
	return Count(t.Entries, noun) + suffix
}

// problems is such as "2 problems (9 errors on 3 pages)". It leaves out what the first number has said.
func (t Tally) problems(errors int) string {
	text := Count(t.Entries, "problem")
	switch {
	case t.shared:
		return text + " (" + Count(errors, "error") + " on " + Count(len(t.Pages), "page") + ")"
	case errors > t.Entries:
		return text + " (" + Count(errors, "error") + ")"
	}
	return text
}

// Interrupted is what a report says of a run that did not end.
const Interrupted = "incomplete: the run was interrupted"

// SummaryLine is the last line of the text report.
func SummaryLine(r *report.Report, entries []Entry) string {
	s := r.Summary()
	text := fmt.Sprintf("%s, %s in %s",
		TallyOf(entries, KindError).problems(s.Errors), TallyOf(entries, KindWarning).phrase("warning", ""), Count(s.Targets, "target"))
	if s.Cells > 0 {
		text += " (" + Count(s.Cells, "layout") + " checked)"
	}
	for _, part := range []struct {
		kind         Kind
		noun, suffix string
	}{
		{KindKnown, "known finding", ""}, {KindFixed, "finding", " fixed"}, {KindExempt, "exemption", ""},
		{KindSkipped, "check", " skipped"}, {KindUndecided, "check", " undecided"}, {KindFailed, "failure", ""},
	} {
		if t := TallyOf(entries, part.kind); t.Entries > 0 {
			text += "; " + t.phrase(part.noun, part.suffix)
		}
	}
	if r.Incomplete {
		text += "; " + Interrupted
	}
	return text
}

// Notes say how the run was set up, where that changes what its counts mean.
func Notes(r *report.Report) (notes []string) {
	if r.Shard != nil {
		notes = append(notes, fmt.Sprintf("shard %d of %d: part of the run's %s", r.Shard.Index, r.Shard.Count, Count(len(r.Shard.Pages), "page")))
	}
	var ranges []report.Widths
	swept, layouts := 0, 0
	for _, target := range r.Targets {
		if sweep := target.Sweep; sweep != nil {
			swept, layouts = swept+1, layouts+sweep.Layouts
			if !slices.Contains(ranges, sweep.Widths) {
				ranges = append(ranges, sweep.Widths)
			}
		}
	}
	if swept > 0 {
		widths := strings.TrimSuffix(DescribeWidths(ranges), " wide")
		notes = append(notes, fmt.Sprintf("swept %s on %s, in %s", widths, Count(swept, "page"), Count(layouts, "layout")))
	}
	if variants := Variants(r); len(variants) > 0 {
		notes = append(notes, "variants checked: "+strings.Join(variants, ", "))
	}
	if r.Scope.WCAG {
		notes = append(notes, "this run tests only parts of five success criteria, so it cannot show that a page meets WCAG")
	}
	if r.Baseline != nil {
		notes = append(notes, baselineNote(r))
		if pages := r.Baseline.NewErrors; len(pages) > 0 {
			notes = append(notes, newErrorsNote(pages))
		}
	}
	return notes
}

// Variants lists the named variants in which some page was judged.
func Variants(r *report.Report) (names []string) {
	for _, name := range matrix.VariantNames() {
		if slices.ContainsFunc(r.Targets, func(target report.Target) bool { return len(target.Variants[name]) > 0 }) {
			names = append(names, string(name))
		}
	}
	return names
}

func newErrorsNote(pages []report.PageError) string {
	note := fmt.Sprintf("known findings are missing from %s, and do not count as fixed, since it has a new error (%s)", pages[0].Target, pages[0].Error)
	if len(pages) > 1 {
		note += "; the same goes for " + Count(len(pages)-1, "other page")
	}
	return note + "; if the error is harmless, delete those entries by hand"
}

func baselineNote(r *report.Report) string {
	b := r.Baseline
	note, unseen := "compared with the baseline "+b.File, b.Entries-len(b.Known)
	if b.Updated {
		note = "updated the baseline " + b.File
	} else {
		unseen -= len(b.Fixed)
	}
	for _, finding := range r.Findings {
		if finding.Worse != "" {
			unseen--
		}
	}
	if unseen > 0 {
		note += fmt.Sprintf("; this run could not check %d of its %s", unseen, Count(b.Entries, "finding"))
	}
	return note
}

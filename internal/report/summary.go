package report

import (
	"fmt"
	"slices"
	"strings"
)

// Summary counts what a report holds. What several pages share counts once for each.
type Summary struct {
	Targets    int `json:"targets"`
	Cells      int `json:"cells"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Exemptions int `json:"exemptions"`
	Skipped    int `json:"skipped"`
	Undecided  int `json:"undecided"`
	Failures   int `json:"failures"`
	Known      int `json:"known,omitempty"`
	Fixed      int `json:"fixed,omitempty"`
}

// Summary counts the report's lists.
func (r *Report) Summary() Summary {
	summary := Summary{Targets: len(r.Targets), Exemptions: len(r.Exemptions), Failures: len(r.Failures)}
	if r.Baseline != nil {
		summary.Known, summary.Fixed = len(r.Baseline.Known), len(r.Baseline.Fixed)
	}
	for _, target := range r.Targets {
		summary.Cells += target.Cells
	}
	for _, finding := range r.Findings {
		if finding.Severity == Error {
			summary.Errors++
		} else {
			summary.Warnings++
		}
	}
	for _, skip := range r.Skipped {
		if skip.Kind == Undecided {
			summary.Undecided++
		} else {
			summary.Skipped++
		}
	}
	return summary
}

// tally counts the entries of one kind, and the pages that they are on.
type tally struct {
	entries int
	pages   map[string]bool
	shared  bool
}

func tallyOf(entries []entry, k kind) tally {
	t := tally{pages: map[string]bool{}}
	for _, e := range entries {
		if e.kind == k {
			t.entries++
			t.shared = t.shared || len(e.pages) > 1
			for _, page := range e.pages {
				t.pages[page.Target] = true
			}
		}
	}
	return t
}

// phrase is such as "2 checks skipped", and names the pages when the entries alone would understate them.
func (t tally) phrase(noun, suffix string) string {
	if t.shared {
		suffix += " (on " + count(len(t.pages), "page") + ")"
	}
	return count(t.entries, noun) + suffix
}

const interrupted = "incomplete: the run was interrupted"

func (r *Report) summaryLine(entries []entry) string {
	s := r.Summary()
	text := fmt.Sprintf("%s, %s in %s",
		tallyOf(entries, kindError).phrase("error", ""), tallyOf(entries, kindWarning).phrase("warning", ""), count(s.Targets, "target"))
	if s.Cells > 0 {
		text += " (" + count(s.Cells, "cell") + ")"
	}
	for _, part := range []struct {
		kind         kind
		noun, suffix string
	}{
		{kindKnown, "known finding", ""}, {kindFixed, "finding", " fixed"}, {kindExempt, "exemption", ""},
		{kindSkipped, "check", " skipped"}, {kindUndecided, "check", " undecided"}, {kindFailed, "failure", ""},
	} {
		if t := tallyOf(entries, part.kind); t.entries > 0 {
			text += "; " + t.phrase(part.noun, part.suffix)
		}
	}
	if r.Incomplete {
		text += "; " + interrupted
	}
	return text
}

// notes say how the run was set up, where that changes what its counts mean.
func (r *Report) notes() (notes []string) {
	if r.Shard != nil {
		notes = append(notes, fmt.Sprintf("shard %d of %d: a share of the run's %s", r.Shard.Index, r.Shard.Count, count(len(r.Shard.Pages), "page")))
	}
	var ranges []Widths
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
		notes = append(notes, fmt.Sprintf("swept %s on %s, in %s", widths, count(swept, "page"), count(layouts, "layout")))
	}
	if r.Baseline != nil {
		notes = append(notes, r.baselineNote())
	}
	return notes
}

func (r *Report) baselineNote() string {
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
		note += fmt.Sprintf("; this run could not check %d of its %s", unseen, count(b.Entries, "finding"))
	}
	return note
}

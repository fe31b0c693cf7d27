// Package display puts a report into words: the entries, labels and totals that all the formats for people share.
package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Kind is what an entry is, in the word that the text report puts before it.
type Kind string

// The kinds of findings and skips.
const (
	KindError     = Kind(report.Error)
	KindWarning   = Kind(report.Warning)
	KindSkipped   = Kind(report.Skipped)
	KindUndecided = Kind(report.Undecided)
)

// The other kinds.
const (
	KindKnown   Kind = "known"
	KindFixed   Kind = "fixed"
	KindExempt  Kind = "exempt"
	KindIgnored Kind = "ignored"
	KindFailed  Kind = "failed"
)

// Entry is one item of a report as a person reads it. Its pages share one cause, and the first stands for them all.
type Entry struct {
	Kind Kind
	// ID is that of a problem, and empty for the other kinds. Aliases are the ids under which an earlier report may have had it.
	ID      string
	Aliases []string
	// Pages holds the leading finding of each page. It holds an exemption, skip or failure too, in those fields of a
	// finding that it has.
	Pages []report.Finding
	// Findings holds all those of a problem, with the leading one first. For the other kinds it is Pages.
	Findings  []report.Finding
	AllowedBy string
	// FromStylesheet is set for a problem that was read in the CSS, and not measured in a page.
	FromStylesheet bool
	// Examples and Total are those of ignored boxes.
	Examples []report.Element
	Total    int
}

// First gives the leading finding: an error if there is one, and the one with the fix if there is a choice.
func (e Entry) First() report.Finding { return e.Pages[0] }

// WCAG lists the success criteria of all its findings.
func (e Entry) WCAG() []string {
	var all report.Finding
	for _, f := range e.Findings {
		all.AddWCAG(f.WCAG...)
	}
	return all.WCAG
}

// HasPlace is false for what concerns the whole run, and not its first page.
func (e Entry) HasPlace() bool { return e.First().Target != "" && len(e.First().BlockedTargets()) <= 1 }

// IsFinding reports whether it is an error or a warning.
func (e Entry) IsFinding() bool { return e.Kind == KindError || e.Kind == KindWarning }

// Entries lists problems, known and fixed findings, exemptions, skips, ignored boxes and failures, in that order.
func Entries(r *report.Report) []Entry {
	baseline := cmp.Or(r.Baseline, &report.Baseline{})
	fromBaseline := func(k Kind) func(report.Known) Entry {
		return func(known report.Known) Entry {
			return Entry{Kind: k, Pages: []report.Finding{known.Finding}, AllowedBy: known.AllowedBy}
		}
	}
	var harmless []Entry
	for _, h := range r.Harmless {
		page := report.Finding{Target: h.Target, Message: fmt.Sprintf("%s (%d)", h.Reason, h.Count)}
		harmless = append(harmless, Entry{Kind: KindIgnored, Pages: []report.Finding{page}, Findings: []report.Finding{page}, Examples: h.Examples, Total: h.Count})
	}
	return slices.Concat(
		Problems(r),
		entriesOf(r, baseline.Known, report.Known.CauseKey, fromBaseline(KindKnown)),
		entriesOf(r, baseline.Fixed, report.Known.CauseKey, fromBaseline(KindFixed)),
		entriesOf(r, r.Exemptions, report.Exemption.CauseKey, exemptionEntry),
		entriesOf(r, JoinSkips(r.Skipped), report.Skip.CauseKey, skipEntry),
		harmless,
		entriesOf(r, r.Failures, report.Failure.CauseKey, failureEntry),
	)
}

func entriesOf[T any](r *report.Report, items []T, cause func(T) (page, key string), single func(T) Entry) []Entry {
	shared, _ := report.GroupByCause(r, items, cause)
	entries := make([]Entry, len(shared))
	for i, group := range shared {
		entries[i] = single(group[0])
		for _, item := range group[1:] {
			entries[i].Pages = append(entries[i].Pages, single(item).First())
		}
		entries[i].Findings = entries[i].Pages
	}
	return entries
}

func exemptionEntry(e report.Exemption) Entry {
	if e.Level != "" {
		return Entry{Kind: KindExempt, Pages: []report.Finding{{Rule: e.Rule, Message: e.Note}}}
	}
	message := "no reference given"
	if e.Reference != "" {
		message = "allowed by " + e.Reference
	}
	if e.Note != "" {
		message += " (" + e.Note + ")"
	}
	if e.Unmatched {
		message += ", but its selector matches nothing on any page that was audited"
	}
	return Entry{Kind: KindExempt, Pages: []report.Finding{{Target: e.Target, Rule: e.Rule, Message: message, Element: e.Element, Source: e.Source}}}
}

func skipEntry(s report.Skip) Entry {
	page := report.Finding{Target: s.Target, Rule: s.Rule, Message: s.Reason, Element: *cmp.Or(s.Element, &report.Element{}), Source: s.Source, Cells: s.Cells}
	if s.Kind == report.Undecided {
		return Entry{Kind: KindUndecided, Pages: []report.Finding{page}}
	}
	return Entry{Kind: KindSkipped, Pages: []report.Finding{page}}
}

func failureEntry(f report.Failure) Entry {
	return Entry{Kind: KindFailed, Pages: []report.Finding{{Target: f.Target, Message: f.Message}}}
}

// Title is such as "error[viewport-overflow]".
func (e Entry) Title() string {
	if e.First().Rule == "" {
		return string(e.Kind)
	}
	return string(e.Kind) + "[" + e.First().Rule + "]"
}

// DifferenceOn says in brief how a page's figures differ from those of the entry's first page.
func (e Entry) DifferenceOn(page report.Finding) string {
	var parts []string
	if !slices.Equal(page.Cells, e.First().Cells) && len(page.Cells) > 0 {
		parts = append(parts, briefCells(page.Cells))
	}
	if !slices.Equal(page.Widths, e.First().Widths) && len(page.Widths) > 0 {
		parts = append(parts, DescribeWidths(page.Widths))
	}
	if Renderers(page) != Renderers(e.First()) {
		parts = append(parts, Renderers(page))
	}
	if page.Worse != "" {
		parts = append(parts, "worse: "+page.Worse)
	}
	return strings.Join(parts, "; ")
}

// Level is how loudly a CI system is to show an entry. A check that did not run must not go unnoticed.
func (e Entry) Level(quiet string) string {
	switch e.Kind {
	case KindError, KindFailed:
		return "error"
	case KindWarning, KindSkipped, KindUndecided:
		return "warning"
	}
	return quiet
}

// Targets names the entry's pages.
func (e Entry) Targets() []string {
	if blocked := e.First().BlockedTargets(); len(blocked) > len(e.Pages) {
		return blocked
	}
	targets := make([]string, len(e.Pages))
	for i, page := range e.Pages {
		targets[i] = page.Target
	}
	return targets
}

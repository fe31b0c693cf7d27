package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// kind is what an entry is, in the word that the text report puts before it.
type kind string

const (
	kindError     = kind(Error)
	kindWarning   = kind(Warning)
	kindSkipped   = kind(Skipped)
	kindUndecided = kind(Undecided)
)

const (
	kindKnown    kind = "known"
	kindFixed    kind = "fixed"
	kindExempt   kind = "exempt"
	kindHarmless kind = "harmless"
	kindFailed   kind = "failed"
)

// entry is one item of a report as a person reads it. Its pages share one cause, and the first speaks for them all.
type entry struct {
	kind kind
	// pages holds an exemption, skip or failure too, in those fields of a finding that it has.
	pages     []Finding
	allowedBy string
	// examples and total are those of harmless boxes.
	examples []Element
	total    int
}

func (e entry) first() Finding { return e.pages[0] }

func (e entry) isFinding() bool { return e.kind == kindError || e.kind == kindWarning }

// entries lists findings, known and fixed findings, exemptions, skips, harmless boxes and failures, in that order.
func (r *Report) entries() []entry {
	baseline := cmp.Or(r.Baseline, &Baseline{})
	fromBaseline := func(k kind) func(Known) entry {
		return func(known Known) entry {
			return entry{kind: k, pages: []Finding{known.Finding}, allowedBy: known.AllowedBy}
		}
	}
	var harmless []entry
	for _, h := range r.Harmless {
		page := Finding{Target: h.Target, Message: fmt.Sprintf("%s (%d)", h.Reason, h.Count)}
		harmless = append(harmless, entry{kind: kindHarmless, pages: []Finding{page}, examples: h.Examples, total: h.Count})
	}
	return slices.Concat(
		entriesOf(r, r.Findings, Finding.cause, Finding.entry),
		entriesOf(r, baseline.Known, Known.cause, fromBaseline(kindKnown)),
		entriesOf(r, baseline.Fixed, Known.cause, fromBaseline(kindFixed)),
		entriesOf(r, r.Exemptions, Exemption.cause, Exemption.entry),
		entriesOf(r, r.Skipped, Skip.cause, Skip.entry),
		harmless,
		entriesOf(r, r.Failures, Failure.cause, Failure.entry),
	)
}

func entriesOf[T any](r *Report, items []T, cause func(T) (page, key string), single func(T) entry) []entry {
	shared, _ := share(r, items, cause)
	entries := make([]entry, len(shared))
	for i, group := range shared {
		entries[i] = single(group[0])
		for _, item := range group[1:] {
			entries[i].pages = append(entries[i].pages, single(item).first())
		}
	}
	return entries
}

func (f Finding) entry() entry {
	if f.Severity == Error {
		return entry{kind: kindError, pages: []Finding{f}}
	}
	return entry{kind: kindWarning, pages: []Finding{f}}
}

func (e Exemption) entry() entry {
	message := "no reference given"
	if e.Reference != "" {
		message = "allowed by " + e.Reference
	}
	if e.Note != "" {
		message += " (" + e.Note + ")"
	}
	return entry{kind: kindExempt, pages: []Finding{{Target: e.Target, Rule: e.Rule, Message: message, Element: e.Element, Source: e.Source}}}
}

func (s Skip) entry() entry {
	page := Finding{Target: s.Target, Rule: s.Rule, Message: s.Reason, Element: s.element(), Source: s.Source, Cells: s.Cells}
	if s.Kind == Undecided {
		return entry{kind: kindUndecided, pages: []Finding{page}}
	}
	return entry{kind: kindSkipped, pages: []Finding{page}}
}

func (f Failure) entry() entry {
	return entry{kind: kindFailed, pages: []Finding{{Target: f.Target, Message: f.Message}}}
}

// title is such as "error[viewport-overflow]".
func (e entry) title() string {
	if e.first().Rule == "" {
		return string(e.kind)
	}
	return string(e.kind) + "[" + e.first().Rule + "]"
}

// detail is a labelled list below an entry's headline.
type detail struct {
	label  string
	values []string
}

// These keep one cause with hundreds of victims or pages readable; the JSON and HTML reports have them all.
const (
	mostRelated      = 5
	mostFindingPages = 20
	mostOtherPages   = 5
)

func (e entry) details() (details []detail) {
	add := func(label string, values ...string) {
		if values = slices.DeleteFunc(values, func(value string) bool { return value == "" }); len(values) > 0 {
			details = append(details, detail{label, values})
		}
	}
	f := e.first()
	add("element", f.Element.label())
	// Debt that has been accepted is listed in every report, so it is kept short.
	if e.kind != kindKnown && e.kind != kindFixed {
		add("at", f.places()...)
		add("engines", f.engines())
		add("worse", f.Worse)
		add("source", sourceDetail(f.Target, f.Source))
		add("related", labels(f.Related[:min(len(f.Related), mostRelated)], len(f.Related))...)
		add("such as", labels(e.examples, e.total)...)
		add("fix", f.Hint)
	}
	if e.allowedBy != "" {
		add("allowed", "by "+e.allowedBy)
	}
	add("also on", e.otherPages()...)
	return details
}

func (e entry) otherPages() (lines []string) {
	most, others := mostOtherPages, e.pages[1:]
	if e.isFinding() {
		most = mostFindingPages
	}
	for _, page := range others[:min(len(others), most)] {
		line := page.Target
		if difference := e.differenceOn(page); difference != "" {
			line += " (" + difference + ")"
		}
		lines = append(lines, line)
	}
	if len(others) > most {
		lines = append(lines, fmt.Sprintf("and %d more", len(others)-most))
	}
	return lines
}

// differenceOn says in brief how a page's figures differ from those of the entry's first page.
func (e entry) differenceOn(page Finding) string {
	var parts []string
	if !slices.Equal(page.Cells, e.first().Cells) && len(page.Cells) > 0 {
		parts = append(parts, briefCells(page.Cells))
	}
	if !slices.Equal(page.Widths, e.first().Widths) && len(page.Widths) > 0 {
		parts = append(parts, DescribeWidths(page.Widths))
	}
	if page.engines() != e.first().engines() {
		parts = append(parts, page.engines())
	}
	if page.Worse != "" {
		parts = append(parts, "worse: "+page.Worse)
	}
	return strings.Join(parts, "; ")
}

// places lists the widths and cells in which a finding shows.
func (f Finding) places() []string {
	if len(f.Widths) == 0 {
		return describeCells(f.Cells)
	}
	return append([]string{DescribeWidths(f.Widths)}, describeCells(f.Cells)...)
}

// lines gives an entry as plain text that stands alone, for the formats that carry it in a field.
func (e entry) lines() []string {
	f := e.first()
	lines := []string{Plain(f.Message)}
	if f.Target != "" {
		lines = append(lines, "in: "+Plain(place(f.Target, f.Source)))
	}
	for _, d := range e.details() {
		label := d.label + ": "
		for _, value := range d.values {
			lines = append(lines, label+Plain(value))
			label = "    "
		}
	}
	return lines
}

package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Detail is a labelled list below an entry's headline.
type Detail struct {
	Label  string
	Values []string
	// Diff follows the values.
	Diff []DiffLine
}

// These keep one cause with hundreds of elements or pages readable; the JSON and HTML reports have them all.
const (
	maxRelated       = 5
	maxOtherFindings = 8
	maxFindingPages  = 20
	maxOtherPages    = 5
)

// Details lists what stands below the headline.
func (e Entry) Details() (details []Detail) {
	add := func(label string, values ...string) {
		if values = slices.DeleteFunc(values, func(value string) bool { return value == "" }); len(values) > 0 {
			details = append(details, Detail{Label: label, Values: values})
		}
	}
	f := e.First()
	add("element", Label(f.Element))
	add("blocked", BlockedScripts(f)...)
	// Findings in the baseline are listed in every report, so they are kept short.
	if e.Kind != KindKnown && e.Kind != KindFixed {
		add("locator", f.Element.Locator)
		add("at", places(f)...)
		add("also", e.otherFindings()...)
		add("wcag", Criteria(e.WCAG()))
		add("engines", Renderers(f))
		add("worse", f.Worse)
		add("related", Labels(f.Related[:min(len(f.Related), maxRelated)], len(f.Related))...)
		add("such as", Labels(e.Examples, e.Total)...)
		add("source", e.source())
		add("origin", DescribeOrigin(f.Origin))
		if f.Fix != nil {
			details = append(details, Detail{"fix", []string{withNote(FixPlace(f.Fix), FixNote(f.Fix))}, Diff(f.Fix)})
		} else {
			add("hint", e.hint())
		}
	}
	if e.AllowedBy != "" {
		add("allowed", "by "+e.AllowedBy)
	}
	add("also on", e.otherPages()...)
	return details
}

// Lines gives an entry as plain text that stands alone, for the formats that carry it in a field.
func (e Entry) Lines() []string {
	f := e.First()
	lines := []string{Plain(f.Message)}
	if e.HasPlace() {
		lines = append(lines, "in: "+Plain(Heading(f.Target, f.Source)))
	}
	const indent = "    "
	for _, d := range e.Details() {
		label := d.Label + ": "
		for _, value := range d.Values {
			lines = append(lines, label+Plain(value))
			label = indent
		}
		for _, line := range d.Diff {
			lines = append(lines, indent+Plain(line.String()))
		}
	}
	return lines
}

// IsMeasured reports whether it is a problem in the layout of a page, which is what experiments are made for.
func (e Entry) IsMeasured() bool {
	return e.IsFinding() && !e.FromStylesheet && e.First().Category != ""
}

func withNote(text, note string) string {
	if text == "" {
		return note
	}
	return text + " (" + note + ")"
}

// source leaves out a position that the headline has given.
func (e Entry) source() string {
	f := e.First()
	if f.Source == nil {
		return ""
	}
	var parts []string
	if f.Source.File != f.Target && f.Source.File != "" {
		parts = append(parts, f.Source.Position())
	}
	if declaration := f.Source.Declaration; declaration != "" && f.Source.Selector != "" && f.Source.Selector != f.Element.Selector {
		parts = append(parts, declaration+" on "+f.Source.Selector)
	} else if declaration != "" {
		parts = append(parts, declaration)
	}
	text := strings.Join(parts, ": ")
	if text == "" || !e.IsMeasured() {
		return text
	}
	return withNote(text, CauseNote(f.Source))
}

func (e Entry) hint() string {
	f := e.First()
	if !e.IsMeasured() || f.Hint == "" && f.NoFix == "" {
		return f.Hint
	}
	return withNote(f.Hint, UntriedNote(f))
}

// otherFindings lists the rest of those on the first page, and one for each rule that only other pages break.
// However many there are, every rule is named.
func (e Entry) otherFindings() (lines []string) {
	lead := e.First()
	named, left := map[string]bool{lead.Rule: true}, 0
	onFirstPage := e.On(lead.Target)
	for i, f := range slices.Concat(onFirstPage, e.Findings)[1:] {
		switch isOnFirstPage := i+1 < len(onFirstPage); {
		case !named[f.Rule] || isOnFirstPage && len(lines) < maxOtherFindings:
			named[f.Rule], lines = true, append(lines, e.describeOther(f))
		case isOnFirstPage:
			left++
		}
	}
	if left > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", left))
	}
	return lines
}

// describeOther gives a finding's rule and message, and whatever else the leading finding has not said.
func (e Entry) describeOther(f report.Finding) string {
	lead, text := e.First(), f.Rule
	if f.Element.Selector != lead.Element.Selector && f.Element.Selector != "" {
		text += " on " + f.Element.Selector
	}
	if f.Target != lead.Target {
		text += " in " + f.Target
	}
	var notes []string
	if f.Severity != lead.Severity {
		notes = append(notes, "a "+string(f.Severity))
	}
	if slices.ContainsFunc(f.Cells, func(cell report.Cell) bool {
		return !slices.ContainsFunc(lead.Cells, func(known report.Cell) bool { return Viewport(known) == Viewport(cell) })
	}) {
		notes = append(notes, briefCells(f.Cells))
	}
	if Renderers(f) != Renderers(lead) {
		notes = append(notes, Renderers(f))
	}
	if f.Worse != "" {
		notes = append(notes, "worse: "+f.Worse)
	}
	if lead.Fix != nil && f.Fix == nil {
		notes = append(notes, "the fix may not remove this")
	}
	if text += ": " + f.Message; len(notes) == 0 {
		return text
	}
	return withNote(text, strings.Join(notes, "; "))
}

func (e Entry) otherPages() (lines []string) {
	most, others := maxOtherPages, e.Pages[1:]
	if e.IsFinding() {
		most = maxFindingPages
	}
	for _, page := range others[:min(len(others), most)] {
		line := page.Target
		if difference := e.DifferenceOn(page); difference != "" {
			line = withNote(line, difference)
		}
		lines = append(lines, line)
	}
	if len(others) > most {
		lines = append(lines, fmt.Sprintf("and %d more", len(others)-most))
	}
	return lines
}

// places lists the widths and cells in which a finding shows.
func places(f report.Finding) []string {
	if len(f.Widths) == 0 {
		return describeCells(f.Cells)
	}
	return append([]string{DescribeWidths(f.Widths)}, describeCells(f.Cells)...)
}

package conformreport

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/htmlreport"
)

var (
	//go:embed matrix.html
	htmlSource string
	//go:embed matrix.css
	matrixStyle string
	//go:embed filter.js
	filterScript string
)

// htmlPage is all that the template shows.
type htmlPage struct {
	htmlreport.Assets
	Tool, Verdict, Tone string
	Errors              []string
	Cards               []htmlCard
	Rows, Failing       []htmlRow
}

type htmlCard struct {
	Name, Tone, Counts, Note string
	Warn                     bool
	NotChecked               []string
}

type htmlRow struct {
	Scenario
	ID   string
	Link template.URL
	// Outcome is what the filter chooses by: "failed", "skipped" or "passed".
	Outcome string
	// Failed marks the steps at which a renderer failed, counting from 0.
	Failed  map[int]bool
	Cells   []htmlCell
	Entries []htmlEntry
}

type htmlCell struct{ Column, Tone, Label, Note string }

// htmlEntry tells of one failure, difference or warning.
type htmlEntry struct {
	htmlCell
	Calls   []string
	Outcome string
}

// tones are the classes of the shared theme.
var tones = map[conformance.Status]string{conformance.Passed: "clean", conformance.Failed: "error", conformance.Skipped: "skipped", conformance.Unjudged: "failed"}

func (r *Report) writeHTML(w io.Writer) error {
	page := &htmlPage{Assets: htmlreport.NewAssets(matrixStyle, filterScript), Tool: Tool}
	for _, failure := range r.Failures {
		page.Errors = append(page.Errors, failure.Line())
	}
	if r.Incomplete {
		page.Errors = append(page.Errors, interrupted)
	}
	page.Errors = append(page.Errors, r.notes()...)
	for i, each := range r.Renderers {
		page.Cards = append(page.Cards, htmlCard{
			Name: each.Name, Tone: toneOf(each.Summary.Failed+each.Summary.Unjudged, each.Summary.Skipped), Counts: each.Summary.String(),
			Note: each.drawing(), Warn: each.Drawing == conformance.Unverified, NotChecked: r.notChecked(i),
		})
	}
	if counts := r.Agreements(); len(counts) > 0 {
		page.Cards = append(page.Cards, htmlCard{
			Name: "parity", Tone: toneOf(counts[conformance.Differed], counts[conformance.Uncompared]), Counts: strings.TrimPrefix(r.parityLine(), "parity: "),
		})
	}
	for _, row := range r.Scenarios {
		shown := htmlRowOf(row)
		if page.Rows = append(page.Rows, shown); shown.Outcome == "failed" {
			page.Failing = append(page.Failing, shown)
		}
	}
	page.Verdict, page.Tone = r.verdict(len(page.Failing))
	parsed, err := template.New("").Funcs(template.FuncMap{"plain": display.Plain}).Parse(htmlSource)
	if err != nil {
		return err
	}
	return parsed.Execute(w, page)
}

func toneOf(bad, skipped int) string {
	if bad > 0 {
		return "error"
	} else if skipped > 0 {
		return "partial"
	}
	return "clean"
}

func (r *Report) verdict(failing int) (text, tone string) {
	switch {
	case r.ExitCode() == report.ExitTrouble:
		return "Not everything could be checked", "failed"
	case failing > 0:
		return fmt.Sprintf("Failures in %d of %d scenarios", failing, len(r.Scenarios)), "failed"
	case slices.ContainsFunc(r.Renderers, func(each Renderer) bool { return each.Summary.Skipped > 0 }):
		return "No failures in the scenarios that ran", "clean"
	}
	return "Every scenario passed", "clean"
}

func htmlRowOf(row Row) htmlRow {
	// The name is the anchor, so that a link holds from one run to the next.
	id := (&url.URL{Fragment: row.Name}).EscapedFragment()
	shown := htmlRow{Scenario: row.Scenario, ID: id, Link: template.URL("#" + id), Outcome: "passed", Failed: map[int]bool{}}
	for _, result := range row.Results {
		cell := htmlCell{Column: result.Renderer, Tone: tones[result.Status], Label: verb(result.Status) + advisoryMark(result.Advisory)}
		if lines := result.Lines(); wasNotRun(result) {
			cell.Note = result.Reason
		} else if len(lines) > 0 {
			if result.Status == conformance.Passed {
				cell.Tone, cell.Label = "warning", "passed, with notes"
			}
			shown.addEntry(cell, lines, len(result.Steps))
		}
		shown.addCell(cell, result.Status)
		shown.Failed[result.FailedStep-1] = true
		// A scenario that was written in Go has only the calls that it made.
		if calls := result.Calls(); len(row.Steps) == 0 && len(calls) > len(shown.Steps) {
			shown.Steps = calls
		}
	}
	if parity := row.Parity; parity != nil {
		cell := htmlCell{Column: "parity", Tone: tones[statusOf[parity.Status]], Label: strings.Replace(string(parity.Status), "un", "not ", 1) + advisoryMark(parity.Advisory)}
		shown.addCell(cell, statusOf[parity.Status])
		for _, difference := range parity.Differences {
			cell.Column = strings.Join(difference.Renderers[:], " and ")
			shown.addEntry(cell, difference.Lines(), len(difference.Steps))
		}
	}
	return shown
}

func (r *htmlRow) addCell(cell htmlCell, status conformance.Status) {
	if r.Cells = append(r.Cells, cell); r.Outcome != "failed" {
		r.Outcome = cmp.Or(map[conformance.Status]string{conformance.Failed: "failed", conformance.Unjudged: "failed", conformance.Skipped: "skipped"}[status], r.Outcome)
	}
}

func (r *htmlRow) addEntry(cell htmlCell, lines []string, calls int) {
	r.Entries = append(r.Entries, htmlEntry{cell, lines[:calls], plainLines(lines[calls:])})
}

package conformreport

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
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
)

// htmlPage is all that the template shows.
type htmlPage struct {
	Style               template.CSS
	Tool, Verdict, Tone string
	Errors              []string
	Cards               []htmlCard
	Columns             []string
	Topics              []htmlTopic
	Entries             []htmlEntry
}

type htmlCard struct {
	Name, Tone, Counts, Note string
	Warn                     bool
	NotChecked               []string
}

// htmlTopic holds the scenarios whose names start alike.
type htmlTopic struct {
	Name string
	Rows []htmlRow
}

type htmlRow struct {
	Name  string
	Tags  []contract.Tag
	Cells []htmlCell
}

type htmlCell struct{ Tone, Label, Note, Link string }

type htmlEntry struct {
	htmlCell
	ID, Title string
	Steps     []string
	Outcome   string
}

// tones are the classes of the shared theme.
var tones = map[conformance.Status]string{conformance.Passed: "clean", conformance.Failed: "error", conformance.Skipped: "skipped", conformance.Unjudged: "failed"}

func (r *Report) writeHTML(w io.Writer) error {
	page := &htmlPage{Style: template.CSS(htmlreport.Theme() + matrixStyle), Tool: Tool}
	page.Verdict, page.Tone = r.verdict()
	for _, failure := range r.Failures {
		page.Errors = append(page.Errors, failure.Line())
	}
	if r.Incomplete {
		page.Errors = append(page.Errors, interrupted)
	}
	for i, each := range r.Renderers {
		page.addColumn(htmlCard{
			Name: each.Name, Tone: toneOf(each.Summary.Failed+each.Summary.Unjudged, each.Summary.Skipped), Counts: each.Summary.String(),
			Note: each.drawing(), Warn: each.Drawing == conformance.Unverified, NotChecked: r.notChecked(i),
		})
	}
	if counts := r.Agreements(); len(counts) > 0 {
		page.addColumn(htmlCard{Name: "parity", Tone: toneOf(counts[conformance.Differed], counts[conformance.Uncompared]), Counts: strings.TrimPrefix(r.parityLine(), "parity: ")})
	}
	for _, row := range r.Scenarios {
		page.addRow(row)
	}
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

func (r *Report) verdict() (text, tone string) {
	switch r.ExitCode() {
	case report.ExitTrouble:
		return "Not everything could be checked", "failed"
	case report.ExitFindings:
		failing := 0
		for _, row := range r.Scenarios {
			failed := func(result conformance.Result) bool { return result.Status == conformance.Failed }
			if slices.ContainsFunc(row.Results, failed) || row.Parity != nil && row.Parity.Status == conformance.Differed {
				failing++
			}
		}
		return fmt.Sprintf("Failures in %d of %d scenarios", failing, len(r.Scenarios)), "failed"
	}
	if slices.ContainsFunc(r.Renderers, func(each Renderer) bool { return each.Summary.Skipped > 0 }) {
		return "No failures in the scenarios that ran", "clean"
	}
	return "Every scenario passed", "clean"
}

func (p *htmlPage) addColumn(card htmlCard) {
	p.Cards, p.Columns = append(p.Cards, card), append(p.Columns, card.Name)
}

func (p *htmlPage) addRow(row Row) {
	topic, name := "", row.Name
	if at := strings.LastIndexByte(name, '/'); at >= 0 {
		topic, name = name[:at], name[at+1:]
	}
	shown := htmlRow{Name: name, Tags: row.Capabilities[min(1, len(row.Capabilities)):]}
	for _, result := range row.Results {
		cell := htmlCell{Tone: tones[result.Status], Label: verb(result.Status)}
		if lines := result.Lines(); wasNotRun(result) {
			cell.Note = result.Reason
		} else if len(lines) > 0 {
			if result.Status == conformance.Passed {
				cell.Tone, cell.Label = "warning", "passed, with notes"
			}
			cell.Link = p.addEntry(cell, row.Name+" on "+result.Renderer, lines, len(result.Steps))
		}
		shown.Cells = append(shown.Cells, cell)
	}
	if row.Parity != nil {
		cell := htmlCell{Tone: tones[statusOf[row.Parity.Status]], Label: strings.Replace(string(row.Parity.Status), "un", "not ", 1)}
		for _, difference := range row.Parity.Differences {
			title := row.Name + " on " + strings.Join(difference.Renderers[:], " and ")
			cell.Link = cmp.Or(cell.Link, p.addEntry(cell, title, difference.Lines(), len(difference.Steps)))
		}
		shown.Cells = append(shown.Cells, cell)
	}
	at := slices.IndexFunc(p.Topics, func(known htmlTopic) bool { return known.Name == topic })
	if at < 0 {
		at, p.Topics = len(p.Topics), append(p.Topics, htmlTopic{Name: topic})
	}
	p.Topics[at].Rows = append(p.Topics[at].Rows, shown)
}

func (p *htmlPage) addEntry(cell htmlCell, title string, lines []string, steps int) (id string) {
	id = fmt.Sprint("entry-", len(p.Entries)+1)
	p.Entries = append(p.Entries, htmlEntry{cell, id, title, lines[:steps], plainLines(lines[steps:])})
	return id
}

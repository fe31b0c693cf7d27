package format_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/internal/report/textreport"
	"github.com/koder-dev/koder-audit/matrix"
)

func write(t *testing.T, r *report.Report, as format.Format, colour bool) string {
	t.Helper()
	var out strings.Builder
	if err := format.Write(&out, r, as, textreport.Options{Colour: colour}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// filledWith has the text in every field that a page or a file can reach.
func filledWith(text string) *report.Report {
	element := report.Element{Selector: text, ID: text, Text: text, Locator: text}
	source := &report.Source{File: text + ".css", Line: 1, Declaration: text, Selector: text}
	cells := []report.Cell{{Viewport: text, Chrome: text, State: text, Sample: text, Amount: 1, Unit: text}}
	return &report.Report{
		Schema: report.Schema, Tool: text, Targets: []report.Target{{Target: text}},
		Findings: []report.Finding{{
			Target: text, Rule: text, Severity: report.Error, Message: text, Hint: text,
			Element: element, Related: []report.Element{element}, Source: source, Cells: cells,
			Origin: &report.Origin{File: text, Line: 1, Component: text, Class: text},
			Fix:    &report.Fix{Selector: text, Declarations: []string{text}, Replaces: []string{text}, Media: text, File: text, Verified: true},
		}},
		Exemptions: []report.Exemption{{Target: text, Rule: text, Element: element, Reference: text, Note: text, Source: source}},
		Skipped:    []report.Skip{{Target: text, Kind: report.Skipped, Scope: report.InCells, Rule: text, Reason: text, Element: &element, Source: source, Cells: cells}},
		Harmless:   []report.Harmless{{Target: text, Reason: text, Count: 1, Examples: []report.Element{element}}},
		Failures:   []report.Failure{{Target: text, Message: text}},
	}
}

const hostile = "a\x1b]0;title\a\x1b[2J\u009b31m\r\n\u202e\u2028\x7fb"

func TestPageTextCannotDriveTheTerminal(t *testing.T) {
	isRaw := func(char rune) bool {
		return char != '\n' && unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl)
	}
	for _, as := range []format.Format{format.Text, format.JSON} {
		emitted := func(text string) string { return write(t, filledWith(text), as, false) }
		got := emitted(hostile)
		if strings.ContainsFunc(got, isRaw) || strings.Count(got, "\n") != strings.Count(emitted("tame"), "\n") {
			t.Errorf("%s passes control characters on: %q", as, got)
		}
	}
	escapes := func(text string) int { return strings.Count(write(t, filledWith(text), format.Text, true), "\x1b") }
	if escapes("tame") == 0 || escapes(hostile) != escapes("tame") {
		t.Errorf("coloured text has %d escapes, against %d of our own", escapes(hostile), escapes("tame"))
	}
}

func TestJSONKeepsTheTextThatItEscapes(t *testing.T) {
	var got report.Report
	if err := json.Unmarshal([]byte(write(t, filledWith(hostile), format.JSON, false)), &got); err != nil {
		t.Fatal(err)
	}
	want := filledWith(hostile)
	want.AssignProblems()
	if diff := cmp.Diff(want, &got); diff != "" {
		t.Error(diff)
	}
}

func TestJSONListsAreNeverNull(t *testing.T) {
	r := &report.Report{Findings: []report.Finding{{}}, Harmless: []report.Harmless{{}}}
	if got := write(t, r, format.JSON, false); strings.Contains(got, "null") || !strings.Contains(got, `"schema": 1`) {
		t.Error(got)
	}
	if r.Findings[0].Cells != nil || r.Schema != 0 {
		t.Error("writing changed the report")
	}
}

func overflowing() *report.Report {
	finding := report.Finding{
		Target: "index.html", Rule: "viewport-overflow", Category: "A", Severity: report.Error,
		Message: "crosses the right edge by 14 px", Hint: "let it shrink",
		Element: report.Element{Selector: "#gear", Text: "Settings"},
		Source:  &report.Source{File: "app.css", Line: 41, Column: 3, Declaration: "width: 374px"},
	}
	for _, viewport := range []string{"phone-360", "phone-390"} {
		for _, cell := range []report.Cell{{Chrome: "none", Amount: 14}, {Chrome: "url-bar", Amount: 14}, {Chrome: "notch", Amount: 61.004}} {
			cell.Viewport, cell.State, cell.Unit = viewport, "default", "px"
			finding.Cells = append(finding.Cells, cell)
		}
	}
	finding.Cells = append(finding.Cells, report.Cell{Viewport: "phone-360", State: "drawer-open", Variant: matrix.Variant{TextScale: 2}})
	for _, name := range "abcdefg" {
		finding.Related = append(finding.Related, report.Element{Selector: "." + string(name)})
	}
	return &report.Report{
		Targets:    []report.Target{{Target: "index.html", Cells: 28}},
		Findings:   []report.Finding{finding},
		Exemptions: []report.Exemption{{Target: "index.html", Rule: "viewport-overflow", Element: report.Element{Selector: ".ticker"}, Reference: "ticker.kmd"}},
		Skipped:    []report.Skip{{Target: "index.html", Kind: report.Undecided, Rule: "no-scroll", Reason: "a canvas hides it"}},
		Incomplete: true,
	}
}

func TestTextLayout(t *testing.T) {
	const want = `index.html: error[viewport-overflow]: crosses the right edge by 14 px
  element  #gear "Settings"
  at       phone-360, phone-390: 14 px (also with url-bar); 61 px (notch)
           phone-360 [drawer-open]: text ×2
  related  .a
           .b
           .c
           .d
           .e
           and 2 more
  source   app.css:41:3: width: 374px (a guess)
  hint     let it shrink (untried)

index.html: exempt[viewport-overflow]: allowed by ticker.kmd
  element  .ticker

index.html: undecided[no-scroll]: a canvas hides it

1 problem, 0 warnings in 1 target (28 layouts checked); 1 exemption; 1 check undecided; incomplete: the run was interrupted
`
	if diff := cmp.Diff(want, write(t, overflowing(), format.Text, false)); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFormatIsDeterministic(t *testing.T) {
	for _, name := range format.Names() {
		as, err := format.Parse(strings.ToUpper(name))
		if err != nil {
			t.Fatal(err)
		}
		first := write(t, overflowing(), as, false)
		for range 50 {
			if diff := cmp.Diff(first, write(t, overflowing(), as, false)); diff != "" {
				t.Fatalf("%s:\n%s", name, diff)
			}
		}
	}
}

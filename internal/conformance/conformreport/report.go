// Package conformreport holds the outcome of a conformance run, and writes it for people and for programs.
package conformreport

import (
	"fmt"
	"io"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/internal/report/textreport"
	"github.com/koder-dev/koder-audit/scenarios"
)

// Schema is the version of the JSON report. Fields may be added under it, never changed or removed.
const Schema = 1

// Tool is the command's name.
const Tool = "koder-conformance"

// Formats are those that Write knows.
var Formats = []format.Format{format.Text, format.JSON, format.JUnit, format.HTML}

// Report is a matrix of scenarios and renderers.
type Report struct {
	Schema int    `json:"schema"`
	Tool   string `json:"tool"`
	// Incomplete is set when the run was interrupted.
	Incomplete bool `json:"incomplete"`
	// Shuffle is the seed of --shuffle.
	Shuffle   string     `json:"shuffle,omitempty"`
	Renderers []Renderer `json:"renderers"`
	Scenarios []Row      `json:"scenarios"`
	// Failures are errors of the run, not of a scenario.
	Failures []report.Failure `json:"failures"`
}

// Renderer is one column of the matrix.
type Renderer struct {
	Name    string           `json:"name"`
	Support contract.Support `json:"capabilities"`
	// Drawing is conformance.Unverified, Checked or Audited.
	Drawing string  `json:"drawing"`
	Summary Summary `json:"summary"`
}

// What is known of the drawing of a renderer that has a surface.
const (
	Checked = "drawing checked, geometry not audited"
	Audited = "drawing checked, geometry audited"
)

// Summary counts one renderer's results.
type Summary struct {
	Passed   int `json:"passed"`
	Failed   int `json:"failed"`
	Skipped  int `json:"skipped"`
	Unjudged int `json:"unjudged"`
	// Advisory counts those of Failed that do not fail the run.
	Advisory int `json:"advisory,omitzero"`
	Screens  int `json:"screens,omitzero"`
	Cells    int `json:"cells,omitzero"`
}

// Scenario describes a scenario.
type Scenario struct {
	Name         string         `json:"name"`
	Description  string         `json:"description,omitempty"`
	DefinedBy    string         `json:"definedBy,omitempty"`
	Source       string         `json:"source,omitempty"`
	Since        int            `json:"since,omitzero"`
	Capabilities []contract.Tag `json:"capabilities"`
	// Steps are as its file gives them.
	Steps []string `json:"steps,omitempty"`
}

// Describe gives what reports say of a scenario.
func Describe(s scenarios.Scenario) Scenario {
	return Scenario{s.Name, s.Description, s.DefinedBy, s.Source, s.Since, s.Capabilities, s.Steps}
}

// Row is one scenario, with a result for each renderer in their order.
type Row struct {
	Scenario
	Results []conformance.Result `json:"results"`
	Parity  *conformance.Parity  `json:"parity,omitempty"`
}

// Add appends a row, and counts it.
func (r *Report) Add(row Row) {
	r.Scenarios = append(r.Scenarios, row)
	for i, result := range row.Results {
		s := &r.Renderers[i].Summary
		*map[conformance.Status]*int{conformance.Passed: &s.Passed, conformance.Failed: &s.Failed, conformance.Skipped: &s.Skipped, conformance.Unjudged: &s.Unjudged}[result.Status]++
		if result.Advisory {
			s.Advisory++
		}
		if result.Geometry != nil {
			s.Screens, s.Cells = s.Screens+result.Geometry.Screens, s.Cells+result.Geometry.Cells
		}
	}
}

// Agreements counts the scenarios by how their renderers compare. It is empty unless they were compared.
func (r *Report) Agreements() map[conformance.Agreement]int {
	counts := map[conformance.Agreement]int{}
	for _, row := range r.Scenarios {
		if row.Parity != nil {
			counts[row.Parity.Status]++
		}
	}
	return counts
}

// fails reports whether the row has a failure or a difference that is advisory, or one that is not.
func (row Row) fails(advisory bool) bool {
	return row.Parity != nil && row.Parity.Status == conformance.Differed && row.Parity.Advisory == advisory ||
		slices.ContainsFunc(row.Results, func(result conformance.Result) bool {
			return result.Status == conformance.Failed && result.Advisory == advisory
		})
}

// notes say what a reader must know to repeat the run, or to read its exit code.
func (r *Report) notes() (lines []string) {
	if r.Shuffle != "" {
		lines = append(lines, "the reference renderers ran with --shuffle "+r.Shuffle)
	}
	if slices.ContainsFunc(r.Scenarios, func(row Row) bool { return row.fails(true) }) {
		lines = append(lines, fmt.Sprintf("advisory results are from scenarios that are newer than the driver, and do not fail the run: "+
			"to count them, pass --strict or declare libraryVersion %d in the driver's capabilities", scenarios.LibraryVersion))
	}
	return lines
}

// ExitCode is 2 if anything could not be checked, else 1 if a scenario failed or renderers differ, else 0.
func (r *Report) ExitCode() int {
	switch {
	case r.Incomplete || len(r.Failures) > 0 || slices.ContainsFunc(r.Renderers, func(each Renderer) bool { return each.Summary.Unjudged > 0 }):
		return report.ExitTrouble
	case slices.ContainsFunc(r.Scenarios, func(row Row) bool { return row.fails(false) }):
		return report.ExitFindings
	}
	return report.ExitClean
}

// Write writes the whole report. Only text is ever coloured.
func (r *Report) Write(w io.Writer, as format.Format, text textreport.Options) error {
	switch as {
	case format.JSON:
		return WriteJSON(w, r)
	case format.JUnit:
		return r.writeJUnit(w)
	case format.HTML:
		return r.writeHTML(w)
	}
	return r.writeText(w, text.Colour)
}

// WriteJSON writes an empty list as [], never as null.
func WriteJSON(w io.Writer, value any) error {
	text, err := jsonv2.Marshal(value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsonv1.OmitEmptyWithLegacySemantics(true))
	if err == nil {
		_, err = fmt.Fprintf(w, "%s\n", text)
	}
	return err
}

const interrupted = "the run was interrupted, so this report is incomplete"

// SummaryLines has one line for each renderer, and one for their parity.
func (r *Report) SummaryLines() (lines []string) {
	for _, each := range r.Renderers {
		lines = append(lines, fmt.Sprintf("%s: %s; %s", each.Name, each.Summary, each.drawing()))
	}
	if parity := r.parityLine(); parity != "" {
		lines = append(lines, parity)
	}
	lines = append(lines, r.notes()...)
	if r.Incomplete {
		lines = append(lines, interrupted)
	}
	return lines
}

func (r *Report) parityLine() string {
	counts := r.Agreements()
	if len(counts) == 0 {
		return ""
	}
	return fmt.Sprintf("parity: %d agreed, %d differed, %d not compared", counts[conformance.Agreed], counts[conformance.Differed], counts[conformance.Uncompared])
}

func (s Summary) String() string {
	text := fmt.Sprintf("%d passed, %d failed, %d skipped", s.Passed, s.Failed, s.Skipped)
	if s.Advisory > 0 {
		text += fmt.Sprintf(" (advisory failures: %d)", s.Advisory)
	}
	if s.Unjudged > 0 {
		text += fmt.Sprintf(", %d undecided", s.Unjudged)
	}
	return text
}

func (r Renderer) drawing() string {
	if r.Drawing == Audited && r.Summary.Screens == 0 {
		return "no screen was audited"
	} else if r.Drawing == Audited {
		return fmt.Sprintf("%s (screens: %d, layouts: %d)", r.Drawing, r.Summary.Screens, r.Summary.Cells)
	}
	return r.Drawing
}

// notChecked says what the geometry audits of one renderer skipped, left undecided or exempted, with each reason once.
func (r *Report) notChecked(renderer int) (lines []string) {
	add := func(line string) {
		if !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, row := range r.Scenarios {
		if geometry := row.Results[renderer].Geometry; geometry != nil {
			for _, skip := range display.JoinSkips(geometry.Skipped) {
				add(strings.TrimSuffix(fmt.Sprintf("geometry check %s[%s]", skip.Kind, skip.Rule), "[]") + ": " + skip.Reason)
			}
			for _, exemption := range geometry.Exemptions {
				add(fmt.Sprintf("exempt[%s]: %s, by %s", exemption.Rule, exemption.Element.Selector, exemption.Reference))
			}
		}
	}
	return lines
}

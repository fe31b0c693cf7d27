// Package jsonreport writes and reads the JSON report.
package jsonreport

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// jsonReport is a Report with what is derived from it. Its own lists hide those of the Report.
type jsonReport struct {
	report.Report
	Findings []jsonFinding `json:"findings"`
	Shared   []jsonCause   `json:"shared"`
	Baseline *jsonBaseline `json:"baseline,omitempty"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	report.Finding
	AllowedBy   string `json:"allowedBy,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Cause       string `json:"cause,omitempty"`
}

// jsonCause is a finding that is on more than one page.
type jsonCause struct {
	Cause    string          `json:"cause"`
	Rule     string          `json:"rule"`
	Severity report.Severity `json:"severity"`
	Targets  []string        `json:"targets"`
}

type jsonBaseline struct {
	report.Baseline
	Known []jsonFinding `json:"known"`
	Fixed []jsonFinding `json:"fixed"`
}

type jsonSummary struct {
	report.Summary
	ErrorCauses   int `json:"errorCauses"`
	WarningCauses int `json:"warningCauses"`
}

// Write adds to the report what is derived from its lists: problems, fingerprints, shared causes and totals.
func Write(w io.Writer, r *report.Report) error {
	r = new(*r)
	r.Findings = list(r.Findings)
	r.AssignProblems()
	document := jsonReport{Report: *r, Findings: []jsonFinding{}, Shared: []jsonCause{}, Summary: jsonSummary{Summary: r.Summary()}}
	document.Schema = report.Schema
	document.Targets = list(r.Targets)
	document.Exemptions = list(r.Exemptions)
	document.Skipped = list(r.Skipped)
	document.Failures = list(r.Failures)
	document.Harmless = list(r.Harmless)
	for i, harmless := range r.Harmless {
		document.Harmless[i].Examples = list(harmless.Examples)
	}
	document.addFindings(r)
	document.addCauses(r)
	return Encode(w, document)
}

func (d *jsonReport) addFindings(r *report.Report) {
	baseline, names := r.Baseline, r.FindingFingerprints()
	for i, finding := range r.Findings {
		d.Findings = append(d.Findings, jsonFinding{Finding: withLists(finding), Fingerprint: names[i]})
	}
	if r.Baseline == nil {
		return
	}
	d.Baseline = &jsonBaseline{Baseline: *baseline, Known: []jsonFinding{}, Fixed: []jsonFinding{}}
	for i, known := range baseline.Known {
		d.Baseline.Known = append(d.Baseline.Known, jsonFinding{Finding: withLists(known.Finding), AllowedBy: known.AllowedBy, Fingerprint: names[len(r.Findings)+i]})
	}
	for _, fixed := range baseline.Fixed {
		d.Baseline.Fixed = append(d.Baseline.Fixed, jsonFinding{Finding: withLists(fixed.Finding), AllowedBy: fixed.AllowedBy})
	}
}

func (d *jsonReport) addCauses(r *report.Report) {
	groups, causes := report.GroupByCause(r, r.Findings, report.Finding.CauseKey)
	var distinct []string
	seen := map[string]bool{}
	for i, cause := range causes {
		if d.Findings[i].Cause = cause; !seen[cause] {
			distinct, seen[cause] = append(distinct, cause), true
		}
	}
	for i, cause := range distinct {
		findings := groups[i]
		if findings[0].Severity == report.Error {
			d.Summary.ErrorCauses++
		} else {
			d.Summary.WarningCauses++
		}
		if len(findings) > 1 {
			shared := jsonCause{Cause: cause, Rule: findings[0].Rule, Severity: findings[0].Severity}
			for _, finding := range findings {
				shared.Targets = append(shared.Targets, finding.Target)
			}
			d.Shared = append(d.Shared, shared)
		}
	}
}

func withLists(f report.Finding) report.Finding {
	f.Related, f.Cells = list(f.Related), list(f.Cells)
	return f
}

// Encode writes any document as indented JSON that is safe on a terminal.
func Encode(w io.Writer, document any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return fmt.Errorf("cannot encode the report: %w", err)
	}
	// Broken UTF-8 is written as this escape, and must be again once it has been read back.
	escaped := strings.ReplaceAll(text.String(), "\ufffd", `\ufffd`)
	// The encoder leaves C1 and bidirectional controls raw, and JSON is read on terminals too.
	_, err := io.WriteString(w, display.ReplaceUnsafe(escaped, jsonEscape))
	return err
}

// list copies items into a slice that encodes as [] when empty, never as null.
func list[T any](items []T) []T { return append([]T{}, items...) }

func jsonEscape(char rune) string {
	if char == '\n' {
		return "\n"
	}
	return fmt.Sprintf(`\u%04x`, char)
}

package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// jsonReport is a Report with what is derived from it. Its own lists hide those of the Report.
type jsonReport struct {
	Report
	Findings []jsonFinding `json:"findings"`
	Shared   []jsonCause   `json:"shared"`
	Baseline *jsonBaseline `json:"baseline,omitempty"`
	Summary  jsonSummary   `json:"summary"`
}

type jsonFinding struct {
	Finding
	AllowedBy   string `json:"allowedBy,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`
	Cause       string `json:"cause,omitempty"`
}

// jsonCause is a fault that is on more than one page.
type jsonCause struct {
	Cause    string   `json:"cause"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Targets  []string `json:"targets"`
}

type jsonBaseline struct {
	Baseline
	Known []jsonFinding `json:"known"`
	Fixed []jsonFinding `json:"fixed"`
}

type jsonSummary struct {
	Summary
	ErrorCauses   int `json:"errorCauses"`
	WarningCauses int `json:"warningCauses"`
}

func (r *Report) writeJSON(w io.Writer) error {
	document := jsonReport{Report: *r, Findings: []jsonFinding{}, Shared: []jsonCause{}, Summary: jsonSummary{Summary: r.Summary()}}
	document.Schema = Schema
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
	return encodeJSON(w, document)
}

// addFindings takes known findings and new ones together, so that accepting one does not change its fingerprint.
func (d *jsonReport) addFindings(r *Report) {
	baseline := cmp.Or(r.Baseline, &Baseline{})
	var singles [][]Finding
	for _, finding := range r.Findings {
		singles = append(singles, []Finding{finding})
	}
	for _, known := range baseline.Known {
		singles = append(singles, []Finding{known.Finding})
	}
	names := fingerprints(singles)
	for i, finding := range r.Findings {
		d.Findings = append(d.Findings, jsonFinding{Finding: finding.withLists(), Fingerprint: names[i]})
	}
	if r.Baseline == nil {
		return
	}
	d.Baseline = &jsonBaseline{Baseline: *baseline, Known: []jsonFinding{}, Fixed: []jsonFinding{}}
	for i, known := range baseline.Known {
		d.Baseline.Known = append(d.Baseline.Known, jsonFinding{Finding: known.withLists(), AllowedBy: known.AllowedBy, Fingerprint: names[len(r.Findings)+i]})
	}
	for _, fixed := range baseline.Fixed {
		d.Baseline.Fixed = append(d.Baseline.Fixed, jsonFinding{Finding: fixed.withLists(), AllowedBy: fixed.AllowedBy})
	}
}

func (d *jsonReport) addCauses(r *Report) {
	_, causes := share(r, r.Findings, Finding.cause)
	var members groups[*jsonFinding]
	for i, cause := range causes {
		d.Findings[i].Cause = cause
		members.add(cause, &d.Findings[i])
	}
	for _, cause := range members.keys {
		findings := members.members[cause]
		if findings[0].Severity == Error {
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

func (f Finding) withLists() Finding {
	f.Related, f.Cells = list(f.Related), list(f.Cells)
	return f
}

func encodeJSON(w io.Writer, document any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return fmt.Errorf("cannot encode the report: %w", err)
	}
	// Broken UTF-8 is written as this escape, and must be again once it has been read back.
	mended := strings.ReplaceAll(text.String(), "\ufffd", `\ufffd`)
	// The encoder leaves C1 and bidirectional controls raw, and JSON is read on terminals too.
	_, err := io.WriteString(w, replaceUnsafe(mended, jsonEscape))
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

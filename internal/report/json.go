package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func (r *Report) writeJSON(w io.Writer) error {
	document := struct {
		Report
		Summary Summary `json:"summary"`
	}{*r, r.Summary()}
	document.Schema = Schema
	document.Targets = list(r.Targets)
	document.Exemptions = list(r.Exemptions)
	document.Skipped = list(r.Skipped)
	document.Failures = list(r.Failures)
	document.Findings = list(r.Findings)
	for i, finding := range r.Findings {
		document.Findings[i].Related = list(finding.Related)
		document.Findings[i].Cells = list(finding.Cells)
	}
	document.Harmless = list(r.Harmless)
	for i, harmless := range r.Harmless {
		document.Harmless[i].Examples = list(harmless.Examples)
	}

	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return fmt.Errorf("cannot encode the report: %w", err)
	}
	// The encoder leaves C1 and bidirectional controls raw, and JSON is read on terminals too.
	_, err := io.WriteString(w, replaceUnsafe(text.String(), jsonEscape))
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

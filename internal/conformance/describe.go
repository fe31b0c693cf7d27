package conformance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Lines describes a failure: the steps, then the expected and actual values.
func (r Result) Lines() []string {
	lines := append([]string{}, r.Steps...)
	if r.Reason != "" {
		lines = append(lines, r.Reason)
	}
	if r.Expected != "" || r.Actual != "" {
		lines = append(lines, "  expected  "+r.Expected, "  actual    "+r.Actual)
	}
	if r.Geometry != nil {
		for _, finding := range r.Geometry.Findings {
			lines = append(lines, findingLines(finding)...)
		}
	}
	return lines
}

func findingLines(finding report.Finding) []string {
	var viewports, states []string
	for _, cell := range finding.Cells {
		viewports, states = addNew(viewports, cell.Viewport), addNew(states, cell.State)
	}
	return []string{
		fmt.Sprintf("%s[%s]: %s", finding.Severity, finding.Rule, finding.Message),
		"  element   " + cmp.Or(finding.Element.Selector, "the page"),
		"  at        " + strings.Join(viewports, ", ") + "; after " + strings.Join(states, ", "),
		"  fix       " + finding.Hint,
	}
}

func addNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// Lines describes where two renderers differ.
func (d Difference) Lines() []string {
	place := d.Observation
	if d.Path != "" {
		place += ", at " + d.Path
	}
	if d.Reason != "" {
		place += " (" + d.Reason + ")"
	}
	lines := append(slices.Clone(d.Steps), "they first differ in "+place)
	width := max(len(d.Renderers[0]), len(d.Renderers[1]))
	for i, name := range d.Renderers {
		lines = append(lines, fmt.Sprintf("  %-*s  %s", width, name, d.Values[i]))
	}
	return lines
}

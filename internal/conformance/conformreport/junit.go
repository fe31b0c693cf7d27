package conformreport

import (
	"io"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/junit"
)

func plainLines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(display.Plain(line) + "\n")
	}
	return text.String()
}

func junitCase(name string, status conformance.Status, message string, lines []string) junit.Case {
	c, outcome := junit.Case{Name: display.Plain(name)}, &junit.Outcome{Message: display.Plain(message), Text: plainLines(lines)}
	switch status {
	case conformance.Passed:
		c.Output = outcome.Text
	case conformance.Failed:
		c.Failure = outcome
	case conformance.Skipped:
		c.Skipped = outcome
	case conformance.Unjudged:
		c.Error = outcome
	}
	return c
}

// writeJUnit writes one suite for each renderer, one for their parity, and one for the failures of the run.
func (r *Report) writeJUnit(w io.Writer) error {
	run := junit.NewRun(Tool)
	for i, renderer := range r.Renderers {
		suite := renderer.Name
		if renderer.Drawing == conformance.Unverified {
			// CI systems show a suite's name, and seldom its output.
			suite += " (" + conformance.Unverified + ")"
		}
		run.Suite(suite).Output = plainLines(slices.Concat([]string{renderer.drawing()}, r.notChecked(i), r.notes()))
		for _, row := range r.Scenarios {
			result := row.Results[i]
			run.Add(suite, junitCase(row.Name, binding(result.Status, result.Advisory), result.Reason+advisoryMark(result.Advisory), slices.Concat(row.about(), result.Lines())))
		}
	}
	for _, row := range r.Scenarios {
		if row.Parity != nil {
			status := binding(statusOf[row.Parity.Status], row.Parity.Advisory)
			run.Add("parity", junitCase(row.Name, status, string(row.Parity.Status)+advisoryMark(row.Parity.Advisory), parityLines(*row.Parity)))
		}
	}
	for _, failure := range r.Failures {
		run.Add("", junitCase(failure.Line(), conformance.Unjudged, failure.Message, nil))
	}
	if r.Incomplete {
		run.Add("", junitCase("incomplete", conformance.Unjudged, interrupted, nil))
	}
	return run.Write(w)
}

// binding turns an advisory failure into a skip, since a CI system fails the build for any failure.
func binding(status conformance.Status, advisory bool) conformance.Status {
	if advisory {
		return conformance.Skipped
	}
	return status
}

var statusOf = map[conformance.Agreement]conformance.Status{conformance.Agreed: conformance.Passed, conformance.Differed: conformance.Failed, conformance.Uncompared: conformance.Skipped}

func parityLines(parity conformance.Parity) (lines []string) {
	for _, difference := range parity.Differences {
		lines = append(lines, difference.Lines()...)
	}
	return lines
}

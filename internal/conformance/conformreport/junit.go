package conformreport

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report"
)

type junitSuite struct {
	Name     string             `xml:"name,attr"`
	Tests    int                `xml:"tests,attr"`
	Failures int                `xml:"failures,attr"`
	Errors   int                `xml:"errors,attr"`
	Skipped  int                `xml:"skipped,attr"`
	Cases    []report.JUnitCase `xml:"testcase"`
	Output   string             `xml:"system-out,omitempty"`
}

func plainLines(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(report.Plain(line) + "\n")
	}
	return text.String()
}

func (s *junitSuite) add(name string, status conformance.Status, message string, lines []string) {
	c, outcome := report.JUnitCase{Name: report.Plain(name), Class: s.Name}, &report.JUnitOutcome{Message: report.Plain(message), Text: plainLines(lines)}
	switch status {
	case conformance.Passed:
		c.Output = outcome.Text
	case conformance.Failed:
		c.Failure, s.Failures = outcome, s.Failures+1
	case conformance.Skipped:
		c.Skipped, s.Skipped = outcome, s.Skipped+1
	case conformance.Unjudged:
		c.Error, s.Errors = outcome, s.Errors+1
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, c)
}

// writeJUnit writes one suite for each renderer, one for their parity, and one for the faults of the run.
func (r *Report) writeJUnit(w io.Writer) error {
	var suites []junitSuite
	for i, renderer := range r.Renderers {
		suite := junitSuite{Name: report.Plain(renderer.Name), Output: plainLines(append([]string{renderer.drawing()}, r.gaps(i)...))}
		if renderer.Drawing == conformance.Unverified {
			// CI systems show a suite's name, and seldom its output.
			suite.Name += " (" + conformance.Unverified + ")"
		}
		for _, row := range r.Scenarios {
			result := row.Results[i]
			suite.add(row.Name, result.Status, result.Reason, result.Lines())
		}
		suites = append(suites, suite)
	}
	parity, run := junitSuite{Name: "parity"}, junitSuite{Name: Tool}
	for _, row := range r.Scenarios {
		if row.Parity != nil {
			parity.add(row.Name, statusOf[row.Parity.Status], string(row.Parity.Status), parityLines(*row.Parity))
		}
	}
	for _, failure := range r.Failures {
		run.add(FailureLine(failure), conformance.Unjudged, failure.Message, nil)
	}
	if r.Incomplete {
		run.add("incomplete", conformance.Unjudged, interrupted, nil)
	}
	for _, suite := range []junitSuite{parity, run} {
		if suite.Tests > 0 {
			suites = append(suites, suite)
		}
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name     `xml:"testsuites"`
		Name    string       `xml:"name,attr"`
		Suites  []junitSuite `xml:"testsuite"`
	}{Name: Tool, Suites: suites}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

var statusOf = map[conformance.Agreement]conformance.Status{conformance.Agreed: conformance.Passed, conformance.Differed: conformance.Failed, conformance.Uncompared: conformance.Skipped}

func parityLines(parity conformance.Parity) (lines []string) {
	for _, difference := range parity.Differences {
		lines = append(lines, difference.Lines()...)
	}
	return lines
}

package conformreport

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// The parameters of ANSI colour sequences.
const (
	noColour = ""
	red      = "1;31"
	green    = "1;32"
	yellow   = "1;33"
)

type textWriter struct {
	out    *bufio.Writer
	colour bool
}

// line leaves errors to Flush, which returns the first of them.
func (t textWriter) line(style, text string) {
	if text = display.Line(text); t.colour && style != noColour {
		text = "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	_, _ = t.out.WriteString(text + "\n")
}

func (t textWriter) block(style, headline string, lines []string) {
	t.line(style, headline)
	for _, line := range lines {
		t.line(noColour, "  "+line)
	}
	t.line(noColour, "")
}

// writeText leaves out plain passes, and the run's own failures, which go to standard error.
func (r *Report) writeText(w io.Writer, colour bool) error {
	t := textWriter{bufio.NewWriter(w), colour}
	for i, renderer := range r.Renderers {
		r.writeNotRun(t, i)
		if notChecked := r.notChecked(i); len(notChecked) > 0 {
			t.block(yellow, renderer.Name+": left out of the geometry audit", notChecked)
		}
	}
	for _, row := range r.Scenarios {
		for _, result := range row.Results {
			if lines := result.Lines(); len(lines) > 0 && !wasNotRun(result) {
				style := map[bool]string{true: yellow, false: red}[result.Status == conformance.Passed || result.Advisory]
				t.block(style, result.Renderer+": "+verb(result.Status)+": "+row.Name+advisoryMark(result.Advisory), slices.Concat(row.about(), lines))
			}
		}
		if row.Parity != nil {
			for _, difference := range row.Parity.Differences {
				t.block(red, strings.Join(difference.Renderers[:], " and ")+": differ: "+row.Name+advisoryMark(row.Parity.Advisory), slices.Concat(row.about(), difference.Lines()))
			}
		}
	}
	style := map[bool]string{true: green, false: red}[r.ExitCode() == report.ExitClean]
	for _, line := range r.SummaryLines() {
		t.line(style, line)
	}
	return t.out.Flush()
}

func verb(status conformance.Status) string {
	if status == conformance.Unjudged {
		return "undecided"
	}
	return string(status)
}

func advisoryMark(advisory bool) string {
	if advisory {
		return " (advisory)"
	}
	return ""
}

// about gives the scenario's sentence, and where its behaviour is defined.
func (s Scenario) about() []string {
	switch {
	case s.Description == "":
		return nil
	case s.DefinedBy == "":
		return []string{s.Description}
	}
	return []string{s.Description, strings.TrimSuffix("Defined by "+s.DefinedBy+" ("+s.Source+")", " ()")}
}

func wasNotRun(result conformance.Result) bool {
	return result.Status != conformance.Passed && len(result.Steps) == 0
}

// writeNotRun groups the scenarios that were never started by reason.
func (r *Report) writeNotRun(t textWriter, renderer int) {
	var reasons, lines []string
	names := map[string][]string{}
	for _, row := range r.Scenarios {
		if result := row.Results[renderer]; wasNotRun(result) {
			reason := verb(result.Status) + ", " + result.Reason
			if names[reason] == nil {
				reasons = append(reasons, reason)
			}
			names[reason] = append(names[reason], row.Name)
		}
	}
	for _, reason := range reasons {
		lines = append(lines, reason+": "+abridge(names[reason]))
	}
	if len(lines) > 0 {
		t.block(yellow, r.Renderers[renderer].Name+": not run", lines)
	}
}

func abridge(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}

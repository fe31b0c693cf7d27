package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// style is the parameter of an ANSI colour sequence.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

// mostRelated keeps one cause with hundreds of victims readable; the JSON report has them all.
const mostRelated = 5

// textWriter passes everything that it prints through Plain.
type textWriter struct {
	out    *bufio.Writer
	colour bool
}

func (r *Report) writeText(w io.Writer, colour bool, failures []Failure) error {
	t := textWriter{bufio.NewWriter(w), colour}
	for _, finding := range r.Findings {
		t.finding(finding)
	}
	section(t, r.Exemptions, t.exemption)
	section(t, r.Skipped, t.skip)
	section(t, r.Harmless, t.harmless)
	section(t, failures, func(failure Failure) { t.headline("", red, "failed", "", failure.line()) })
	t.summary(r)
	return t.out.Flush()
}

func section[T any](t textWriter, items []T, write func(T)) {
	for _, item := range items {
		write(item)
	}
	if len(items) > 0 {
		t.line("")
	}
}

// line leaves errors to Flush, which returns the first of them.
func (t textWriter) line(text string) { _, _ = t.out.WriteString(text + "\n") }

func (t textWriter) paint(s style, text string) string {
	if !t.colour {
		return Plain(text)
	}
	return "\x1b[" + string(s) + "m" + Plain(text) + "\x1b[0m"
}

// headline starts with the file's position where the target is itself the source, so that editors can jump to it.
func (t textWriter) headline(place string, s style, kind, rule, message string) {
	if rule != "" {
		kind += "[" + rule + "]"
	}
	text := t.paint(s, kind) + ": " + Plain(message)
	if place != "" {
		text = t.paint(bold, place) + ": " + text
	}
	t.line(text)
}

// detail prints values in a column beside their label, leaving out the empty ones.
func (t textWriter) detail(label string, values ...string) {
	for _, value := range values {
		if value != "" {
			t.line("  " + t.paint(dim, fmt.Sprintf("%-7s", label)) + "  " + Plain(value))
			label = ""
		}
	}
}

func (t textWriter) finding(f Finding) {
	s := red
	if f.Severity != Error {
		s = yellow
	}
	t.headline(place(f.Target, f.Source), s, string(f.Severity), f.Rule, f.Message)
	t.detail("element", f.Element.label())
	t.detail("at", describeCells(f.Cells)...)
	t.detail("source", sourceDetail(f.Target, f.Source))
	t.detail("related", labels(f.Related[:min(len(f.Related), mostRelated)], len(f.Related))...)
	t.detail("fix", f.Hint)
	t.line("")
}

func (t textWriter) exemption(e Exemption) {
	message := "no reference given"
	if e.Reference != "" {
		message = "allowed by " + e.Reference
	}
	if e.Note != "" {
		message += " (" + e.Note + ")"
	}
	t.headline(place(e.Target, e.Source), cyan, "exempt", e.Rule, message)
	t.detail("element", e.Element.label())
	t.detail("source", sourceDetail(e.Target, e.Source))
}

func (t textWriter) skip(s Skip) {
	t.headline(place(s.Target, s.Source), yellow, string(s.Kind), s.Rule, s.Reason)
	if s.Element != nil {
		t.detail("element", s.Element.label())
	}
	t.detail("at", describeCells(s.Cells)...)
	t.detail("source", sourceDetail(s.Target, s.Source))
}

func (t textWriter) harmless(h Harmless) {
	t.headline(h.Target, green, "harmless", "", fmt.Sprintf("%s (%d)", h.Reason, h.Count))
	if len(h.Examples) > 0 {
		t.detail("such as", labels(h.Examples, h.Count)...)
	}
}

func (t textWriter) summary(r *Report) {
	s := r.Summary()
	text := fmt.Sprintf("%s, %s in %s", count(s.Errors, "error"), count(s.Warnings, "warning"), count(s.Targets, "target"))
	if s.Cells > 0 {
		text += " (" + count(s.Cells, "cell") + ")"
	}
	for _, part := range []struct {
		number int
		text   string
	}{
		{s.Exemptions, count(s.Exemptions, "exemption")},
		{s.Skipped, count(s.Skipped, "check") + " skipped"},
		{s.Undecided, count(s.Undecided, "check") + " undecided"},
		{s.Failures, count(s.Failures, "failure")},
	} {
		if part.number > 0 {
			text += "; " + part.text
		}
	}
	if r.Incomplete {
		text += "; incomplete: the run was interrupted"
	}
	verdict := green
	if r.ExitCode() != ExitClean {
		verdict = red
	} else if s.Warnings+s.Skipped+s.Undecided > 0 {
		verdict = yellow
	}
	t.line(t.paint(verdict, text))
}

func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

func place(target string, source *Source) string {
	if source != nil && source.File == target {
		return source.position()
	}
	return target
}

// sourceDetail is what the headline has not said about the source.
func sourceDetail(target string, source *Source) string {
	switch {
	case source == nil:
		return ""
	case source.File == target || source.File == "":
		return source.Declaration
	case source.Declaration == "":
		return source.position()
	}
	return source.position() + ": " + source.Declaration
}

func (s Source) position() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column)
}

func (e Element) label() string {
	if e.Text == "" {
		return e.Selector
	}
	return strings.TrimSpace(e.Selector + ` "` + e.Text + `"`)
}

func labels(shown []Element, total int) []string {
	var lines []string
	for _, element := range shown {
		lines = append(lines, element.label())
	}
	if total > len(shown) {
		lines = append(lines, fmt.Sprintf("and %d more", total-len(shown)))
	}
	return lines
}

func (f Failure) line() string {
	if f.Target == "" {
		return f.Message
	}
	return f.Target + ": " + f.Message
}

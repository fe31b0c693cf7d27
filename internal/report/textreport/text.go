// Package textreport writes a report for a terminal.
package textreport

import (
	"bufio"
	"fmt"
	"io"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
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

var styles = map[display.Kind]style{
	display.KindError: red, display.KindFailed: red, display.KindWarning: yellow, display.KindSkipped: yellow, display.KindUndecided: yellow,
	display.KindKnown: cyan, display.KindExempt: cyan, display.KindFixed: green, display.KindIgnored: green,
}

var diffStyles = map[string]style{"-": "31", "+": "32", " ": dim}

// valueIndent is as wide as a label with its margins.
const valueIndent = "           "

// textWriter passes everything that it prints through Plain.
type textWriter struct {
	out    *bufio.Writer
	colour bool
}

// Options say how to write.
type Options struct {
	Colour bool
	// OmitFailures is for a caller that prints them on standard error.
	OmitFailures bool
}

// Write writes the whole report.
func Write(w io.Writer, r *report.Report, options Options) error {
	t := textWriter{bufio.NewWriter(w), options.Colour}
	entries := display.Entries(r)
	for i, e := range entries {
		if e.Kind == display.KindFailed && options.OmitFailures {
			break
		}
		t.entry(e)
		if e.IsFinding() || i == len(entries)-1 || styles[entries[i+1].Kind] != styles[e.Kind] {
			t.line("")
		}
	}
	for _, note := range display.Notes(r) {
		t.line(t.paint(dim, note))
	}
	verdict := green
	if s := r.Summary(); r.ExitCode() != report.ExitClean {
		verdict = red
	} else if s.Warnings+s.Skipped+s.Undecided > 0 {
		verdict = yellow
	}
	t.line(t.paint(verdict, display.SummaryLine(r, entries)))
	return t.out.Flush()
}

// line leaves errors to Flush, which returns the first of them.
func (t textWriter) line(text string) { _, _ = t.out.WriteString(display.WithoutCommands(text) + "\n") }

func (t textWriter) paint(s style, text string) string {
	if !t.colour {
		return display.Plain(text)
	}
	return "\x1b[" + string(s) + "m" + display.Plain(text) + "\x1b[0m"
}

// entry starts with the file's position where the target is itself the source, so that editors can jump to it.
func (t textWriter) entry(e display.Entry) {
	f := e.First()
	headline := t.paint(styles[e.Kind], e.Title()) + ": " + display.Plain(f.Message)
	if e.HasPlace() {
		headline = t.paint(bold, display.Heading(f.Target, f.Source)) + ": " + headline
	}
	t.line(headline)
	for _, d := range e.Details() {
		for _, value := range d.Values {
			t.line("  " + t.paint(dim, fmt.Sprintf("%-7s", d.Label)) + "  " + display.Plain(value))
			d.Label = ""
		}
		for _, line := range d.Diff {
			t.line(valueIndent + t.paint(diffStyles[line.Sign], line.String()))
		}
	}
}

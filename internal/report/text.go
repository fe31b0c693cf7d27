package report

import (
	"bufio"
	"fmt"
	"io"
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

var styles = map[kind]style{
	kindError: red, kindFailed: red, kindWarning: yellow, kindSkipped: yellow, kindUndecided: yellow,
	kindKnown: cyan, kindExempt: cyan, kindFixed: green, kindHarmless: green,
}

// textWriter passes everything that it prints through Plain.
type textWriter struct {
	out    *bufio.Writer
	colour bool
}

func (r *Report) writeText(w io.Writer, colour, withFailures bool) error {
	t := textWriter{bufio.NewWriter(w), colour}
	entries := r.entries()
	for i, e := range entries {
		if e.kind == kindFailed && !withFailures {
			break
		}
		t.entry(e)
		if e.isFinding() || i == len(entries)-1 || styles[entries[i+1].kind] != styles[e.kind] {
			t.line("")
		}
	}
	for _, note := range r.notes() {
		t.line(t.paint(dim, note))
	}
	verdict := green
	if s := r.Summary(); r.ExitCode() != ExitClean {
		verdict = red
	} else if s.Warnings+s.Skipped+s.Undecided > 0 {
		verdict = yellow
	}
	t.line(t.paint(verdict, r.summaryLine(entries)))
	return t.out.Flush()
}

// line leaves errors to Flush, which returns the first of them.
func (t textWriter) line(text string) { _, _ = t.out.WriteString(withoutCommands(text) + "\n") }

func (t textWriter) paint(s style, text string) string {
	if !t.colour {
		return Plain(text)
	}
	return "\x1b[" + string(s) + "m" + Plain(text) + "\x1b[0m"
}

// entry starts with the file's position where the target is itself the source, so that editors can jump to it.
func (t textWriter) entry(e entry) {
	f := e.first()
	headline := t.paint(styles[e.kind], e.title()) + ": " + Plain(f.Message)
	if f.Target != "" {
		headline = t.paint(bold, place(f.Target, f.Source)) + ": " + headline
	}
	t.line(headline)
	for _, d := range e.details() {
		for _, value := range d.values {
			t.line("  " + t.paint(dim, fmt.Sprintf("%-7s", d.label)) + "  " + Plain(value))
			d.label = ""
		}
	}
}

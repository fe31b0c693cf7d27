package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes one workflow command for each entry.
func (r *Report) writeGitHub(w io.Writer) error {
	out := bufio.NewWriter(w)
	// Errors are left to Flush, which returns the first of them.
	command := func(name, properties, title string, lines ...string) {
		_, _ = fmt.Fprintf(out, "::%s %stitle=%s::%s\n",
			name, properties, commandProperty.Replace(Plain(title)), commandData.Replace(strings.Join(lines, "\n")))
	}
	entries := r.entries()
	// GitHub shows only the first ten annotations of each level, and these must be among them.
	if r.Incomplete {
		command("error", "", r.Tool, interrupted)
	}
	summary := []string{r.summaryLine(entries)}
	for _, note := range r.notes() {
		summary = append(summary, Plain(note))
	}
	command("notice", "", r.Tool, summary...)
	for _, e := range entries {
		command(e.level("notice"), annotationPlace(e.first()), e.title(), e.lines()...)
	}
	return out.Flush()
}

// level is how loudly a CI system is to show an entry. A check that did not run is not let pass quietly.
func (e entry) level(quiet string) string {
	switch e.kind {
	case kindError, kindFailed:
		return "error"
	case kindWarning, kindSkipped, kindUndecided:
		return "warning"
	}
	return quiet
}

func annotationPlace(f Finding) string {
	where := locationOf(f)
	if where.remote {
		return ""
	}
	text := "file=" + commandProperty.Replace(Plain(where.file)) + ","
	if where.line > 0 {
		text += fmt.Sprintf("line=%d,", where.line)
	}
	if where.line > 0 && where.column > 0 {
		text += fmt.Sprintf("col=%d,", where.column)
	}
	return text
}

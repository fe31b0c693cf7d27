// Package github writes a report as annotations of GitHub Actions.
package github

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/repository"
)

var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Write writes one workflow command for each problem, and for each other entry.
func Write(w io.Writer, r *report.Report) error {
	out := bufio.NewWriter(w)
	// Errors are left to Flush, which returns the first of them.
	command := func(name, properties, title string, lines ...string) {
		_, _ = fmt.Fprintf(out, "::%s %stitle=%s::%s\n",
			name, properties, commandProperty.Replace(display.Plain(title)), commandData.Replace(strings.Join(lines, "\n")))
	}
	entries := display.Entries(r)
	// GitHub shows only the first ten annotations of each level, and these must be among them.
	if r.Incomplete {
		command("error", "", r.Tool, display.Interrupted)
	}
	summary := []string{display.SummaryLine(r, entries)}
	for _, note := range display.Notes(r) {
		summary = append(summary, display.Plain(note))
	}
	command("notice", "", r.Tool, summary...)
	files := repository.Find()
	for _, e := range entries {
		command(e.Level("notice"), annotationPlace(files.Locate(e.First())), e.Title(), files.Entry(e).Lines()...)
	}
	return out.Flush()
}

func annotationPlace(where repository.Location) string {
	if where.Remote {
		return ""
	}
	text := "file=" + commandProperty.Replace(display.Plain(where.File)) + ","
	if where.Line > 0 {
		text += fmt.Sprintf("line=%d,", where.Line)
	}
	if where.Line > 0 && where.Column > 0 {
		text += fmt.Sprintf("col=%d,", where.Column)
	}
	return text
}

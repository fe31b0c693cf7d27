// Package format names the formats of a report, and picks the writer for each.
package format

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/github"
	"github.com/koder-dev/koder-audit/internal/report/htmlreport"
	"github.com/koder-dev/koder-audit/internal/report/jsonreport"
	"github.com/koder-dev/koder-audit/internal/report/junit"
	"github.com/koder-dev/koder-audit/internal/report/patch"
	"github.com/koder-dev/koder-audit/internal/report/sarif"
	"github.com/koder-dev/koder-audit/internal/report/textreport"
)

// Format is a way to write a report.
type Format string

// Text and HTML are for people, and the others for programs.
const (
	Text   Format = "text"
	JSON   Format = "json"
	HTML   Format = "html"
	SARIF  Format = "sarif"
	JUnit  Format = "junit"
	GitHub Format = "github"
)

// Patch holds only the tried fixes, so only some commands offer it.
const Patch Format = "patch"

// Names lists the formats that hold a whole report, and any extra ones, for help and error messages.
func Names(extra ...Format) (names []string) {
	for _, format := range append([]Format{Text, JSON, HTML, SARIF, JUnit, GitHub}, extra...) {
		names = append(names, string(format))
	}
	return names
}

// Parse reads the value of --format, in any letter case.
func Parse(name string, extra ...Format) (Format, error) {
	format := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(Names(extra...), format) {
		return "", unknownFormat(name, extra...)
	}
	return Format(format), nil
}

func unknownFormat(name string, extra ...Format) error {
	return fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(Names(extra...), ", "))
}

// Write writes the whole report, with every list in the order given.
func Write(w io.Writer, r *report.Report, format Format, text textreport.Options) error {
	switch format {
	case Text:
		return textreport.Write(w, r, text)
	case JSON:
		return jsonreport.Write(w, r)
	case HTML:
		return htmlreport.Write(w, r)
	case SARIF:
		return sarif.Write(w, r)
	case JUnit:
		return junit.Write(w, r)
	case GitHub:
		return github.Write(w, r)
	case Patch:
		return patch.Write(w, r)
	}
	return unknownFormat(string(format))
}

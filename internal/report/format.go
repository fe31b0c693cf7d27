package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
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

// FormatNames lists the formats, for help and error messages.
func FormatNames() []string {
	return []string{string(Text), string(JSON), string(HTML), string(SARIF), string(JUnit), string(GitHub)}
}

// ParseFormat reads the value of --format, in any letter case.
func ParseFormat(name string) (Format, error) {
	format := strings.ToLower(strings.TrimSpace(name))
	if !slices.Contains(FormatNames(), format) {
		return "", unknownFormat(name)
	}
	return Format(format), nil
}

func unknownFormat(name string) error {
	return fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(FormatNames(), ", "))
}

// Write writes the whole report, with every list in the order given. Only text is ever coloured.
func (r *Report) Write(w io.Writer, format Format, colour bool) error {
	switch format {
	case Text:
		return r.writeText(w, colour, true)
	case JSON:
		return r.writeJSON(w)
	case HTML:
		return r.writeHTML(w)
	case SARIF:
		return r.writeSARIF(w)
	case JUnit:
		return r.writeJUnit(w)
	case GitHub:
		return r.writeGitHub(w)
	}
	return unknownFormat(string(format))
}

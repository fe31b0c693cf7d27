package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
)

// This file lends the reports' plumbing to a command whose report has another shape.

// Theme is the stylesheet that gives every HTML report its colours and frame.
func Theme() string { return themeStyle }

// Line makes text safe as one line of a terminal or of a CI log.
func Line(text string) string { return withoutCommands(Plain(text)) }

// CheckAmong is Check for a command that writes only some formats.
func (o *Outputs) CheckAmong(formats []Format) error {
	for _, spec := range o.formats {
		name, _, _ := strings.Cut(spec, "=")
		if format, _ := ParseFormat(name); !slices.Contains(formats, format) {
			return fmt.Errorf("unknown format %q: use one of %s", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(formats), "[]"), " ", ", "))
		}
	}
	return o.Check()
}

// EmitWith has write make every report, even if one of them fails. It says whether one went to standard output.
func (o *Outputs) EmitWith(stdout io.Writer, write func(w io.Writer, format Format, colour bool) error) (printed bool, err error) {
	outputs, err := o.list()
	for _, out := range outputs {
		var content bytes.Buffer
		var failed error
		if out.file == "" {
			printed, failed = true, write(stdout, out.format, wantsColour(stdout))
		} else if failed = write(&content, out.format, false); failed == nil {
			failed = outputError(out.file, replaceFile(out.file, content.Bytes()))
		}
		if err == nil {
			err = failed
		}
	}
	return printed, err
}

package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// Outputs are the reports that one run writes, as --format and --output name them.
type Outputs struct {
	// Pictures keeps the findings' pictures in JSON. Without it they go only into HTML.
	Pictures bool

	formats []string
	file    string
}

// output is one report. Its file is empty for standard output.
type output struct {
	format Format
	file   string
}

// Declare adds --format and --output to a command.
func (o *Outputs) Declare(set *pflag.FlagSet) {
	set.StringArrayVar(&o.formats, "format", nil,
		"a report's `format`, or FORMAT=FILE: "+strings.Join(FormatNames(), ", ")+"; repeatable (default: text)")
	set.StringVarP(&o.file, "output", "o", "", "write the report to this `file`, not to standard output")
}

// Check refuses what Emit could not write, so that the mistake is told before the run.
func (o *Outputs) Check() error {
	outputs, err := o.list()
	if err != nil {
		return err
	}
	for _, out := range outputs {
		if err := CheckOutput(out.file); err != nil {
			return err
		}
	}
	return nil
}

// Overwrites reports whether some report goes to the file.
func (o *Outputs) Overwrites(file string) bool {
	outputs, _ := o.list()
	return slices.ContainsFunc(outputs, func(out output) bool { return out.place() == output{file: file}.place() })
}

// WantsPictures reports whether some report would show pictures.
func (o *Outputs) WantsPictures() bool {
	outputs, _ := o.list()
	return o.Pictures || slices.ContainsFunc(outputs, func(out output) bool { return out.format == HTML })
}

// Emit ends a run. It writes every report, even if one of them fails, and each failure as one line on stderr.
func (o *Outputs) Emit(r *Report, stdout, stderr io.Writer) error {
	outputs, err := o.list()
	for _, out := range outputs {
		shown := r
		if out.format == JSON && !o.Pictures {
			shown = r.withoutPictures()
		}
		if failed := shown.deliver(stdout, out.format, out.file); err == nil {
			err = failed
		}
	}
	for _, failure := range r.Failures {
		r.tell(stderr, failure.line())
	}
	// Otherwise a CI job would fail with an empty log.
	if err == nil && r.ExitCode() == ExitFindings && !slices.ContainsFunc(outputs, func(out output) bool { return out.file == "" }) {
		r.tell(stderr, r.summaryLine(r.entries())+"; see "+outputs[0].file)
	}
	return err
}

func (o *Outputs) list() ([]output, error) {
	specs := o.formats
	if len(specs) == 0 {
		specs = []string{string(Text)}
	}
	var outputs []output
	unplaced := 0
	for _, spec := range specs {
		name, file, hasFile := strings.Cut(spec, "=")
		format, err := ParseFormat(name)
		if err != nil {
			return nil, err
		}
		if file = strings.TrimSpace(file); !hasFile {
			file = o.file
			unplaced++
		} else if file == "" {
			return nil, fmt.Errorf("the format %q names no file: write %s=FILE, or %[2]s alone for standard output", spec, format)
		}
		if isStdout(file) {
			file = ""
		}
		if out := (output{format, file}); !slices.Contains(outputs, out) {
			outputs = append(outputs, out)
		}
	}
	if unplaced == 0 && !isStdout(o.file) {
		return nil, errors.New("--output has no report to hold, since every format names its own file: drop it, or add a --format for it")
	}
	if err := findClash(outputs); err != nil {
		return nil, err
	}
	return outputs, nil
}

func findClash(outputs []output) error {
	// A workflow's log takes commands and text alike.
	inLog := func(out output) bool { return out.file == "" && (out.format == Text || out.format == GitHub) }
	for i, out := range outputs {
		for _, earlier := range outputs[:i] {
			if place := out.place(); place == earlier.place() && (!inLog(out) || !inLog(earlier)) {
				return fmt.Errorf("the %s and %s reports would both go to %s: give each a file of its own, as in --format %[2]s=FILE",
					earlier.format, out.format, place)
			}
		}
	}
	return nil
}

func (out output) place() string {
	if out.file == "" {
		return "standard output"
	}
	file, _ := destination(out.file)
	if absolute, err := filepath.Abs(file); err == nil {
		return absolute
	}
	return file
}

func (r *Report) withoutPictures() *Report {
	bare := *r
	bare.Findings = slices.Clone(r.Findings)
	for i := range bare.Findings {
		bare.Findings[i].Picture = nil
	}
	if r.Baseline != nil {
		bare.Baseline = new(*r.Baseline)
		bare.Baseline.Known = slices.Clone(r.Baseline.Known)
		for i := range bare.Baseline.Known {
			bare.Baseline.Known[i].Picture = nil
		}
	}
	return &bare
}

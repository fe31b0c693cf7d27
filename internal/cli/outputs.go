package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/report/format"
)

// Outputs are the reports that one run writes, as --format and --output name them.
type Outputs struct {
	// Pictures keeps the findings' pictures in JSON. Without it they go only into HTML.
	Pictures bool
	// Patches offers the patch format. It is for the commands that try fixes, and is set before Declare.
	Patches bool

	formats           []string
	file              string
	sarifSuppressions bool
}

// output is one report. Its file is empty for standard output.
type output struct {
	format format.Format
	file   string
}

// Declare adds the flags of a command that writes every format.
func (o *Outputs) Declare(set *pflag.FlagSet) {
	o.DeclareFormat(set)
	set.BoolVar(&o.sarifSuppressions, "sarif-suppressions", false,
		"list the baseline's known findings in SARIF as suppressed results; GitHub would open alerts for them")
}

// DeclareFormat adds only --format and --output.
func (o *Outputs) DeclareFormat(set *pflag.FlagSet) {
	set.StringArrayVar(&o.formats, "format", nil,
		"a report's `format`, or FORMAT=FILE: "+strings.Join(format.Names(o.extraFormats()...), ", ")+"; repeatable (default: text)")
	set.StringVarP(&o.file, "output", "o", "", "write the report to this `file`, not to standard output")
}

func (o *Outputs) extraFormats() []format.Format {
	if o.Patches {
		return []format.Format{format.Patch}
	}
	return nil
}

// Check refuses what Emit could not write, so that the mistake is reported before the run.
func (o *Outputs) Check() error {
	outputs, err := o.list()
	if err != nil {
		return err
	}
	for _, out := range outputs {
		if err := checkOutput(out.file); err != nil {
			return err
		}
	}
	return nil
}

// CheckAmong is Check for a command that writes only some formats.
func (o *Outputs) CheckAmong(formats []format.Format) error {
	for _, spec := range o.formats {
		name, _, _ := strings.Cut(spec, "=")
		if as, _ := format.Parse(name); !slices.Contains(formats, as) {
			return fmt.Errorf("unknown format %q: use one of %s", name, strings.ReplaceAll(strings.Trim(fmt.Sprint(formats), "[]"), " ", ", "))
		}
	}
	return o.Check()
}

// Overwrites reports whether some report goes to the file.
func (o *Outputs) Overwrites(file string) bool {
	outputs, _ := o.list()
	return slices.ContainsFunc(outputs, func(out output) bool { return out.place() == output{file: file}.place() })
}

// WantsPictures reports whether some report would show pictures.
func (o *Outputs) WantsPictures() bool {
	return o.Pictures || o.has(format.HTML)
}

func (o *Outputs) has(as format.Format) bool {
	outputs, _ := o.list()
	return slices.ContainsFunc(outputs, func(out output) bool { return out.format == as })
}

func (o *Outputs) list() ([]output, error) {
	specs := o.formats
	if len(specs) == 0 {
		specs = []string{string(format.Text)}
	}
	var outputs []output
	unplaced := 0
	for _, spec := range specs {
		name, file, hasFile := strings.Cut(spec, "=")
		as, err := format.Parse(name, o.extraFormats()...)
		if err != nil {
			return nil, err
		}
		if file = strings.TrimSpace(file); !hasFile {
			file = o.file
			unplaced++
		} else if file == "" {
			return nil, fmt.Errorf("the format %q names no file: write %s=FILE, or %[2]s alone for standard output", spec, as)
		}
		if isStdout(file) {
			file = ""
		}
		if out := (output{as, file}); !slices.Contains(outputs, out) {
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
	inLog := func(out output) bool {
		return out.file == "" && (out.format == format.Text || out.format == format.GitHub)
	}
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

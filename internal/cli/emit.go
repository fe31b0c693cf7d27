package cli

import (
	"bytes"
	"cmp"
	"io"
	"os"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/internal/report/patch"
	"github.com/koder-dev/koder-audit/internal/report/sarif"
	"github.com/koder-dev/koder-audit/internal/report/textreport"
)

// Writer writes a report in one format. Only text is ever coloured.
type Writer func(w io.Writer, as format.Format, text textreport.Options) error

// WriteAll makes every report, even if one of them fails. It says whether one went to standard output.
func (o *Outputs) WriteAll(stdout io.Writer, write Writer) (printed bool, err error) {
	outputs, err := o.list()
	for _, out := range outputs {
		var content bytes.Buffer
		var failed error
		if out.file == "" {
			// The failures follow on standard error, which is usually the same screen.
			printed, failed = true, write(stdout, out.format, textreport.Options{Colour: isTerminal(stdout) && os.Getenv("NO_COLOR") == "", OmitFailures: true})
		} else if failed = write(&content, out.format, textreport.Options{}); failed == nil {
			failed = outputError(out.file, replaceFile(out.file, content.Bytes()))
		}
		err = cmp.Or(err, failed)
	}
	return printed, err
}

// Emit ends an audit. It writes every report, and each failure as one line on stderr.
func (o *Outputs) Emit(r *report.Report, stdout, stderr io.Writer) error {
	r.AssignProblems()
	summarized := r.Summarized()
	printed, err := o.WriteAll(stdout, func(w io.Writer, as format.Format, text textreport.Options) error {
		if as == format.SARIF && o.sarifSuppressions {
			return sarif.WriteWithSuppressions(w, summarized)
		}
		shown := summarized
		if as == format.JSON && r.Shard != nil {
			// A merge needs each page's own findings.
			shown = r
		}
		if as == format.JSON && !o.Pictures {
			shown = shown.WithoutPictures()
		}
		return format.Write(w, shown, as, text)
	})
	if o.has(format.Patch) {
		for _, note := range patch.Notes(r) {
			Notify(stderr, r.Tool, note)
		}
	}
	for _, failure := range r.Failures {
		Notify(stderr, r.Tool, failure.Line())
	}
	// Otherwise a CI job would fail with an empty log.
	if outputs, _ := o.list(); err == nil && !printed && r.ExitCode() == report.ExitFindings {
		Notify(stderr, r.Tool, display.SummaryLine(summarized, display.Entries(summarized))+"; see "+outputs[0].file)
	}
	return err
}

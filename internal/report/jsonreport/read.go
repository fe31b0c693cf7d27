package jsonreport

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Read reads a JSON report. What is derived from its lists, such as fingerprints, is worked out anew when it is written.
func Read(from io.Reader) (*report.Report, error) {
	// PowerShell's > writes UTF-16.
	text, err := io.ReadAll(transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	var r report.Report
	// A field of the wrong type does not stop the decoder, so a newer schema is still seen.
	err = json.Unmarshal(text, &r)
	switch {
	case r.Schema > report.Schema:
		return nil, fmt.Errorf("the report has schema %d, and this version reads only %d: upgrade the command", r.Schema, report.Schema)
	case err != nil:
		return nil, fmt.Errorf("it is not a whole JSON report (%w): write one with --format json", err)
	case r.Schema != report.Schema || r.Targets == nil || r.Findings == nil:
		return nil, errors.New("it is JSON, but not a report: write one with --format json")
	}
	upgrade(&r)
	return &r, nil
}

// upgrade gives a scope to the skips, and a kind to the failures, of a report that a release without them wrote.
func upgrade(r *report.Report) {
	for i := range r.Skipped {
		switch skip := &r.Skipped[i]; {
		case skip.Scope != "":
		case skip.Target == "":
			skip.Scope = report.InRun
		case skip.Source != nil:
			skip.Scope = report.InDeclaration
		case len(skip.Cells) > 0:
			skip.Scope = report.InCells
		default:
			skip.Scope = report.InStates
		}
	}
	// Such a release had only this wording to mark it, and stored files do not change.
	unmarked := report.Failure{Message: "nothing was judged: see the skipped checks"}
	if at := slices.Index(r.Failures, unmarked); at >= 0 {
		r.Failures[at].Kind = report.NothingJudged
	}
}

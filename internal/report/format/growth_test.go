package format_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/internal/report/growthtest"
	"github.com/koder-dev/koder-audit/internal/report/textreport"
)

// withFindings has one page, whose findings are all one problem or each its own.
func withFindings(count int, oneProblem bool) *report.Report {
	r := &report.Report{Schema: report.Schema, Targets: []report.Target{{Target: "index.html", Cells: 2, Viewports: []string{"phone-360", "phone-390"}, States: []string{"default"}}}}
	cells := []report.Cell{{Viewport: "phone-360", Chrome: "none", State: "default"}, {Viewport: "phone-390", Chrome: "none", State: "default"}}
	for i := range count {
		element := report.Element{Selector: fmt.Sprint("button.c", i), Kind: fmt.Sprint("button.c", i), Text: fmt.Sprint("Pay ", i)}
		source := &report.Source{File: "app.css", Line: i + 1, Column: 1, Declaration: "width: 400px"}
		if oneProblem {
			source.Line, source.Cause = 1, report.Declared
		}
		r.Findings = append(r.Findings, report.Finding{
			Target: "index.html", Rule: "viewport-overflow", Category: "A", Severity: report.Error, Message: "it crosses the right edge", Element: element, Source: source, Cells: cells,
		})
		r.Skipped = append(r.Skipped, report.Skip{Target: "index.html", Kind: report.Undecided, Scope: report.InCells, Reason: "it was not tried", Element: &element, Cells: cells})
	}
	return r
}

func BenchmarkReportOf5000Findings(b *testing.B) {
	for _, name := range format.Names() {
		for problems, oneProblem := range map[string]bool{"one-problem": true, "many-problems": false} {
			b.Run(name+"/"+problems, func(b *testing.B) {
				growthtest.Benchmark(b, 5000, func(size int) func() {
					r := withFindings(size, oneProblem)
					return func() {
						r.AssignProblems()
						if err := format.Write(io.Discard, r, format.Format(name), textreport.Options{}); err != nil {
							b.Fatal(err)
						}
					}
				})
			})
		}
	}
}

package junit

import (
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// Write writes one suite for each page, so what pages share is a case in each of them.
func Write(w io.Writer, r *report.Report) error {
	run := NewRun(r.Tool)
	for _, target := range r.Targets {
		run.Suite(target.Target)
	}
	for _, e := range display.Entries(r) {
		for _, page := range e.Pages {
			single := e
			single.Pages, single.Findings = []report.Finding{page}, []report.Finding{page}
			run.Add(page.Target, caseOf(single))
		}
	}
	if r.Incomplete {
		run.Add("", Case{Name: "incomplete", Error: &Outcome{Message: display.Interrupted}})
	}
	for _, target := range r.Targets {
		if suite := run.Suite(target.Target); suite.Failures+suite.Errors == 0 {
			run.Add(target.Target, Case{Name: "no new errors in what was checked"})
		}
	}
	if len(run.Suites) > 0 {
		for _, note := range display.Notes(r) {
			run.Suites[0].Output += display.Plain(note) + "\n"
		}
	}
	return run.Write(w)
}

// caseOf lets only good news pass. JUnit has no warnings, so those are skipped along with exemptions and known findings.
func caseOf(e display.Entry) Case {
	f, text := e.First(), strings.Join(e.Lines(), "\n")
	c := Case{Name: display.Plain(strings.TrimSpace(e.Title() + " " + f.Element.Selector))}
	outcome := &Outcome{Message: display.Plain(f.Message), Text: text}
	if e.AllowedBy != "" {
		outcome.Message += " (allowed by " + display.Plain(e.AllowedBy) + ")"
	}
	switch e.Kind {
	case display.KindError:
		c.Failure = outcome
	case display.KindFailed:
		c.Error = outcome
	case display.KindFixed, display.KindIgnored:
		c.Output = text
	default:
		c.Skipped = outcome
	}
	return c
}

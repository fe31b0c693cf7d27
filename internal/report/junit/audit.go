package junit

import (
	"io"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// Write writes one suite for each page. A problem is one case, in the suite of its first page.
func Write(w io.Writer, r *report.Report) error {
	run := NewRun(r.Tool)
	for _, target := range r.Targets {
		run.Suite(target.Target)
	}
	entries := display.Entries(r)
	for _, e := range entries {
		if e.IsFinding() {
			addProblem(run, e)
			continue
		}
		for _, page := range e.Pages {
			single := e
			single.Pages, single.Findings = []report.Finding{page}, []report.Finding{page}
			run.Add(page.Target, caseOf(single))
		}
	}
	if r.Incomplete {
		run.Add("", Case{Name: "incomplete", Error: &Outcome{Message: display.Interrupted}})
	}
	failing := display.TallyOf(entries, display.KindError).Pages
	for _, target := range r.Targets {
		if !failing[target.Target] && run.Suite(target.Target).Errors == 0 {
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

// addProblem leaves a skipped case on the problem's other pages, so that none of them looks clean.
func addProblem(run *Run, e display.Entry) {
	c := caseOf(e)
	run.Add(e.First().Target, c)
	for _, page := range e.Pages[1:] {
		message := page.Message + " (the same problem as in " + e.First().Target + ", where it is counted)"
		run.Add(page.Target, Case{Name: c.Name, Skipped: &Outcome{Message: display.Plain(message)}})
	}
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

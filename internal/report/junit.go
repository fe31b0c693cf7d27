package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitRun struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`

	suiteOf map[string]*junitSuite
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []JUnitCase `xml:"testcase"`
	Output  string      `xml:"system-out,omitempty"`

	// uses numbers the cases of one name, of which CI systems would show only one.
	uses map[string]int
}

// JUnitCase is one test case, in the reports of every command.
type JUnitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *JUnitOutcome `xml:"failure"`
	Error   *JUnitOutcome `xml:"error"`
	Skipped *JUnitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

// JUnitOutcome says why a case did not pass.
type JUnitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes one suite for each page, so what pages share is a case in each of them.
func (r *Report) writeJUnit(w io.Writer) error {
	run := junitRun{junitCounts: junitCounts{Name: Plain(r.Tool)}, suiteOf: map[string]*junitSuite{}}
	for _, target := range r.Targets {
		run.suite(target.Target)
	}
	for _, e := range r.entries() {
		for _, page := range e.pages {
			single := e
			single.pages = []Finding{page}
			run.add(page.Target, junitCaseOf(single))
		}
	}
	if r.Incomplete {
		run.add("", JUnitCase{Name: "incomplete", Error: &JUnitOutcome{Message: interrupted}})
	}
	for _, target := range r.Targets {
		if suite := run.suite(target.Target); suite.Failures+suite.Errors == 0 {
			run.add(target.Target, JUnitCase{Name: "no new errors in what was judged"})
		}
	}
	if len(run.Suites) > 0 {
		for _, note := range r.notes() {
			run.Suites[0].Output += Plain(note) + "\n"
		}
	}
	text, err := xml.MarshalIndent(run, "", "  ")
	if err != nil {
		return fmt.Errorf("cannot encode the report: %w", err)
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

// junitCaseOf lets only good news pass. JUnit has no warnings, so those are skipped with all else that was set aside.
func junitCaseOf(e entry) JUnitCase {
	f, text := e.first(), strings.Join(e.lines(), "\n")
	c := JUnitCase{Name: Plain(strings.TrimSpace(e.title() + " " + f.Element.Selector))}
	outcome := &JUnitOutcome{Message: Plain(f.Message), Text: text}
	if e.allowedBy != "" {
		outcome.Message += " (allowed by " + Plain(e.allowedBy) + ")"
	}
	switch e.kind {
	case kindError:
		c.Failure = outcome
	case kindFailed:
		c.Error = outcome
	case kindFixed, kindHarmless:
		c.Output = text
	default:
		c.Skipped = outcome
	}
	return c
}

func (run *junitRun) suite(target string) *junitSuite {
	if run.suiteOf[target] == nil {
		run.suiteOf[target] = &junitSuite{junitCounts: junitCounts{Name: cmp.Or(Plain(target), run.Name)}, uses: map[string]int{}}
		run.Suites = append(run.Suites, run.suiteOf[target])
	}
	return run.suiteOf[target]
}

func (run *junitRun) add(target string, c JUnitCase) {
	suite := run.suite(target)
	c.Class = suite.Name
	if suite.uses[c.Name]++; suite.uses[c.Name] > 1 {
		c.Name += fmt.Sprintf(" (%d)", suite.uses[c.Name])
	}
	suite.Cases = append(suite.Cases, c)
	if c.Skipped != nil {
		suite.Skipped++
	}
	for _, counts := range []*junitCounts{&run.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		}
		if c.Error != nil {
			counts.Errors++
		}
	}
}

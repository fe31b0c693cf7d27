// Package junit writes JUnit XML, for the reports of every command.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"

	"github.com/koder-dev/koder-audit/internal/report/display"
)

type counts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

// Run is a whole file.
type Run struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suites []*Suite `xml:"testsuite"`

	byName map[string]*Suite
}

// Suite is a group of cases.
type Suite struct {
	counts
	Skipped int    `xml:"skipped,attr"`
	Cases   []Case `xml:"testcase"`
	Output  string `xml:"system-out,omitempty"`

	// uses numbers the cases of one name, of which CI systems would show only one.
	uses map[string]int
}

// Case is one test case. It has passed if it has no Outcome.
type Case struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Failure *Outcome `xml:"failure"`
	Error   *Outcome `xml:"error"`
	Skipped *Outcome `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

// Outcome says why a case did not pass.
type Outcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// NewRun starts the file of a command.
func NewRun(tool string) *Run {
	return &Run{counts: counts{Name: display.Plain(tool)}, byName: map[string]*Suite{}}
}

// Suite gives the suite of that name, which it adds if need be. With no name, it is that of the run itself.
func (r *Run) Suite(name string) *Suite {
	if r.byName[name] == nil {
		r.byName[name] = &Suite{counts: counts{Name: cmp.Or(display.Plain(name), r.Name)}, uses: map[string]int{}}
		r.Suites = append(r.Suites, r.byName[name])
	}
	return r.byName[name]
}

// Add puts a case in a suite, and counts it.
func (r *Run) Add(suiteName string, c Case) {
	suite := r.Suite(suiteName)
	c.Class = suite.Name
	if suite.uses[c.Name]++; suite.uses[c.Name] > 1 {
		c.Name += fmt.Sprintf(" (%d)", suite.uses[c.Name])
	}
	suite.Cases = append(suite.Cases, c)
	if c.Skipped != nil {
		suite.Skipped++
	}
	for _, total := range []*counts{&r.counts, &suite.counts} {
		total.Tests++
		if c.Failure != nil {
			total.Failures++
		}
		if c.Error != nil {
			total.Errors++
		}
	}
}

// Write writes the file.
func (r *Run) Write(w io.Writer) error {
	text, err := xml.MarshalIndent(r, "", "  ")
	if err != nil {
		return fmt.Errorf("cannot encode the report: %w", err)
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

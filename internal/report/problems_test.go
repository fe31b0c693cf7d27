package report_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

type edit func(*report.Finding)

// found is an error at the right edge of a phone.
func found(page, rule, selector string, edits ...edit) report.Finding {
	f := report.Finding{
		Target: page, Rule: rule, Category: "A", Severity: report.Error, Message: "it is 22 px past the right edge",
		Element: report.Element{Selector: selector}, Cells: []report.Cell{{Viewport: "phone-360", Chrome: "none", State: "default"}},
	}
	for _, change := range edits {
		change(&f)
	}
	return f
}

func guessing(line int, declaration string) edit {
	return func(f *report.Finding) {
		f.Source = &report.Source{File: "app.css", Line: line, Column: 3, Declaration: declaration}
	}
}

func proving(file string, line int, selector, declaration string) edit {
	return func(f *report.Finding) {
		f.SetSource(&report.Source{File: file, Line: line, Column: 3, Declaration: declaration, Selector: selector, Cause: report.Declared})
	}
}

func fixing(selector string, verified bool) edit {
	return func(f *report.Finding) {
		f.Fix = &report.Fix{File: "app.css", Line: 9, Selector: selector, Declarations: []string{"flex-wrap: wrap"}, Verified: verified}
	}
}

func naming(selector string) edit {
	return func(f *report.Finding) { f.Related = append(f.Related, report.Element{Selector: selector}) }
}

func usedIn(component string) edit {
	return func(f *report.Finding) { f.Origin = &report.Origin{File: component, Line: 6, Class: "w-68"} }
}

func missing(f *report.Finding)   { f.Source.Cause = report.Missing }
func warning(f *report.Finding)   { f.Severity = report.Warning }
func atBottom(f *report.Finding)  { f.Message = "it is 56 px past the bottom edge" }
func onDesktop(f *report.Finding) { f.Cells[0].Viewport = "desktop-1280" }

func idsOf(findings ...report.Finding) (ids []string) {
	r := report.Report{Findings: slices.Clone(findings)}
	r.AssignProblems()
	for _, f := range r.Findings {
		ids = append(ids, f.Problem)
	}
	return ids
}

// pattern gives a letter to each finding, the same for those of one problem.
func pattern(ids []string) (letters string) {
	var distinct []string
	for _, id := range ids {
		if !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
		}
		letters += string(rune('A' + slices.Index(distinct, id)))
	}
	return letters
}

func TestWhichFindingsAreOneProblem(t *testing.T) {
	const overflow, unreachable, clipped = "viewport-overflow", "unreachable-control", "text-clipped"
	brand, logo := proving("app.css", 2, ".brand", "width: 270px"), proving("app.css", 7, ".logo", "width: 300px")
	own := func(page string, line int) edit { return proving(page, line, ".brand", "width: 270px") }
	nowrap, hidden := guessing(1, "white-space: nowrap"), guessing(1, "overflow: hidden")
	for _, c := range []struct {
		name, want string
		findings   []report.Finding
	}{
		{"one proved declaration, on any page and in any layout", "AAA", []report.Finding{
			found("a", overflow, "#x", brand), found("a", clipped, "#y", brand, onDesktop), found("b", "no-scroll", "#z", brand)}},
		{"one fix", "AA", []report.Finding{
			found("a", overflow, "#x", brand, fixing(".bar", true)), found("a", clipped, "#y", logo, fixing(".bar", true))}},
		{"two proved causes on one element", "AB", []report.Finding{found("a", overflow, "#x", brand), found("a", unreachable, "#x", logo)}},
		{"one utility class on two elements", "AB", []report.Finding{
			found("a", overflow, "#x", proving("app.css", 1, "#x", "width: 24rem")), found("a", overflow, "#y", proving("app.css", 1, "#y", "width: 24rem"))}},
		{"one utility class in two components", "ABA", []report.Finding{
			found("a", overflow, "#x", brand, usedIn("Bar.jsx")), found("b", overflow, "#x", brand, usedIn("Help.jsx")), found("c", overflow, "#x", brand, usedIn("Bar.jsx"))}},
		{"an unproved finding between two proved causes", "AAB", []report.Finding{
			found("a", "no-scroll", "#x"), found("a", overflow, "#x", brand), found("a", unreachable, "#x", logo)}},
		{"two proved causes that one fix removes on another page", "ABAA", []report.Finding{
			found("a", overflow, "#x", brand), found("a", overflow, "#y", logo),
			found("b", overflow, "#x", brand, fixing(".bar", true)), found("b", overflow, "#y", logo, fixing(".bar", true))}},
		{"look-alikes with different proved causes", "AB", []report.Finding{found("a", overflow, "#x", brand), found("b", overflow, "#x", logo)}},
		{"a look-alike that was out of budget", "AA", []report.Finding{found("a", overflow, "#x", brand), found("b", overflow, "#x")}},
		{"a rule that a template repeats", "AA", []report.Finding{
			found("a.html", overflow, "#x", own("a.html", 4)), found("b.html", clipped, "#y", own("b.html", 9))}},
		{"two rules of a template that read the same", "ABAB", []report.Finding{
			found("a.html", overflow, "#x", own("a.html", 4)), found("a.html", overflow, "#y", own("a.html", 6)),
			found("b.html", overflow, "#x", own("b.html", 9)), found("b.html", overflow, "#y", own("b.html", 11))}},
		{"unrelated pages that lack one declaration", "AB", []report.Finding{
			found("a.html", overflow, "#x", own("a.html", 4), missing), found("b.html", overflow, "#y", own("b.html", 9), missing)}},

		{"one element", "AA", []report.Finding{found("a", overflow, "#x"), found("a", unreachable, "#x")}},
		{"one element in different layouts", "AB", []report.Finding{found("a", overflow, "#x"), found("a", unreachable, "#x", onDesktop)}},
		{"one element in different directions", "AB", []report.Finding{found("a", overflow, "#app"), found("a", "static-vh", "#app")}},
		{"one element that is also too small", "AB", []report.Finding{found("a", overflow, "#x"), found("a", "target-size", "#x")}},
		{"an error that is a warning elsewhere", "AA", []report.Finding{found("a", overflow, "#x"), found("a", overflow, "#x", warning, onDesktop)}},
		{"the body", "AB", []report.Finding{found("a", overflow, "body"), found("a", "no-scroll", "body")}},
		{"a box and the control that it cuts", "AA", []report.Finding{found("a", overflow, "nav", naming("#x")), found("a", unreachable, "#x")}},
		{"a control and the box that overflows", "AA", []report.Finding{found("a", overflow, "nav"), found("a", unreachable, "#x", naming("nav"))}},
		{"a control in a box that overflows another way", "AB", []report.Finding{
			found("a", overflow, "#app", atBottom), found("a", unreachable, "#x", naming("#app"))}},
		{"one container that clips both", "AB", []report.Finding{
			found("a", "no-scroll", "#x", naming("#app"), hidden), found("a", unreachable, "#y", naming("#app"), hidden)}},
		{"one guessed utility class in one container", "AB", []report.Finding{
			found("a", "no-scroll", "#x", naming("#app"), nowrap), found("a", clipped, "#y", naming("#app"), nowrap)}},
		{"one guessed declaration on a box and its text", "AA", []report.Finding{
			found("a", overflow, "p", nowrap), found("a", "content-spill", "#list", naming("p"), nowrap, onDesktop)}},
	} {
		if got := pattern(idsOf(c.findings...)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAProblemKeepsItsID(t *testing.T) {
	gear := func(page string, edits ...edit) []report.Finding {
		return []report.Finding{found(page, "viewport-overflow", "#gear", edits...), found(page, "unreachable-control", "#gear", edits...)}
	}
	const page = "http://localhost:3000/"
	// People keep links to these ids, so they must not change.
	const stored = "55ca1396494d50ca"
	for name, findings := range map[string][]report.Finding{
		"the same run":   gear(page, guessing(4, "width: 44px")),
		"moved lines":    gear(page, guessing(40, "width: 48px")),
		"another port":   gear("http://localhost:5173/"),
		"other figures":  gear(page, onDesktop, func(f *report.Finding) { f.Message = "it is 3 px past the right edge" }),
		"a proved cause": gear(page, proving("app.css", 2, ".brand", "width: 270px"), fixing(".brand", true)),
		"more pages":     slices.Concat(gear(page), gear(page+"about")),
		"more problems":  append(gear(page), found(page, "viewport-overflow", "#table")),
		"a new warning":  append(gear(page), found(page, "content-spill", "#gear", warning)),
	} {
		if got := idsOf(findings...)[0]; got != stored {
			t.Errorf("with %s, the id is %s", name, got)
		}
	}
	grown := report.Report{Findings: append(gear(page), found(page, "no-scroll", "#gear"))}
	if p := grown.Problems()[0]; p.ID == stored || !slices.Contains(p.Aliases, stored) || !slices.Contains(p.Aliases, grown.FindingFingerprints()[1]) {
		t.Errorf("a problem that breaks one more rule is %+v", p)
	}
}

func TestTheLeadingFindingIsAnErrorWithATriedFix(t *testing.T) {
	r := report.Report{Findings: []report.Finding{
		found("a", "text-clipped", "#x", warning, fixing(".bar", true)),
		found("b", "viewport-overflow", "#x", fixing(".bar", false)),
		found("c", "viewport-overflow", "#x", fixing(".bar", true)),
		found("c", "text-overlap", "#y", warning),
	}}
	if problems, s := r.Problems(), r.Summary(); len(problems) != 2 || problems[0].Lead != 2 || s.Problems != 1 || s.Errors != 2 {
		t.Errorf("got %+v and %+v", problems, s)
	}
}

func TestProblemsOfALargeRunHaveDistinctIDs(t *testing.T) {
	var findings []report.Finding
	for i := range 5000 {
		// These differ only by position, which is no part of an id.
		row := fmt.Sprintf("li:nth-of-type(%d)", i)
		findings = append(findings, found("list", "no-scroll", row, naming("#app")), found("list", "unreachable-control", row, naming("#app")),
			found(fmt.Sprint("page", i), "viewport-overflow", "#gear", proving("app.css", 2, ".brand", "width: 270px")))
	}
	ids := idsOf(findings...)
	if distinct := slices.Compact(slices.Sorted(slices.Values(ids))); len(distinct) != 5001 || distinct[0] == "" {
		t.Errorf("got %d problems", len(distinct))
	}
}

package overflowcli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

const fourBugs = ".a { width: 400px }\n.b { width: 400px }\n.c { width: 400px }\n.d { width: 400px }\n"

// wideRules has an error, with its fix, for each rule of a stylesheet that is too wide.
func wideRules(css string) *report.Report {
	r := &report.Report{}
	for i, line := range strings.Split(css, "\n") {
		if selector, _, wide := strings.Cut(line, " { width: 400px"); wide {
			r.Findings = append(r.Findings, report.Finding{
				Severity: report.Error, Element: report.Element{Selector: selector}, Cells: []report.Cell{{Viewport: "phone-360"}},
				Fix: &report.Fix{
					Selector: selector, Declarations: []string{"width: auto"}, Replaces: []string{"width: 400px"},
					File: "site.css", Line: i + 1, Column: 6, Anchor: "width: 400px", Verified: true,
				},
			})
		}
	}
	return r
}

func TestRoundsOfFixes(t *testing.T) {
	for name, c := range map[string]struct {
		audit func(css string) *report.Report
		// wide lists the rules that stay as they were.
		wide, says string
		code       int
	}{
		"each fix uncovers the next": {func(css string) *report.Report {
			r := wideRules(css)
			for i := range r.Findings[1:] {
				r.Findings[i+1].Fix = nil
			}
			return r
		}, ".d", "stops after 3 rounds", 1},
		"one fix does harm": {func(css string) *report.Report {
			r := wideRules(css)
			if strings.Contains(css, ".c { width: auto") {
				r.Findings = append(r.Findings, report.Finding{Target: "other.html", Severity: report.Error, Cells: []report.Cell{{}}})
			}
			return r
		}, ".c", "site.css:3: .c { width: auto }: it was undone, since other.html then had a new error", 1},
		"the next audit fails": {func(css string) *report.Report {
			if css != fourBugs {
				return &report.Report{Failures: []report.Failure{{Message: "the browser crashed"}}}
			}
			return wideRules(css)
		}, ".a.b.c.d", "the browser crashed", 1},
		"the next audit is interrupted": {func(css string) *report.Report {
			r := wideRules(css)
			r.Incomplete = css != fourBugs
			return r
		}, ".a.b.c.d", "undid the last 4 changes", 2},
		"the page is an old build": {func(string) *report.Report { return wideRules(fourBugs) }, "", "build it again", 1},
		"an old build is traced to another file": {func(css string) *report.Report {
			r := wideRules(fourBugs)
			if css != fourBugs {
				r.Findings[0].Fix.File = "similar.css"
			}
			return r
		}, "", "similar.css:1: .a { width: auto }: the same change was just written", 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := os.WriteFile("site.css", []byte(fourBugs), 0o644); err != nil {
				t.Fatal(err)
			}
			read := func() string {
				content, _ := os.ReadFile("site.css")
				return string(content)
			}
			audit := func(context.Context) *report.Report { return c.audit(read()) }
			var said, wide strings.Builder
			result := applyFixes(t.Context(), audit(t.Context()), audit, &said)
			for _, finding := range wideRules(read()).Findings {
				fmt.Fprint(&wide, finding.Element.Selector)
			}
			if wide.String() != c.wide || !strings.Contains(said.String(), c.says) || result.ExitCode() != c.code {
				t.Errorf("exit %d, with\n%s%s", result.ExitCode(), read(), &said)
			}
			if want := len(audit(t.Context()).Findings); len(result.Findings) != want {
				t.Errorf("the report has %d findings, and the files have %d", len(result.Findings), want)
			}
		})
	}
}

package format_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/format"
)

// repaired has one problem, which breaks two rules on one page and a third on another.
func repaired() *report.Report {
	f := report.Finding{
		Target: "index.html", Rule: "viewport-overflow", Category: "A", Severity: report.Error, Message: "it crosses the edge", Hint: "let it shrink",
		Element: report.Element{Selector: "#gear", Locator: "getByRole('link', { name: 'Settings' })"},
		Cells:   []report.Cell{{Viewport: "phone-360", Chrome: "none"}},
		Origin:  &report.Origin{File: "src/Bar.jsx", Line: 12, Column: 5, Component: "Bar"},
		Fix:     &report.Fix{Selector: ".brand", Declarations: []string{"flex: 1"}, Replaces: []string{"flex: none"}, File: "src/app.css", Line: 2, Verified: true},
	}
	f.SetSource(&report.Source{File: "src/app.css", Line: 2, Column: 3, Declaration: "flex: none", Selector: ".brand", Cause: report.Declared})
	second, third := f, f
	second.Rule, second.Message = "unreachable-control", "it is out of reach"
	third.Target, third.Rule, third.Message, third.Severity = "about.html", "text-clipped", "it is cut off", report.Warning
	fourth := f
	fourth.Target = "about.html"
	return &report.Report{Targets: []report.Target{{Target: "index.html"}, {Target: "about.html"}}, Findings: []report.Finding{f, second, third, fourth}}
}

func TestTextShowsAProblemOnceWithItsFix(t *testing.T) {
	const want = `index.html: error[viewport-overflow]: it crosses the edge
  element  #gear
  locator  getByRole('link', { name: 'Settings' })
  at       phone-360
  also     unreachable-control: it is out of reach
           text-clipped in about.html: it is cut off (a warning)
  source   src/app.css:2:3: flex: none on .brand (proved by experiment)
  origin   src/Bar.jsx:12:5 in <Bar>
  fix      in src/app.css:2 (tried in the page, and it removes the problem)
             .brand {
           -   flex: none;
           +   flex: 1;
             }
  also on  about.html

1 problem (3 errors on 2 pages), 0 warnings in 2 targets
`
	if diff := cmp.Diff(want, write(t, repaired(), format.Text, false)); diff != "" {
		t.Error(diff)
	}
	if got := write(t, repaired(), format.Text, true); !strings.Contains(got, "\x1b[31m-   flex: none;") || !strings.Contains(got, "\x1b[32m+   flex: 1;") {
		t.Errorf("the diff has no colours: %q", got)
	}
}

func TestEveryFormatSaysHowMuchWasTried(t *testing.T) {
	for want, change := range map[string]func(*report.Finding){
		"let it shrink (untried: the time ran out)": func(f *report.Finding) { f.Fix, f.NoFix = nil, "the time ran out" },
		"tried only on another page":                func(f *report.Finding) { f.Fix.Verified = false },
		"+ @media (max-width: 767px) {":             func(f *report.Finding) { f.Fix.Media = "(max-width: 767px)" },
		"+ .brand {":                                func(f *report.Finding) { f.Fix.NewRule = true },
		"(this declaration is missing)":             func(f *report.Finding) { f.Source.Cause = report.Missing },
		"s default)":                                func(f *report.Finding) { f.Source.Cause = report.BrowserDefault },
		"(a guess)":                                 func(f *report.Finding) { f.Source.Cause = report.Guessed },
		"class w-96":                                func(f *report.Finding) { f.Origin.Class = "w-96" },
	} {
		r := repaired()
		r.Findings = r.Findings[:1]
		change(&r.Findings[0])
		for _, name := range []string{"text", "github", "sarif", "junit"} {
			if got := writeAs(t, r, name); !strings.Contains(got, want) {
				t.Errorf("%s lacks %q:\n%s", name, want, got)
			}
		}
	}
}

func TestCIFormatsCountAProblemOnce(t *testing.T) {
	var run struct {
		Failures int `xml:"failures,attr"`
	}
	junit, github, results := writeAs(t, repaired(), "junit"), writeAs(t, repaired(), "github"), sarifResults(t, repaired())
	if err := xml.Unmarshal([]byte(junit), &run); err != nil || run.Failures != 1 || strings.Contains(junit, "no new errors") {
		t.Error(err, junit)
	}
	if strings.Count(github, "::error ") != 1 || strings.Contains(github, "::warning ") || len(results) != 1 {
		t.Fatal(github, results)
	}
	for _, text := range []string{junit, github, results[0].Message.Text} {
		if !strings.Contains(text, "unreachable-control") || !strings.Contains(text, "text-clipped") {
			t.Errorf("a rule is left out: %s", text)
		}
	}
}

func TestSARIFTellsApartLookAlikesWithTwoCauses(t *testing.T) {
	r := repaired()
	r.Findings = slices.Delete(r.Findings, 1, 3)
	r.Findings[1].Fix = nil
	r.Findings[1].SetSource(&report.Source{File: "src/app.css", Line: 8, Declaration: "width: 400px", Cause: report.Declared})
	results := sarifResults(t, r)
	if len(results) != 2 || cmp.Equal(results[0].PartialFingerprints, results[1].PartialFingerprints) {
		t.Errorf("got %+v", results)
	}
}

func TestAnnotationsLandOnTheUsersOwnFile(t *testing.T) {
	root := t.TempDir()
	for _, file := range []string{".git/HEAD", "web/src/app.css", "web/dist/assets/index-CuFiWmeA.css"} {
		file = filepath.Join(root, file)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(".brand {\n  flex: none;\n}\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "web"))
	built := func(f *report.Finding) { f.Source.File = "dist/assets/index-CuFiWmeA.css" }
	for _, c := range []struct {
		name, workspace, want string
		change                func(*report.Finding)
	}{
		{"a hand-written source", "", "web/src/app.css", func(*report.Finding) {}},
		{"an absolute path", "", "web/src/app.css", func(f *report.Finding) { f.Source.File = filepath.Join(root, "web/src/app.css") }},
		{"a workspace", filepath.Join(root, "web"), "src/app.css", func(*report.Finding) {}},
		{"a built source", "", "web/src/Bar.jsx", built},
		{"a source on a server", "", "web/src/Bar.jsx", func(f *report.Finding) { f.Source.File = "http://localhost:5173/app.css" }},
		{"a source with no line", "", "web/src/Bar.jsx", func(f *report.Finding) { f.Source.Line = 0 }},
		{"a utility class", "", "web/src/Bar.jsx", func(f *report.Finding) { f.Origin.Class = "flex-none" }},
		{"no origin", "", "web/dist/assets/index-CuFiWmeA.css", func(f *report.Finding) { built(f); f.Origin = nil }},
	} {
		t.Setenv("GITHUB_WORKSPACE", c.workspace)
		r := repaired()
		c.change(&r.Findings[0])
		github, sarif := writeAs(t, r, "github"), writeAs(t, r, "sarif")
		if !strings.Contains(github, "::error file="+c.want+",") || !strings.Contains(sarif, `"uri": "`+c.want+`"`) || strings.Contains(github+sarif, root) {
			t.Errorf("with %s, want %s:\n%s", c.name, c.want, github)
		}
	}
}

package overflowcli_test

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestAFindingNamesTheCulpritTheDistanceAndTheDeclaration(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"clean":        func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		site := filepath.Join(t.TempDir(), "my site")
		sheet := writeFile(t, filepath.Join(site, "css", "app.css"), save("p { margin: 0 }\n.promo {\n  WIDTH: 374px;\n}\n"))
		page := writeFile(t, filepath.Join(site, "blog", "Post.HTML"), save(head+"\n"+`<link rel="stylesheet" href="/css/app.css"><p class="promo">Café  offer</p>`))
		result := clitest.Audit(page, "--viewport", "Phone-360", "--category", "a", "--viewport", "phone-390")
		if len(result.Findings) != 1 || result.Code != report.ExitFindings {
			t.Fatalf("%s: exit %d: %s%s", name, result.Code, result.Stdout, result.Stderr)
		}
		got := result.Findings[0]
		if diff := cmp.Diff(
			[]any{
				"this box crosses the right edge by 14 px, so the page scrolls sideways", report.Element{Selector: "p.promo", Text: "Café offer", Kind: "p.promo<body.<html.", Locator: "getByText('Café offer')"},
				&report.Source{File: sheet, Line: 3, Column: 3, Declaration: "WIDTH: 374px"},
				[]string{"phone-360", "phone-360/url-bar", "phone-360/gesture-bar", "phone-360/nav-bar", "phone-360/notch"},
			},
			[]any{got.Message, got.Element, got.Source, clitest.Cells(got)},
		); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAStyleAttributeIsPlacedInItsFile(t *testing.T) {
	page := writePage(t, "\n"+tooWide)
	result := clitest.Audit(page, "--viewport", "phone-360")
	if want := (&report.Source{File: page, Line: 2, Column: 23, Declaration: "width: 400px"}); len(result.Findings) != 1 || !cmp.Equal(result.Findings[0].Source, want) {
		t.Fatalf("want %+v in %s", want, result.Stdout)
	}
}

func TestBadUsageGetsOneLineAndExit2(t *testing.T) {
	page := writePage(t, "Fine")
	for want, args := range map[string][]string{
		"no target":                {},
		"unknown viewport":         {page, "--viewport", "phablet"},
		"unknown category":         {page, "--category", "H"},
		`did you mean "no-scroll"`: {page, "--rule", "no-scrol=off"},
		"F has no level":           {page, "--rule", "f"},
		`did you mean "long-text"`: {page, "--variant", "longtext"},
		"chosen categories is off": {page, "--category", "A", "--rule", "A=off"},
		"every category is off":    {page, "--rule", "A=off,B=off,C=off,D=off,E=off,F=off"},
		"or drop --sweep":          {page, "--rule", "A=off,F=off", "--sweep", "320:400"},
		"unknown format":           {page, "--format", "yaml"},
		"unknown flag":             {page, "--fast"},
		"--jobs is 0":              {page, "--jobs", "0"},
		"--timeout is":             {page, "--timeout", "soon"},
		"is not an origin":         {page, "--allow-origin", "example.com/app.css"},
		"no browser can be run":    {page, "--browser", "/no/such/browser"},
		"did not start":            {page, "--browser", "false"},
		"koder-renderer-nothing":   {page, "--renderer", "nothing"},
		"cannot write the report":  {page, "--output", filepath.Join(page, "report.json")},
		"category C (decorative proportion) applies to none": {page, "--category", "C", "--viewport", "desktop-1280"},
		"unknown rule":                {"explain", "nonsense"},
		"write http://localhost:3000": {"localhost:3000"},
	} {
		result := clitest.Command(args...).Finish()
		if result.Code != report.ExitTrouble || !strings.Contains(result.Stderr, want) || strings.Count(result.Stderr, "\n") != 1 {
			t.Errorf("%v: exit %d with %q, want exit 2 and one line with %q", args, result.Code, result.Stderr, want)
		}
	}
}

func TestATargetThatDoesNotLoadFailsAndTheOthersAreAudited(t *testing.T) {
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	site := serve(t, map[string]http.HandlerFunc{
		"/broken": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
		"/data": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, "{}")
		},
		"/archive": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", "attachment")
			fmt.Fprint(w, "bytes")
		},
		"/loop":   func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/loop", http.StatusFound) },
		"/leaves": pageHandler(`<script>location = "/gone"</script>`),
	})
	good := writePage(t, tooWide)
	causes := map[string]string{
		filepath.Join(t.TempDir(), "none.html"):                     "does not exist",
		writeFile(t, filepath.Join(t.TempDir(), "app.css"), "p {}"): "HTML",
		"http://" + closed.Addr().String():                          "refused",
		"ftp://127.0.0.1/":                                          "not a web address",
		site + "/gone":                                              "HTTP 404",
		site + "/broken":                                            "HTTP 500",
		site + "/data":                                              "not HTML",
		site + "/archive":                                           "download",
		site + "/loop":                                              "loop",
		site + "/leaves":                                            "HTTP 404",
	}
	args := []string{"--viewport", "phone-360", "--offline", good}
	for target := range causes {
		args = append(args, target)
	}
	closed.Close()
	result := clitest.Audit(args...)
	if result.Code != report.ExitTrouble || len(result.Targets) != 1 || !foundTooWide(result, good) || strings.Count(result.Stderr, "\n") != len(causes) {
		t.Errorf("exit %d: %s%s", result.Code, result.Stdout, result.Stderr)
	}
	for target, cause := range causes {
		if got := failureOf(result, target); !strings.Contains(got, cause) {
			t.Errorf("%s: got %q, want %q", target, got, cause)
		}
	}
}

func TestExplainListsWhatStrictReports(t *testing.T) {
	page := writePage(t, `<nav id="drawer" style="position: fixed; left: -200px; width: 200px"><a href="#a">Home</a></nav>
<div style="overflow-x: auto"><p id="table" style="width: 900px">Scrolls</p></div>
<div style="overflow-x: auto" data-visual-overflow="allowed-by:table.kmd"><p style="width: 900px">Exempt</p></div>
<div style="height: 2000px"></div>`)
	explained := clitest.Audit(page, "--viewport", "phone-360", "--explain")
	var reasons []string
	for _, harmless := range explained.Harmless {
		reasons = append(reasons, strings.Fields(harmless.Reason)[0]+" "+harmless.Examples[0].ID)
	}
	if want := []string{"content table", "content ", "exempted ", "off drawer"}; explained.Code != report.ExitClean || !cmp.Equal(reasons, want) || len(explained.Findings) > 0 {
		t.Errorf("got %q, want %q, in %s", reasons, want, explained.Stdout)
	}
	strict := clitest.Audit(page, "--viewport", "phone-360", "--strict")
	if len(strict.Findings) != 2 || strict.Findings[0].Element.ID != "drawer" || strict.Findings[1].Element.ID != "table" ||
		len(strict.Exemptions) != 1 || strict.Exemptions[0].Reference != "table.kmd" {
		t.Errorf("got %s", strict.Stdout)
	}
}

func TestFiveRunsGiveTheSameReportWhateverTheJobs(t *testing.T) {
	pages := []string{"../../../examples/demo/faulty/index.html", "../../../examples/demo/faulty/menu.html", "--explain"}
	first := clitest.Audit(pages...)
	for _, jobs := range []string{"1", "2", "3", "6"} {
		if diff := cmp.Diff(first.Stdout, clitest.Audit(append(pages, "--jobs", jobs)...).Stdout); diff != "" || len(first.Findings) == 0 {
			t.Errorf("with %s jobs (-first +this):\n%s%s", jobs, diff, first.Stderr)
		}
	}
}

func TestTheDemoShowsItsBugsAndItsTwinPasses(t *testing.T) {
	faulty := clitest.Audit("../../../examples/demo/faulty/index.html", "../../../examples/demo/faulty/menu.html", "--fix-budget", "5m")
	for rule, id := range map[string]string{
		"clamp-floor": "sun", "drawer-last-item": "sign-out", "viewport-overflow": "settings", "decorative-collision": "red",
		"text-overlap": "forecast-title", "text-clipped": "remind", "content-spill": "notice",
	} {
		found := false
		for _, finding := range faulty.Findings {
			found = found || finding.Rule == rule && finding.Element.ID == id
		}
		if !found {
			t.Errorf("no %s on #%s in %s", rule, id, faulty.Stdout)
		}
	}
	// The gear, the shapes' floor, their collision, the drawer, and three texts.
	wantSevenProblems := func(how string, findings []report.Finding) {
		r := report.Report{Findings: findings}
		if problems := r.Problems(); len(problems) != 7 || r.Summary().Problems != 4 {
			t.Errorf("%s, the problems are %+v", how, problems)
		}
	}
	wantSevenProblems("with experiments", faulty.Findings)
	for i := range faulty.Findings {
		f := &faulty.Findings[i]
		f.Source, f.Suspect, f.Fix = f.Guess(), nil, nil
	}
	wantSevenProblems("by geometry alone", faulty.Findings)
	if fixed := clitest.Audit("../../../examples/demo/fixed/index.html", "../../../examples/demo/fixed/menu.html"); fixed.Code != report.ExitClean || len(fixed.Findings) > 0 {
		t.Errorf("exit %d: %s", fixed.Code, fixed.Stdout)
	}
}

func TestPageTextCannotReachTheTerminalAsEscapes(t *testing.T) {
	page := writePage(t, `<p style="width: 400px"></p><script>Object.assign(document.querySelector("p"), { textContent: "\x1b[2J\x9b\ud800", id: "\x1b]0;" })</script>`)
	result := clitest.Command(page, "--viewport", "phone-360").Finish()
	if result.Code != report.ExitFindings || strings.ContainsAny(result.Stdout+result.Stderr, "\x1b\u009b") || !strings.Contains(result.Stdout, `\x1b[2J`) {
		t.Errorf("exit %d: %q %q", result.Code, result.Stdout, result.Stderr)
	}
}

func TestTheRuleReferenceIsCurrent(t *testing.T) {
	written, err := os.ReadFile("../../../docs/reference/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(clitest.Command("rules", "--markdown").Finish().Stdout, string(written)); diff != "" {
		t.Errorf("run `make docs` (-rules +file):\n%s", diff)
	}
	if explained := clitest.Command("explain", "lone-wrap").Finish(); !strings.Contains(explained.Stdout, "lone-wrap: warning, advisory") {
		t.Errorf("got %q", explained.Stdout)
	}
	if explained := clitest.Command("explain", "Static-VH").Finish(); !strings.Contains(explained.Stdout, "100dvh") {
		t.Errorf("got %q", explained.Stdout)
	}
}

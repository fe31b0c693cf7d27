package csscli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/csscli"
	"github.com/koder-dev/koder-audit/internal/report"
)

const (
	stuck = "#orb { width: clamp(170px, 30vw, 260px) }\n"
	clean = ".dot { width: clamp(17px, 30vw, 260px) }\n"
)

// inFolder writes the files to a folder, which is the working directory until the test ends.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func run(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = cli.Run(t.Context(), args, cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &errs}, csscli.Command)
	return code, out.String(), errs.String()
}

func runJSON(t *testing.T, stdin string, args ...string) (code int, got report.Report) {
	t.Helper()
	code, stdout, stderr := run(t, stdin, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &got); err != nil {
		t.Fatalf("%v\n%s%s", err, stdout, stderr)
	}
	return code, got
}

func TestExitCodesAndMessages(t *testing.T) {
	inFolder(t, map[string]string{
		"stuck.css": stuck, "clean.css": clean, "empty.css": "", "plain.html": "<p>No styles.</p>", "sass/a.scss": stuck,
		"undecided.css": ".a { width: var(--x) }", "broken.css": clean + ".a { color red }", "tall.css": ".a { height: max(170px, 30vw) }",
		"wide.css":        "@media (min-width: 700px) { .a { height: 100vh } }",
		"app/src/App.JSX": `export default () => <main className="h-screen" />`, "flex.tsx": `<a className="flex" />`, "flex.html": `<a class="flex">`,
	})
	for _, c := range []struct {
		args string
		code int
		says string
	}{
		{"clamp-floor clean.css", 0, "0 problems, 0 warnings in 1 target"},
		{"clamp-floor stuck.css", 1, "stuck.css:1:8: error[clamp-floor]"},
		{"clamp-floor stuck.css --viewport 566", 1, "at 566 px wide"},
		{"clamp-floor --viewport 567x400 stuck.css", 0, "0 problems"},
		{"--format=TEXT clamp-floor stuck.css ./stuck.css", 1, "1 problem, 0 warnings in 1 target"},
		{"clamp-floor tall.css", 0, "0 problems"},
		{"clamp-floor --property top,height tall.css stuck.css", 1, "2 problems"},
		{"clamp-floor broken.css", 0, "broken.css:2:6: warning[broken-css]"},
		{"clamp-floor undecided.css clean.css", 0, "1 check undecided"},
		{"static-vh wide.css", 1, "at       phone-360l\n"},
		{"static-vh --viewport phone-390 wide.css", 0, "0 problems"},
		{"static-vh app", 0, "App.JSX:1:39: warning[static-vh]: with the class h-screen"},
		{"static-vh --fail-on-classes app", 1, "App.JSX:1:39: error[static-vh]"},
		{"static-vh flex.tsx", 0, "0 problems"},
		{"static-vh flex.html", 2, "nothing was checked"},
		{"clamp-floor app", 2, "no CSS, HTML"},
		{"static-vh --format patch wide.css", 2, "unknown format"},
		{"clamp-floor undecided.css", 2, "nothing was checked"},
		{"clamp-floor empty.css plain.html", 2, "nothing was checked"},
		{"clamp-floor sass", 2, "no CSS, HTML"},
		{"clamp-floor .", 1, "Sass, Less and Stylus files are not read (1 here)"},
		{"clamp-floor sass/a.scss", 2, "cannot read .scss"},
		{"clamp-floor missing.css stuck.css", 2, "missing.css: cannot be read"},
		{"clamp-floor missing.css stuck.css", 2, "1 problem"},
		{"clamp-floor --viewport wide", 2, "unknown viewport"},
		{"clamp-floor --viewport 0", 2, "out of range"},
		{"clamp-floor --viewport 360 --viewport 390", 2, "takes one --viewport"},
		{"clamp-floor --property height:1px", 2, "not the name of a CSS property"},
		{"clamp-floor --format yaml", 2, "use one of text, json"},
		{"clamp-floor --output nowhere/report.txt", 2, "cannot write the report"},
		{"clamp-floor --colour", 2, "see koder-css-audit clamp-floor --help"},
		{"clamp-flor", 2, "Did you mean this? clamp-floor"},
		{"", 2, "name a check"},
		{"static-vh --help", 0, "allowed-by"},
	} {
		code, stdout, stderr := run(t, "", strings.Fields(c.args)...)
		if code != c.code || !strings.Contains(stdout+stderr, c.says) {
			t.Errorf("%q: want exit %d and %q, got %d:\n%s%s", c.args, c.code, c.says, code, stdout, stderr)
		}
	}
}

func TestEachKindOfFindingGoesToItsList(t *testing.T) {
	const name = "my site/hero shapes.CSS"
	inFolder(t, map[string]string{name: stuck + ".a { width: var(--x) }\n.b { width: max(9rem, 1vw) /* allowed-by:logo.kmd */ }"})
	at := func(line, column int, declaration string) *report.Source {
		return &report.Source{File: name, Line: line, Column: column, Declaration: declaration}
	}
	want := report.Report{
		Schema: 1, Tool: "koder-css-audit", Targets: []report.Target{{Target: name, Viewports: []string{"phone-360"}}}, Failures: []report.Failure{},
		Scope: report.Scope{Categories: []string{"C"}},
		Findings: []report.Finding{{
			Target: name, Rule: "clamp-floor", Category: "C", Severity: report.Error,
			Message: "the floor of 170 px wins over the preferred 108 px at 360 px wide, so the shape only starts to scale at 566.7 px wide",
			Hint:    "lower the floor to 108px or less, or raise the preferred value",
			Element: report.Element{Selector: "#orb", ID: "orb"}, Related: []report.Element{},
			Source: at(1, 8, "width: clamp(170px, 30vw, 260px)"),
			Cells:  []report.Cell{{Viewport: "phone-360", Chrome: "none", State: "default", Amount: 62, Unit: "px"}},
		}},
		Skipped: []report.Skip{{
			Target: name, Kind: report.Undecided, Scope: report.InDeclaration, Rule: "clamp-floor", Reason: "--x is not defined and has no fallback",
			Element: &report.Element{Selector: ".a"}, Source: at(2, 6, "width: var(--x)"),
			Cells: []report.Cell{{Viewport: "phone-360", Chrome: "none", State: "default"}},
		}},
		Exemptions: []report.Exemption{{
			Target: name, Rule: "clamp-floor", Element: report.Element{Selector: ".b"}, Reference: "logo.kmd",
			Source: at(3, 6, "width: max(9rem, 1vw)"),
		}},
	}
	want.AssignProblems()
	_, got := runJSON(t, "", "clamp-floor", name)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestStandardInputIsCSSOrHTML(t *testing.T) {
	for _, input := range []string{"\n" + stuck, "<!doctype html>\n<style>" + stuck + "</style>"} {
		code, got := runJSON(t, input, "clamp-floor", "-")
		if code != 1 || len(got.Findings) != 1 || got.Findings[0].Target != "-" || got.Findings[0].Source.Line != 2 {
			t.Errorf("%q gives exit %d and %+v", input, code, got)
		}
	}
}

func TestOutputGoesToTheFile(t *testing.T) {
	inFolder(t, map[string]string{"a.css": stuck})
	_, want, _ := run(t, "", "clamp-floor")
	code, stdout, _ := run(t, "", "clamp-floor", "--output", "report.txt")
	if written, err := os.ReadFile("report.txt"); code != 1 || stdout != "" || string(written) != want {
		t.Errorf("exit %d, printed %q, wrote %q (%v)", code, stdout, written, err)
	}
}

func TestFoldersLeaveOutWhatGitIgnores(t *testing.T) {
	files := map[string]string{
		".git/info/exclude": "local.css\n",
		".gitignore":        "# built\r\ndist/\r\n*.min.css\r\n!keep.min.css\r\n/top.css\r\n",
		"src/.gitignore":    "\uFEFFdraft*\n",
	}
	for _, name := range strings.Fields(`a.css top.css local.css draft.css notes.txt dist/b.css node_modules/c/c.css
		src/top.css src/d.min.css src/keep.min.css src/draft.css src/deep/e.css src/node_modules/f.css`) {
		files[name] = clean
	}
	inFolder(t, files)
	for folder, want := range map[string]string{
		".":              "a.css draft.css src/deep/e.css src/keep.min.css src/top.css",
		"src":            "src/deep/e.css src/keep.min.css src/top.css",
		"dist":           "dist/b.css",
		"node_modules/c": "node_modules/c/c.css",
		"src/d.min.css":  "src/d.min.css",
	} {
		_, got := runJSON(t, "", "clamp-floor", folder)
		var read []string
		for _, target := range got.Targets {
			read = append(read, filepath.ToSlash(target.Target))
		}
		if strings.Join(read, " ") != want {
			t.Errorf("%s: read %v, want %s", folder, read, want)
		}
	}
}

func TestLinksInAFolder(t *testing.T) {
	inFolder(t, map[string]string{"site/a.css": clean, "elsewhere.css": stuck})
	for link, target := range map[string]string{"site/loop": ".", "site/linked.css": "../elsewhere.css", "site/gone.css": "nothing"} {
		if err := os.Symlink(target, link); err != nil {
			t.Fatal(err)
		}
	}
	_, got := runJSON(t, "", "clamp-floor", "site")
	if len(got.Targets) != 2 || len(got.Findings) != 1 || len(got.Failures) != 1 {
		t.Errorf("want two files, the linked finding and the broken link, got %+v", got)
	}
}

func TestConfigReplacesTheSpecAndCannotBreakTheRun(t *testing.T) {
	for config, want := range map[string]string{
		"\ufeff[audit]\r\nsafe-area-spec = 'docs/phones.md'\r\ntargets = '${UNSET}'": "shows; see docs/phones.md",
		"[audit": "safe-area-spec was not read: koder.toml:1", "[audit]": "Koder's own spec",
	} {
		inFolder(t, map[string]string{"koder.toml": config, "app.css": ".a { height: 100vh }"})
		if code, stdout, stderr := run(t, "", "static-vh"); code != 1 || !strings.Contains(stdout+stderr, want) {
			t.Errorf("with %q, exit %d:\n%s%s", config, code, stdout, stderr)
		}
	}
}

func TestKnownFindingsAreSARIFResultsOnlyOnRequest(t *testing.T) {
	inFolder(t, map[string]string{"stuck.css": stuck})
	run(t, "", "clamp-floor", "--baseline", "debt.json", "--update-baseline", "--allowed-by", "UI-12")
	for flag, want := range map[string]string{"": `"results": []`, "--sarif-suppressions": `"justification": "allowed by UI-12"`} {
		code, stdout, stderr := run(t, "", strings.Fields("clamp-floor --baseline debt.json --format sarif "+flag)...)
		if code != 0 || !strings.Contains(stdout, want) {
			t.Errorf("with %q: exit %d\n%s%s", flag, code, stdout, stderr)
		}
	}
}

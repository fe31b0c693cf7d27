package overflowcli_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// project is a folder to run the command in.
type project string

func newProject(t *testing.T, files map[string]string) project {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(folder, name), text)
	}
	return project(folder)
}

func (p project) run(args ...string) clitest.Result {
	command := clitest.Command(args...)
	command.Dir = string(p)
	return command.Finish()
}

func (p project) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(string(p), name))
	return string(text)
}

func audited(result clitest.Result) (names []string) {
	for _, target := range result.Targets {
		names = append(names, target.Target)
	}
	for _, skip := range result.Skipped {
		names = append(names, "skipped "+skip.Target)
	}
	for _, failure := range result.Failures {
		names = append(names, "failed "+failure.Target)
	}
	return names
}

const oneCell = "[audit]\nviewport = 'phone-360'\ncategory = 'A'\n"

func TestMergedShardsEqualTheSingleRun(t *testing.T) {
	p := newProject(t, map[string]string{
		"koder.toml":  oneCell + "targets = ['site']\n[[audit.allow]]\nselector = '#chat'\nrule = 'viewport-overflow'\nallowed-by = 'UI-7'",
		"site/a.html": head + tooWide, "site/b/index.html": head + `<link rel="stylesheet" href="/site.css"><div id="chat">Chat</div>`,
		"site/c.html": head + "<p>Intro</p>" + tooWide, "site/old.html": `<meta http-equiv="refresh" content="0; url=a.html">`,
		"site/site.css": "#chat { width: 500px }",
	})
	formats := func(prefix string) (args []string) {
		for _, format := range []string{"text", "json", "html", "sarif", "junit", "github"} {
			args = append(args, "--format", format+"="+prefix+format)
		}
		return args
	}
	single := p.run(formats("single.")...)
	if text := p.read("single.text"); single.Code != 1 || strings.Count(text, "error[") != 1 || !strings.Contains(text, "also on  site/c.html") || !strings.Contains(text, "UI-7") {
		t.Fatal(single.Stderr, text)
	}
	for _, n := range "12" {
		p.run("--shard", string(n)+"/2", "--pictures", "--format", fmt.Sprintf("json=%c.json", n))
	}
	if merged := p.run(append(formats("merged."), "merge", "2.json", "1.json")...); merged.Code != 1 {
		t.Fatal(merged.Stderr)
	}
	for _, format := range []string{"text", "json", "html", "sarif", "junit", "github"} {
		if diff := cmp.Diff(p.read("single."+format), p.read("merged."+format)); diff != "" {
			t.Errorf("%s: %.2000s", format, diff)
		}
	}
	writeFile(t, filepath.Join(string(p), "other.json"), strings.Replace(p.read("2.json"), `"settings": "`, `"settings": "0`, 1))
	for files, want := range map[string]string{
		"1.json": "missing shard 2 of 2", "1.json 1.json": "both shard 1", "1.json other.json": "their settings differ", "single.json": "not a shard's report",
	} {
		if result := p.run(append([]string{"merge"}, strings.Fields(files)...)...); result.Code != 2 || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: exit %d, %s", files, result.Code, result.Stderr)
		}
	}
}

func TestABaselineSurvivesAnUnrelatedEdit(t *testing.T) {
	const wide = `<div class="prices" style="width: 400px">Prices</div>`
	p := newProject(t, map[string]string{"koder.toml": oneCell + "targets = 'index.html'\nbaseline = 'debt.json'", "index.html": head + "<div>Intro</div>" + wide})
	if result := p.run("--update-baseline", "--allowed-by", "UI-12"); result.Code != 0 {
		t.Fatal(result.Stderr)
	}
	for _, c := range []struct {
		body, want string
		code       int
	}{
		{"\n<div>News</div><div>Intro</div><main>" + wide + "</main>", "allowed  by UI-12", 0},
		{strings.Replace(wide, "400", "420", 1), "60 px at phone-360, up from 40 px", 1},
		{"<div>Prices</div>", "fixed[viewport-overflow]", 0},
	} {
		writeFile(t, filepath.Join(string(p), "index.html"), head+c.body)
		if result := p.run(); result.Code != c.code || !strings.Contains(result.Stdout, c.want) {
			t.Errorf("exit %d, without %q:\n%s", result.Code, c.want, result.Stdout)
		}
	}
}

func TestACrawlBehindALogin(t *testing.T) {
	t.Setenv("TOKEN", "s3cr3t-token")
	stranger := serve(t, map[string]http.HandlerFunc{"/": func(http.ResponseWriter, *http.Request) { t.Error("the crawl left its origin") }})
	guarded := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer s3cr3t-token" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			pageHandler(body)(w, r)
		}
	}
	links := ""
	for _, href := range []string{"/a#top", "/moved", "/private/x", "/logout", "/export?key=s3cr3t-token", "/gone", "/feed", "/broken", "/terms.pdf", stranger, "mailto:a@b.test"} {
		links += fmt.Sprintf(`<p><a href="%s">Link</a>`, href)
	}
	site := serve(t, map[string]http.HandlerFunc{
		"/{$}": guarded(links), "/a": guarded(`<script>document.write('<a href="/b">B</a>')</script><a href="/">Home</a>`),
		"/b":      guarded(`<div style="width: 400px">Token s3cr3t-token</div>`),
		"/moved":  http.RedirectHandler("/a", http.StatusFound).ServeHTTP,
		"/logout": func(http.ResponseWriter, *http.Request) { t.Error("the crawl logged out") },
		"/feed":   func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "plain words") },
		"/broken": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) },
	})
	p := newProject(t, map[string]string{"koder.toml": oneCell + "crawl = true\nexclude = 'private'\n[audit.login.headers]\nAuthorization = 'Bearer ${TOKEN}'"})
	result := p.run(site, "--format", "json")
	got := strings.Split(strings.ReplaceAll(strings.Join(audited(result), ","), site, ""), ",")
	if diff := cmp.Diff([]string{"", "/a", "/b", "skipped /logout", "skipped /export", "skipped /gone", "skipped /feed", "failed /broken"}, got); diff != "" {
		t.Error(diff, result.Stderr)
	}
	if len(result.Findings) != 1 || strings.Contains(result.Stdout+result.Stderr, "s3cr3t") {
		t.Error(result.Stdout)
	}
}

func TestACrawlOfLocalFiles(t *testing.T) {
	p := newProject(t, map[string]string{
		"koder.toml": oneCell, "site/index.html": head + `<a href="/blog">Blog</a> <a href="gone.html">Gone</a>`,
		"site/blog/index.html": head + `<a href="/about">About</a>`, "site/about.html": head + `<a href="/">Home</a>`, "site/unlinked.html": head,
	})
	want := []string{"site/index.html", "site/blog/index.html", "site/about.html", "skipped site/gone.html"}
	if got := audited(p.run("--crawl", "site/index.html", "--format", "json")); !slices.Equal(got, want) {
		t.Error(got)
	}
}

func TestABadValueInTheConfigIsReportedWithItsLine(t *testing.T) {
	p := newProject(t, map[string]string{"koder.toml": oneCell + "timeout = 'soon'"})
	if result := p.run("index.html"); result.Code != 2 || !strings.Contains(result.Stderr, `koder.toml:4: --timeout is "soon"`) {
		t.Error(result.Stderr)
	}
	p = newProject(t, map[string]string{"koder.toml": "[audit]\nsweep = '320:900'"})
	if result := p.run("index.html", "--category", "E"); !strings.Contains(result.Stderr, "koder.toml:2: --sweep checks viewport overflow (A)") {
		t.Error(result.Stderr)
	}
}

// Each state works the report by keyboard, and waits for what should follow. A step that fails gives exit 2.
const reportStates = `[audit]
viewport = ["phone-360", "desktop-1280"]
timeout = "3m"
[audit.states.searched]
viewports = "desktop"
steps = [
  { fill = { role = "searchbox", name = "Search" }, value = "onerror" },
  { wait-for = { name = "Showing 1 of 2 entries." } },
  { focus = { role = "button", name = "Clear filters" } }, { press = "Enter" },
  { wait-for-gone = "[type=reset]" }, { wait-for = ".entry + .entry" },
]
[audit.states.cell-chosen]
viewports = "desktop"
steps = [
  { focus = "tr:first-child th a" }, { press = "ArrowDown" }, { press = "ArrowRight" }, { press = "Enter" },
  { wait-for = "tr:last-child [aria-current]" }, { wait-for = { name = "Showing 1 of 2 entries." } },
]
[audit.states.enlarged]
steps = [{ focus = ".entry:first-of-type .enlarge" }, { press = "Enter" }, { wait-for = "dialog[open] img" }]
`

func TestTheHTMLReportWorksByKeyboardAndPassesOurOwnAudit(t *testing.T) {
	p := newProject(t, map[string]string{
		"site/a.html": head + `<div style="width: 400px">&lt;img src=x onerror=alert(1)&gt;` + strings.Repeat("w", 30) + "</div>",
		"site/" + strings.Repeat("long", 30) + ".html": head + tooWide, "states.toml": reportStates,
	})
	if made := p.run("site", "--viewport", "phone-360,desktop-1280", "--category", "A", "--format", "html", "-o", "report.html"); made.Code != 1 {
		t.Fatal(made.Stderr)
	}
	result := p.run("--config", "states.toml", "--offline", "report.html", "--format", "json")
	// The enlarged picture is a modal, and the page behind it is all that may be left out.
	if result.Code != 0 || len(result.Findings) > 0 || len(result.Skipped) != 1 || !strings.Contains(result.Skipped[0].Reason, "this layer blocks") || len(result.Targets[0].States) < 3 {
		t.Error(result.Stderr, result.Stdout)
	}
}

func TestConfigReplacesTheSpecThatStaticVHPointsTo(t *testing.T) {
	for setting, want := range map[string]string{
		"": "; see Koder's own spec, specs/app-layout/safe-area.kmd § Web", "safe-area-spec = 'docs/phones.md'": "shows; see docs/phones.md", "safe-area-spec = ''": "shows",
	} {
		p := newProject(t, map[string]string{"koder.toml": "[audit]\n" + setting, "index.html": head + `<main style="height: 100vh">Welcome</main>`})
		result := p.run("index.html", "--viewport", "phone-360", "--category", "B", "--format", "json")
		if hint := result.Findings[0].Hint; !strings.HasSuffix(hint, want) {
			t.Errorf("with %q, the hint is %q", setting, hint)
		}
	}
}

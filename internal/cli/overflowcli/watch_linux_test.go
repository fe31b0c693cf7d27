package overflowcli_test

import (
	"bufio"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

// watching is the command under --watch.
type watching struct {
	*clitest.Process
	t     *testing.T
	lines chan string
}

func startWatching(t *testing.T, args ...string) *watching {
	t.Helper()
	w := &watching{Process: clitest.Command(append(args, "--watch", "--viewport", "phone-360", "--category", "A")...), t: t, lines: make(chan string, 1000)}
	w.Stderr = nil
	stderr, err := w.StderrPipe()
	if err == nil {
		err = w.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Cmd.Process.Kill() })
	go func() {
		defer close(w.lines)
		for lines := bufio.NewScanner(stderr); lines.Scan(); {
			w.lines <- lines.Text()
		}
	}()
	return w
}

func (w *watching) await(text string) string {
	w.t.Helper()
	var passed []string
	for {
		select {
		case line, open := <-w.lines:
			if strings.Contains(line, text) {
				return line
			} else if passed = append(passed, line); open {
				continue
			}
		case <-time.After(3 * time.Minute):
		}
		w.t.Fatalf("%q never came, only %q", text, passed)
	}
}

// expectRound waits for the next report, whose last line must end with a text.
func (w *watching) expectRound(ending string) {
	w.t.Helper()
	if line := w.await("watching for changes"); !strings.Contains(line, ending+"; watching") {
		w.t.Fatalf("expected %q in %q", ending, line)
	}
}

// interrupt expects every process to end.
func (w *watching) interrupt() clitest.Result {
	w.t.Helper()
	processes := descendants(w.Cmd.Process.Pid)
	if err := w.Cmd.Process.Signal(os.Interrupt); err != nil {
		w.t.Fatal(err)
	}
	result := w.Finish()
	expectAllToEnd(w.t, processes)
	return result
}

// save replaces a file in one step, as many editors do.
func save(t *testing.T, path, content string) {
	t.Helper()
	rename(t, writeFile(t, filepath.Join(filepath.Dir(path), ".saving.tmp"), content), path)
}

func rename(t *testing.T, from, to string) {
	t.Helper()
	if err := os.Rename(from, to); err != nil {
		t.Fatal(err)
	}
}

func readFile(path string) string {
	content, _ := os.ReadFile(path)
	return string(content)
}

func TestWatchAuditsThePagesOfAChangedFileAndReportsTheWholeSite(t *testing.T) {
	t.Chdir(t.TempDir())
	const styled = head + `<link rel="stylesheet" href="/app.css"><div id="wide">Wide</div>`
	writeFile(t, "dist/a.html", styled)
	writeFile(t, "dist/b.html", styled)
	writeFile(t, "dist/c.html", head+`<p id="own">Own</p><script>document.head.append(Object.assign(document.createElement("link"), {rel: "stylesheet", href: "late" + ".css"}))</script>`)
	writeFile(t, "dist/app.css", "")
	w := startWatching(t, "dist", "--fix-budget", "0", "--format", "text", "--format", "json=dist/report.json", "--format", "html=dist/report.html")
	w.await("audited 3 pages")

	writeFile(t, "dist/unused.css", "p { width: 900px }")
	save(t, "dist/app.css", "#wide { width: 400px }")
	w.expectRound(": dist/a.html, dist/b.html")

	save(t, "dist/late.css", "#own { width: 500px }")
	w.expectRound(": dist/c.html")

	// A build that writes most files as they were, adds a page and drops one.
	if err := os.CopyFS("next", os.DirFS("dist")); err != nil {
		t.Fatal(err)
	}
	rename(t, "next/b.html", "next/d.html")
	rename(t, "dist", "old")
	w.await("waits for the build")
	rename(t, "next", "dist")
	w.expectRound(": dist/d.html; left out what is gone: dist/b.html")

	result := w.interrupt()
	if result.Code != report.ExitFindings || strings.Count(result.Stdout, "layouts checked") != 4 {
		t.Errorf("exit %d after %s", result.Code, result.Stdout)
	}
	plain := clitest.Audit("dist", "--exclude", "report.html", "--viewport", "phone-360", "--category", "A")
	if diff := cmp.Diff(plain.Stdout, readFile("dist/report.json")); diff != "" || len(plain.Findings) != 3 {
		t.Errorf("a plain run has %d findings, and differs: %s", len(plain.Findings), diff)
	}
}

func TestWatchKeepsFixesAndKnownFindingsAndReadsChangedSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "known.html", head+tooWide)
	if made := clitest.Audit("known.html", "--viewport", "phone-360", "--category", "A", "--baseline", "known.json", "--update-baseline", "--allowed-by", "T-1"); made.Code != 0 {
		t.Fatal(made.Stderr)
	}
	writeFile(t, "new.html", head+`<style>p { width: 500px }</style><p>New</p>`)
	writeFile(t, "good.html", head+"Good")
	writeFile(t, "koder.toml", "[audit]\ntargets = ['.']\nbaseline = 'known.json'")
	w := startWatching(t, "--output", "report.txt")
	w.await("audited 3 pages")
	first := readFile("report.txt")

	save(t, "koder.toml", "[audit]\nstrickt = true")
	w.await(`koder.toml:2: unknown key "strickt"`)
	save(t, "good.html", head+"Still good")
	w.expectRound(": good.html")
	if diff := cmp.Diff(first, readFile("report.txt")); diff != "" || !strings.Contains(first, "tried in the page") || !strings.Contains(first, "1 known") {
		t.Errorf("the report %s became: %s", first, diff)
	}

	save(t, "koder.toml", "[audit]\ntargets = ['good.html']")
	w.await("koder.toml changed")
	w.await("audited 1 page")
	if result := w.interrupt(); result.Code != report.ExitClean || strings.Contains(readFile("report.txt"), "known") {
		t.Errorf("exit %d after %s", result.Code, readFile("report.txt"))
	}
}

func TestWatchStartsOverWhenTheProjectChangesDuringTheAuditOfAURL(t *testing.T) {
	t.Chdir(t.TempDir())
	source, _ := filepath.Abs(writeFile(t, "src/page.txt", "Good"))
	var stall atomic.Bool
	stalled := make(chan struct{}, 1)
	site := serve(t, map[string]http.HandlerFunc{
		"/{$}": func(w http.ResponseWriter, r *http.Request) {
			pageHandler(readFile(source)+`<img src="/image" alt="">`)(w, r)
		},
		"/image": func(_ http.ResponseWriter, r *http.Request) {
			if stall.Swap(false) {
				stalled <- struct{}{}
				<-r.Context().Done()
			}
		},
	})
	awaitStall := func() {
		select {
		case <-stalled:
		case <-time.After(3 * time.Minute):
			t.Fatal("the page was not loaded again")
		}
	}
	w := startWatching(t, site, "--fix-budget", "0", "--timeout", "10m", "--wait", "3m", "--format", "text=report.txt")
	w.await("audited 1 page")

	stall.Store(true)
	save(t, source, "Still good")
	awaitStall()
	save(t, source, tooWide)
	w.expectRound(": " + site)
	last := readFile("report.txt")
	if !strings.Contains(last, "viewport-overflow") {
		t.Errorf("the second change is not in %s", last)
	}

	stall.Store(true)
	save(t, source, "Good again")
	awaitStall()
	if result := w.interrupt(); result.Code != report.ExitTrouble || readFile("report.txt") != last {
		t.Errorf("exit %d, with the report %s", result.Code, readFile("report.txt"))
	}
}

func TestWatchRefusesWhatIsForOneRun(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "watch.toml", "[audit]\nwatch = true")
	writeFile(t, "trees/a.trees.json", "{}")
	for line, want := range map[string]string{
		"--watch a.html --fix":       "--fix would write",
		"--watch a.html --shard 1/2": "drop --shard",
		"--watch a.html --baseline b.json --update-baseline --allowed-by T-1": "--update-baseline would accept",
		"--watch a.html --snapshots s --update-snapshots":                     "--update-snapshots would accept",
		"record --watch a.html --to trees":                                    "drop --watch",
		"--watch trees":                                                       "a recording is not one",
		"a.html --config watch.toml":                                          "give it on the command line",
	} {
		if result := clitest.Command(strings.Fields(line)...).Finish(); result.Code != report.ExitTrouble || !strings.Contains(result.Stderr, want) {
			t.Errorf("%s: exit %d: %s", line, result.Code, result.Stderr)
		}
	}
}

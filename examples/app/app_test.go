// Package app_test audits a single-page app that is made of real libraries, from its built folder.
package app_test

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// apiDelay is longer than the time that a page is given to settle when it has nothing pending.
const apiDelay = 700 * time.Millisecond

func serveAPI(t *testing.T) string {
	t.Helper()
	files := http.FileServer(http.Dir("data"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(apiDelay)
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// buildAndAudit names the pages dist/index.html, dist/loans and dist/order.
func buildAndAudit(t *testing.T, buildFlags ...string) clitest.Result {
	t.Helper()
	api, folder := serveAPI(t), t.TempDir()
	args := append([]string{"build.mjs", "--out", filepath.Join(folder, "dist"), "--api", api}, buildFlags...)
	if output, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput(); err != nil {
		t.Fatalf("the app could not be built, which needs Node and `npm ci`: %v\n%s", err, output)
	}
	audit := clitest.Command("dist", "--crawl", "--discover", "--viewport", "phone-360", "--offline", "--allow-origin", api,
		"--timeout", "5m", "--wait", "1m", "--fix-budget", "5m", "--format", "json")
	audit.Dir = folder
	return audit.Finish()
}

func TestTheCorrectBuildHasNoError(t *testing.T) {
	t.Parallel()
	result := buildAndAudit(t)
	undecided := slices.ContainsFunc(result.Skipped, func(skip report.Skip) bool { return skip.Kind == report.Undecided })
	if result.Code != report.ExitClean || undecided {
		t.Errorf("exit %d\n%s%s", result.Code, result.Stdout, result.Stderr)
	}
	opened := map[string][]string{}
	for _, target := range result.Targets {
		opened[target.Target] = slices.Sorted(slices.Values(target.Discovered))
	}
	want := map[string][]string{"dist/index.html": {"open Calendar", "open Filter", "open Rules"}, "dist/loans": nil, "dist/order": {"open Variety"}}
	if diff := cmp.Diff(want, opened); diff != "" {
		t.Error(diff)
	}
}

func TestEachPlantedBugIsFound(t *testing.T) {
	t.Parallel()
	result := buildAndAudit(t, "--faulty")
	bugs := map[string]bug{
		"the wide table":       {"dist/loans", "default", "viewport-overflow", "#loans"},
		"the cropped menu":     {"dist/index.html", "open Filter", "unreachable-control", "#filter-menu"},
		"the tall dialog":      {"dist/index.html", "open Rules", "unreachable-control", "#close-rules"},
		"the wide second tab":  {"dist/index.html", "open Calendar", "viewport-overflow", "#calendar"},
		"the toast that stays": {"dist/order", "default", "unreachable-submit", "#reserve"},
	}
	for name, planted := range bugs {
		at := slices.IndexFunc(result.Findings, planted.isNamedBy)
		if at < 0 {
			t.Errorf("%s was not found", name)
			continue
		}
		// The toast's cause is in a script.
		if f := result.Findings[at]; (f.Fix == nil || !f.Fix.Verified) && planted.selector != "#reserve" {
			t.Errorf("%s has no fix that was tried: %s", name, f.NoFix)
		}
	}
	for _, finding := range result.Findings {
		if finding.Severity == report.Error && !slices.ContainsFunc(slices.Collect(maps.Values(bugs)), func(b bug) bool { return b.causes(finding) }) {
			t.Errorf("no planted bug explains %s on %s: %s", finding.Rule, finding.Element.Selector, finding.Message)
		}
	}
	if result.Code != report.ExitFindings || t.Failed() {
		t.Errorf("exit %d\n%s%s", result.Code, result.Stdout, result.Stderr)
	}
}

// bug is where a planted bug shows, and the error that it must give.
type bug struct{ page, state, rule, selector string }

func (b bug) causes(finding report.Finding) bool {
	return finding.Target == b.page && finding.Cells[0].State == b.state
}

func (b bug) isNamedBy(finding report.Finding) bool {
	return b.causes(finding) && finding.Severity == report.Error && finding.Rule == b.rule && strings.HasPrefix(finding.Element.Selector, b.selector)
}

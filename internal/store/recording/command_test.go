package recording_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// version1 is never recorded again: it stands for the files that users have committed.
const version1 = "testdata/version-1.trees.json"

func record(t *testing.T, flags ...string) (live clitest.Result, path, content string) {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "my trees")
	live = clitest.Audit(append([]string{"record", "--to", folder, "--timeout", "3m", "testdata/page.html"}, flags...)...)
	paths, _ := filepath.Glob(filepath.Join(folder, "*"))
	if live.Code != 0 || len(paths) != 1 {
		t.Fatalf("exit %d, and wrote %q: %s", live.Code, paths, live.Stderr)
	}
	written, err := os.ReadFile(paths[0])
	if err != nil {
		t.Fatal(err)
	}
	return live, paths[0], string(written)
}

func edited(t *testing.T, pattern, replacement string) (path string) {
	t.Helper()
	content, err := os.ReadFile(version1)
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(t.TempDir(), "edited.trees.json")
	if err := os.WriteFile(path, regexp.MustCompile(pattern).ReplaceAll(content, []byte(replacement)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func findings(result clitest.Result) (names []string) {
	for _, finding := range result.Findings {
		names = append(names, finding.Element.ID+" "+finding.Rule)
	}
	return names
}

func hasSkip(result clitest.Result, kind report.SkipKind, reason string) bool {
	return slices.ContainsFunc(result.Skipped, func(s report.Skip) bool { return s.Kind == kind && strings.Contains(s.Reason, reason) })
}

func TestASecondRecordingHasTheSameBytesAndGivesTheLiveReport(t *testing.T) {
	flags := []string{"--viewport", "phone-360,tablet-768", "--category", "A,D", "--strict", "--explain"}
	live, path, first := record(t, append(flags, "--jobs", "1")...)
	_, _, second := record(t, append(flags, "--jobs", "3")...)
	if diff := cmp.Diff(first, second); diff != "" {
		t.Errorf("(-first +second):\n%s", diff)
	}
	replayed := clitest.Audit(append(flags, "--browser", "no-such-browser", filepath.Dir(path))...)
	if diff := cmp.Diff(live.Report, replayed.Report); diff != "" || replayed.Code != report.ExitFindings {
		t.Errorf("exit %d (-live +replayed):\n%s", replayed.Code, diff)
	}
	if named := clitest.Audit(path, "--category", "A,E"); named.Code != report.ExitTrouble || !strings.Contains(named.Stderr, "lacks the categories E") {
		t.Errorf("exit %d: %s", named.Code, named.Stderr)
	}
	if all := clitest.Audit(path); all.Code != report.ExitFindings || !hasSkip(all, report.Skipped, "lacks the categories B, C, E") {
		t.Errorf("exit %d: %+v", all.Code, all.Skipped)
	}
}

func TestAVersion1RecordingIsStillJudged(t *testing.T) {
	result := clitest.Audit(version1, "--viewport", "phone-360")
	for _, want := range []string{"wide viewport-overflow", "last unreachable-control", "dot viewport-overflow"} {
		if !slices.Contains(findings(result), want) {
			t.Errorf("no %s among %q", want, findings(result))
		}
	}
	if slices.Contains(findings(result), "hero static-vh") {
		t.Error("an empty box that is 100vh high is an error")
	}
	var skipped []string
	for _, skip := range result.Skipped {
		skipped = append(skipped, string(skip.Kind)+" "+skip.Rule)
	}
	// It has nothing that the rules of content need, so they must not pass.
	want := []string{
		"skipped breakpoint-gap", "skipped content-covered", "skipped content-spill", "skipped content-squashed",
		"skipped lone-wrap", "skipped row-misaligned", "skipped text-clipped", "skipped text-overlap",
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(skipped))); diff != "" || result.Code != report.ExitFindings {
		t.Errorf("exit %d (-want +got):\n%s%s", result.Code, diff, result.Stderr)
	}
}

func TestAViewportThatWasNotRecordedDoesNotPass(t *testing.T) {
	for _, viewports := range []string{"tablet-768", "phone-360,tablet-768"} {
		if result := clitest.Audit(version1, "--viewport", viewports); result.Code != report.ExitTrouble || !strings.Contains(result.Stderr, "lacks the viewports tablet-768") {
			t.Errorf("%s: exit %d: %s", viewports, result.Code, result.Stderr)
		}
	}
	if result := clitest.Audit(version1); !hasSkip(result, report.Skipped, "lacks the viewports phone-390, phone-412") {
		t.Errorf("%+v", result.Skipped)
	}
}

func TestASelectorThatWasNotRecordedIsNamedOnce(t *testing.T) {
	config := filepath.Join(t.TempDir(), "koder.toml")
	if err := os.WriteFile(config, []byte("[[audit.allow]]\nselector = '.chat'\nrule = ['A', 'E']\nallowed-by = 'UI-1'\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	skips := slices.DeleteFunc(clitest.Audit(version1, "--config", config).Skipped, func(s report.Skip) bool { return s.Scope != report.InExemption })
	if len(skips) != 1 || !strings.Contains(skips[0].Reason, "what .chat finds") {
		t.Errorf("%+v", skips)
	}
}

func TestAMissingAnswerIsUndecidedAndDoesNotPass(t *testing.T) {
	for question, path := range map[string]string{
		"its animated elements": edited(t, `(?s),\s*"takes":\[.*?\n\]`, ""),
		"what lies over":        edited(t, `(?s),\s*"looks":\[.*?\n\]`, ""),
		"that #hero declares":   edited(t, `"declared":\{"height"`, `"declared":{"color"`),
		"this layout":           edited(t, `"chrome":\{"id":"notch"`, `"chrome":{"id":"island"`),
	} {
		result := clitest.Audit(path, "--viewport", "phone-360")
		if result.Code != report.ExitTrouble || !hasSkip(result, report.Undecided, question) {
			t.Errorf("%s: exit %d, %+v: %s", question, result.Code, result.Skipped, result.Stderr)
		}
	}
	result := clitest.Audit(edited(t, `"tried":\{[^}]*\}`, `"tried":{}`), "--viewport", "phone-360", "--category", "E")
	if !hasSkip(result, report.Undecided, "") {
		t.Errorf("an untried scroller passed: %s", result.Stdout)
	}
}

func TestABadRecordingIsNamedAndTheOthersAreJudged(t *testing.T) {
	bad := edited(t, `(?s)"nodes".*`, "")
	result := clitest.Audit(bad, version1)
	if result.Code != report.ExitTrouble || len(result.Failures) != 1 || result.Failures[0].Target != bad || len(result.Findings) == 0 {
		t.Errorf("exit %d: %s", result.Code, result.Stderr)
	}
}

package overflowcli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

// released was recorded before content (F) existed. It has two errors of viewport-overflow and one of unreachable-control.
const released = "../../store/recording/testdata/version-1.trees.json"

// outcome lists a run's findings and levels.
func outcome(result clitest.Result) (lines []string) {
	for _, f := range result.Findings {
		lines = append(lines, string(f.Severity)+" "+f.Rule)
	}
	for _, e := range result.Exemptions {
		if e.Level != "" {
			lines = append(lines, e.Rule+"="+e.Level)
		}
	}
	return slices.Compact(lines)
}

func TestTheMoreSpecificLevelWinsAndThenTheFlag(t *testing.T) {
	file := writeFile(t, filepath.Join(t.TempDir(), "koder.toml"), "[audit.rules]\nviewport-overflow = 'warning'\nE = 'off'\n")
	for flags, want := range map[string][]string{
		"F=error":                   {"warning viewport-overflow", "E=off", "viewport-overflow=warning"},
		"a=ERROR,e=warning":         {"warning viewport-overflow", "warning unreachable-control", "E=warning", "viewport-overflow=warning"},
		"Viewport-Overflow=off":     {"E=off", "viewport-overflow=off"},
		"unreachable-control=error": {"error unreachable-control", "warning viewport-overflow", "E=off", "viewport-overflow=warning"},
	} {
		result := clitest.Audit(released, "--config", file, "--rule", flags)
		if diff := cmp.Diff(want, outcome(result)); diff != "" || (result.Code == report.ExitFindings) != strings.HasPrefix(want[0], "error") {
			t.Errorf("%s: exit %d: %s%s", flags, result.Code, result.Stderr, diff)
		}
	}
}

func TestWhatWCAGCannotCheckDoesNotPass(t *testing.T) {
	result := clitest.Command(released, "--wcag", "--category", "A,E", "--rule", "A=warning,E=warning").Finish()
	if result.Code != report.ExitTrouble || !strings.Contains(result.Stdout, "keyboard and touch (G), which --category leaves out") {
		t.Errorf("exit %d: %s%s", result.Code, result.Stdout, result.Stderr)
	}
}

func TestAnOldRecordingSkipsContentInOneLineAndStillPasses(t *testing.T) {
	result := clitest.Command(released, "--rule", "A=warning,E=warning", "--fail-on-undecided").Finish()
	if result.Code != report.ExitClean || strings.Count(result.Stdout, "skipped[") != 1 || !strings.Contains(result.Stdout, "skipped[F]") {
		t.Errorf("exit %d: %s%s", result.Code, result.Stdout, result.Stderr)
	}
}

func TestShardsKeepTheirLevelsAndMustAgreeOnThem(t *testing.T) {
	folder := t.TempDir()
	shard := func(part string, flags ...string) string {
		file := filepath.Join(folder, part[:1]+strings.Join(flags, ""))
		clitest.Audit(append(flags, released, "--shard", part, "--output", file)...)
		return file
	}
	first := shard("1/2", "--rule=A=off", "--rule=E=warning")
	merged := clitest.Audit("merge", first, shard("2/2", "--rule=e=warning,a=off"))
	if diff := cmp.Diff([]string{"warning unreachable-control", "A=off", "E=warning"}, outcome(merged)); diff != "" || len(merged.Exemptions) != 2 {
		t.Error(merged.Stderr, merged.Exemptions, diff)
	}
	for _, other := range []string{"--rule=F=error", "--variant=rtl", "--wcag"} {
		if result := clitest.Audit("merge", first, shard("2/2", "--rule=A=off,E=warning", other)); !strings.Contains(result.Stderr, "their settings differ") {
			t.Errorf("%s: exit %d: %s", other, result.Code, result.Stderr)
		}
	}
}

func TestABaselineSurvivesChangesOfLevel(t *testing.T) {
	file := filepath.Join(t.TempDir(), "baseline.json")
	update := func(level string) string {
		clitest.Audit(released, "--baseline", file, "--update-baseline", "--allowed-by", "UI-1", "--rule", level)
		text, _ := os.ReadFile(file)
		return string(text)
	}
	if lowered := update("A=warning"); update("A=off") != lowered {
		t.Error("an update with the rules off changed their entries")
	}
	if raised := clitest.Audit(released, "--baseline", file); raised.Code != report.ExitClean || len(raised.Baseline.Known) != 3 {
		t.Errorf("exit %d: %s", raised.Code, raised.Stdout)
	}
}

func TestLevelsReachTheRulesThatNoLayoutRuns(t *testing.T) {
	const body = `<link rel="stylesheet" href="none.css"><p data-visual-overflow="allowed-by:UI-1">Fits</p>`
	page := writePage(t, body)
	audit := func(flags ...string) []string {
		return outcome(clitest.Audit(append(flags, page, "--viewport", "desktop-1280", "--category", "A", "--snapshots", filepath.Dir(page))...))
	}
	got := audit("--update-snapshots", "--rule", "A=error,resource-failed=error")
	writeFile(t, page, head+body+"<style>p { margin-top: 90px }</style>")
	got = append(got, audit("--rule", "unused-exemption=error,resource-failed=off,snapshot-changed=warning")...)
	want := []string{
		"error resource-failed", "warning unused-exemption",
		"error unused-exemption", "warning snapshot-changed", "resource-failed=off", "snapshot-changed=warning",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

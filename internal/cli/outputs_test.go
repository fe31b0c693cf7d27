//go:build unix

package cli_test

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/jsonreport"
)

func outputs(t *testing.T, args ...string) *cli.Outputs {
	t.Helper()
	var o cli.Outputs
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	o.Declare(set)
	if err := set.Parse(args); err != nil {
		t.Fatal(err)
	}
	return &o
}

func overflowing() *report.Report {
	return &report.Report{Findings: []report.Finding{{Rule: "viewport-overflow", Cells: []report.Cell{{Viewport: "phone-360", Amount: 14}}}}}
}

func oldReport(t *testing.T) (path string) {
	path = filepath.Join(t.TempDir(), "report.json")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// holds also fails if a temporary file was left beside the report.
func holds(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != want || len(beside) != 1 {
		t.Errorf("the file holds %q (%v), in a folder of %v; want %q alone", got, err, beside, want)
	}
}

func TestOutputIsReplacedAtomically(t *testing.T) {
	path, link := oldReport(t), filepath.Join(t.TempDir(), "link.json")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if err := outputs(t, "--format=json", "--output", link).Emit(overflowing(), io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	if seen, _ := io.ReadAll(reader); string(seen) != "old" {
		t.Errorf("a reader of the old report saw %q", seen)
	}
	var want strings.Builder
	if err := jsonreport.Write(&want, overflowing()); err != nil {
		t.Fatal(err)
	}
	holds(t, path, want.String())
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions were not kept: %v, %v", info, err)
	}
}

func TestAFailedWriteLeavesTheOldReport(t *testing.T) {
	path, broken := oldReport(t), overflowing()
	broken.Findings[0].Cells[0].Amount = math.NaN()
	if err := outputs(t, "--format=json", "--output", path).Emit(broken, io.Discard, io.Discard); err == nil {
		t.Error("NaN was written as JSON")
	}
	holds(t, path, "old")
}

func TestCheckOutput(t *testing.T) {
	path := oldReport(t)
	for _, usable := range []string{"", "-", os.DevNull, path, path + ".new"} {
		if err := outputs(t, "--output", usable).Check(); err != nil {
			t.Errorf("%q: %v", usable, err)
		}
	}
	holds(t, path, "old")
	for _, unusable := range []string{filepath.Dir(path), filepath.Join(path+".missing", "report.json")} {
		if err := outputs(t, "--output", unusable).Check(); err == nil || !strings.Contains(err.Error(), unusable) {
			t.Errorf("%q: got %v, want an error that names it", unusable, err)
		}
	}
}

func TestFailuresArePrintedOnceOnStandardError(t *testing.T) {
	var stdout, stderr strings.Builder
	r := report.Report{Tool: "tool", Failures: []report.Failure{{Target: "a.html", Message: "timed\x1b out"}}}
	err := outputs(t).Emit(&r, &stdout, &stderr)
	if err != nil || stderr.String() != "tool: a.html: timed\\x1b out\n" || strings.Contains(stdout.String(), "timed") {
		t.Errorf("printed %q and %q (%v)", &stdout, &stderr, err)
	}
}

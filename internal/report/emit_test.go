//go:build unix

package report_test

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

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
	if err := overflowing().Emit(io.Discard, io.Discard, report.JSON, link); err != nil {
		t.Fatal(err)
	}
	if seen, _ := io.ReadAll(reader); string(seen) != "old" {
		t.Errorf("a reader of the old report saw %q", seen)
	}
	holds(t, path, write(t, overflowing(), report.JSON, false))
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the permissions were not kept: %v, %v", info, err)
	}
}

func TestAFailedWriteLeavesTheOldReport(t *testing.T) {
	path, broken := oldReport(t), overflowing()
	broken.Findings[0].Cells[0].Amount = math.NaN()
	if err := broken.Emit(io.Discard, io.Discard, report.JSON, path); err == nil {
		t.Error("NaN was written as JSON")
	}
	holds(t, path, "old")
}

func TestCheckOutput(t *testing.T) {
	path := oldReport(t)
	for _, usable := range []string{"", "-", os.DevNull, path, path + ".new"} {
		if err := report.CheckOutput(usable); err != nil {
			t.Errorf("%q: %v", usable, err)
		}
	}
	holds(t, path, "old")
	for _, unusable := range []string{filepath.Dir(path), filepath.Join(path+".missing", "report.json")} {
		if err := report.CheckOutput(unusable); err == nil || !strings.Contains(err.Error(), unusable) {
			t.Errorf("%q: got %v, want an error that names it", unusable, err)
		}
	}
}

func TestFailuresAreToldOnceOnStandardError(t *testing.T) {
	var stdout, stderr strings.Builder
	r := report.Report{Tool: "tool", Failures: []report.Failure{{Target: "a.html", Message: "timed out"}}}
	err := r.Emit(&stdout, &stderr, report.Text, "")
	if err != nil || stderr.String() != "tool: a.html: timed out\n" || strings.Contains(stdout.String(), "timed out") {
		t.Errorf("printed %q and %q (%v)", &stdout, &stderr, err)
	}
}

package patch_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/patch"
)

func reportOf(fixes []report.Fix) *report.Report {
	r := &report.Report{}
	for _, fix := range fixes {
		r.Findings = append(r.Findings, report.Finding{Fix: &fix})
	}
	return r
}

func diffOf(t *testing.T, fixes []report.Fix) string {
	t.Helper()
	var diff strings.Builder
	if err := patch.Write(&diff, reportOf(fixes)); err != nil {
		t.Fatal(err)
	}
	return diff.String()
}

func run(t *testing.T, folder, input string, args ...string) {
	t.Helper()
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Stdin = folder, strings.NewReader(input)
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s\n%s", args, err, out, input)
	}
}

func TestGitAndPatchTakeTheDiff(t *testing.T) {
	for _, program := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
		top := t.TempDir()
		run(t, top, "", "git", "init", "-q")
		t.Chdir(filepath.Dir(write(t, filepath.Join(top, "apps/web/readme"), "")))
		var fixes []report.Fix
		before, after := map[string]string{}, map[string]string{}
		for folder, newline := range map[string]string{"lf": "\n", `"crlf" é`: "\r\n", "cr": "\r"} {
			for _, c := range edits {
				name := filepath.Join(folder, c.name)
				fixes = append(fixes, place(t, name, strings.ReplaceAll(c.before, "\n", newline), c.fixes...)...)
				before[name] = read(t, name)
			}
		}
		for _, file := range patch.New(fixes).Files {
			after[file.Name] = file.After
		}
		diff := diffOf(t, fixes)
		for name, want := range before {
			if read(t, name) != want {
				t.Errorf("writing the diff changed %s", name)
			}
		}
		run(t, top, diff, program...)
		for name := range before {
			if got := read(t, name); got != after[name] {
				t.Errorf("%v gave %s as %q", program, name, got)
			}
		}
	}
}

func TestTheDiffAppliesWithoutGit(t *testing.T) {
	here, elsewhere := t.TempDir(), t.TempDir()
	t.Chdir(here)
	if diff := diffOf(t, place(t, "dist/a.css", ".a { §width: 400px }", add...)); diff != "" {
		t.Errorf("there is nothing to change, but the diff is %q", diff)
	}
	for root, name := range map[string]string{here: "css/a.css", elsewhere: filepath.Join(elsewhere, "a.css")} {
		fixes := place(t, name, ".a { §width: 400px }", rewrite...)
		if notes := patch.Notes(reportOf(fixes)); (len(notes) == 1) != (root == elsewhere) {
			t.Errorf("%s: the notes are %q", name, notes)
		}
		if run(t, root, diffOf(t, fixes), "git", "apply"); read(t, name) != ".a { width: 100% }" {
			t.Errorf("%s is %q", name, read(t, name))
		}
	}
}

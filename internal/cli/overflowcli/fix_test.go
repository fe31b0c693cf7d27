package overflowcli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func runIn(folder string, args ...string) clitest.Result {
	process := clitest.Command(args...)
	process.Dir = folder
	return process.Finish()
}

func TestFixRepairsTheDemoAsItsPatchDoes(t *testing.T) {
	t.Parallel()
	const demo = "../../../examples/demo"
	fixed, patched := t.TempDir(), t.TempDir()
	if os.CopyFS(fixed, os.DirFS(demo)) != nil || os.CopyFS(patched, os.DirFS(demo)) != nil {
		t.Fatal("cannot copy the demo")
	}
	args := []string{"--category", "A,B,E", "--viewport", "phone-360", "faulty"}
	diff := runIn(patched, append(args, "--format", "patch")...)
	if diff.Code != 1 || contentOf(t, patched, "faulty/site.css") != contentOf(t, demo, "faulty/site.css") {
		t.Fatalf("exit %d, or the stylesheet has changed: %s", diff.Code, diff.Stderr)
	}
	git := exec.Command("git", "apply")
	git.Dir, git.Stdin = patched, strings.NewReader(diff.Stdout)
	if out, err := git.CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", out, diff.Stdout)
	}

	result := runIn(fixed, append(args, "--fix", "--format", "json")...)
	if result.Code != 0 || len(result.Findings) > 0 || len(result.Targets) != 2 || !strings.Contains(result.Stderr, "changed faulty/site.css:") {
		t.Errorf("exit %d: %s%s", result.Code, result.Stderr, result.Stdout)
	}
	if got, want := contentOf(t, fixed, "faulty/site.css"), contentOf(t, patched, "faulty/site.css"); got != want {
		t.Errorf("--fix wrote\n%s\nand the patch\n%s", got, want)
	}
}

func TestFixRefusesWhatItCannotGoWith(t *testing.T) {
	t.Parallel()
	folder := filepath.Dir(writePage(t, tooWide))
	writeFile(t, filepath.Join(folder, "fix.toml"), "[audit]\nfix = true\n")
	writeFile(t, filepath.Join(folder, "trees/page.trees.json"), "{}")
	for args, says := range map[string]string{
		"--config fix.toml page.html":                                        "give it on the command line",
		"record --fix --to trees page.html":                                  "record does not change files",
		"--fix --shard 1/2 page.html":                                        "one shard",
		"--fix --baseline b.json --update-baseline --allowed-by X page.html": "run --fix first",
		"--fix --snapshots s --update-snapshots page.html":                   "run --fix first",
		"--fix --fix-budget 0 page.html":                                     "--fix-budget 0",
		"--fix trees/page.trees.json":                                        "a recording",
		"--fix trees":                                                        "a recording",
	} {
		if result := runIn(folder, strings.Fields(args)...); result.Code != 2 || result.Stdout != "" || !strings.Contains(result.Stderr, says) {
			t.Errorf("%s: exit %d: %s", args, result.Code, result.Stderr)
		}
	}
}

package overflowcli_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// alwaysInstalled leaves out WebKit, which has a test target of its own.
var alwaysInstalled = []string{"chromium", "firefox", "terminal", "android", "ios", "flutter", "ods-web", "ods-terminal"}

func TestBuiltInRenderersPassVerify(t *testing.T) {
	for _, name := range alwaysInstalled {
		if name == "firefox" {
			// plugins/webdriver verifies it, beside WebKit.
			continue
		}
		if result := clitest.Command("plugins", "verify", name).Finish(); result.Code != 0 || !strings.Contains(result.Stdout, "ok      shutdown") {
			t.Errorf("%s: %s%s", name, result.Stdout, result.Stderr)
		}
	}
}

func columns(table string) map[string][]string {
	var names []string
	cells := map[string][]string{}
	for line := range strings.Lines(table) {
		if row := strings.Split(strings.TrimSpace(line), "|"); len(row) > 1 {
			if names == nil {
				names = row
			}
			for i, cell := range row {
				cells[names[i]] = append(cells[names[i]], cell)
			}
		}
	}
	delete(cells, "")
	return cells
}

func TestTheTableOfRenderersIsCurrent(t *testing.T) {
	stored, _ := os.ReadFile("../../../docs/reference/renderer-table.md")
	result := clitest.Command(append([]string{"plugins", "--markdown"}, alwaysInstalled...)...).Finish()
	now := columns(result.Stdout)
	for name, column := range now {
		if !slices.Equal(column, columns(string(stored))[name]) {
			t.Errorf("the column%sis stale: run make docs", name)
		}
	}
	if len(now) != len(alwaysInstalled)+1 {
		t.Errorf("the table has %d columns:\n%s", len(now), result.Stderr)
	}
}

func TestAPinnedPluginRunsOnlyIfItIsThatFile(t *testing.T) {
	p := newProject(t, map[string]string{"koder.toml": "[audit.plugins.mine]\nsha256 = '" + strings.Repeat("AB", 32) + "'"})
	plugin := writeFile(t, filepath.Join(string(p), "koder-renderer-mine"), "#!/bin/sh\ntouch started\n")
	if err := os.Chmod(plugin, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", string(p)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	var digest string
	for _, args := range [][]string{{"--renderer", "mine", "x"}, {"plugins", "verify", plugin}, {"plugins", "mine"}} {
		result := p.run(args...)
		_, digest, _ = strings.Cut(result.Stdout+result.Stderr, "has the SHA-256 ")
		if _, err := os.Stat(filepath.Join(string(p), "started")); err == nil || len(digest) < 64 {
			t.Fatalf("%v: %s%s", args, result.Stdout, result.Stderr)
		}
	}
	writeFile(t, filepath.Join(string(p), "koder.toml"), "[audit.plugins.mine]\nsha256 = '"+digest[:64]+"'")
	if result := p.run("--renderer", "mine", "x"); !strings.Contains(result.Stderr, "ended before its handshake") {
		t.Error(result.Stderr)
	}
}

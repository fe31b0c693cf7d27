package store_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/store"
)

// Committed files are found by these names, so they can never change.
func TestNamesStayAsTheyAre(t *testing.T) {
	for text, want := range map[string]string{
		"index.html":                 "index.html",
		"./site/index.html":          "site-index.html@aef9cf1e2772",
		"http://localhost:3000/?a=b": "localhost-3000-a-b@e8f84e130017",
	} {
		if got := store.Name(text); got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}

func TestNamesAreSafeAndDistinctWhereCaseIsIgnored(t *testing.T) {
	safe, seen := regexp.MustCompile(`^\w[\w.@-]{0,90}$`), map[string]string{}
	long := strings.Repeat("a", 300)
	for _, text := range []string{"", "..", "../a", "a/b", "a-b", "a b", "A-b", "a-b.", "nul", "con.html", "首页", "关于", "x" + long, "y" + long} {
		name := strings.ToLower(store.Name(text))
		if other, taken := seen[name]; taken || !safe.MatchString(name) || strings.HasPrefix(name, "con.") || name == "nul" {
			t.Errorf("%q is %q (as is %q)", text, name, other)
		}
		seen[name] = text
	}
}

func TestAFailedWriteNamesThePathAndLosesNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "file")
	if err := store.Write(file, []byte("kept")); err != nil {
		t.Fatal(err)
	}
	err := store.Write(filepath.Join(file, "inside"), nil)
	if content, _ := os.ReadFile(file); err == nil || !strings.Contains(err.Error(), file) || string(content) != "kept" {
		t.Errorf("%v, %q", err, content)
	}
}

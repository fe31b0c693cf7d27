package browserpath

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func install(t *testing.T, names ...string) string {
	t.Helper()
	folder := t.TempDir()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", folder)
	return folder
}

func TestPrefersTheHeadlessShell(t *testing.T) {
	folder := install(t, "chromium", "chromium-headless-shell")
	if got, err := Find(""); err != nil || got != filepath.Join(folder, "chromium-headless-shell") {
		t.Fatalf("got %q, %v", got, err)
	}
}

func TestAnExplicitBrowserIsNeverReplaced(t *testing.T) {
	install(t, "chromium")
	if _, err := Find("/no/such/browser"); err == nil || !strings.Contains(err.Error(), "/no/such/browser") {
		t.Fatalf("got %v", err)
	}
}

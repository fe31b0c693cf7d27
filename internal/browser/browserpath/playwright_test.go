package browserpath

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func download(t *testing.T, folder, program string) string {
	t.Helper()
	path := filepath.Join(folder, program)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func emptyHome(t *testing.T) string {
	t.Helper()
	home := filepath.Join(t.TempDir(), "a [home]")
	t.Setenv("HOME", home)
	for _, name := range []string{"XDG_CACHE_HOME", "LOCALAPPDATA", "PLAYWRIGHT_BROWSERS_PATH"} {
		t.Setenv(name, "")
	}
	return home
}

func TestFindsPlaywrightsBrowsersOnEachSystem(t *testing.T) {
	for system, layout := range map[string][]string{
		"linux": {
			".cache", "chromium_headless_shell-1260/chrome-headless-shell-linux64/chrome-headless-shell",
			"chromium-1260/chrome-linux64/chrome", "chromium_headless_shell-1148/chrome-linux/headless_shell", "chromium-999/chrome-linux/chrome",
		},
		"darwin": {
			"Library/Caches", "chromium_headless_shell-1260/chrome-headless-shell-mac-arm64/chrome-headless-shell",
			"chromium-1260/chrome-mac-arm64/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
		},
		"windows": {
			"AppData/Local", "chromium_headless_shell-1260/chrome-headless-shell-win64/chrome-headless-shell.exe", "chromium-1260/chrome-win64/chrome.exe",
		},
	} {
		folder := filepath.Join(emptyHome(t), layout[0], "ms-playwright")
		download(t, folder, "firefox-1589/firefox/firefox")
		var want []string
		for _, program := range layout[1:] {
			want = append(want, download(t, folder, program))
		}
		if got := playwrightBrowsers(system); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", system, got, want)
		}
	}
}

func TestFollowsPlaywrightsVariable(t *testing.T) {
	project := emptyHome(t)
	shared := download(t, project, "src/shared/chromium-1260/chrome-linux64/chrome")
	local := download(t, project, "node_modules/playwright-core/.local-browsers/chromium-1260/chrome-linux64/chrome")
	t.Chdir(filepath.Join(project, "src"))
	for value, want := range map[string]string{"shared": shared, "0": local} {
		t.Setenv("PLAYWRIGHT_BROWSERS_PATH", value)
		if got := candidates("linux"); got[len(got)-1] != want {
			t.Errorf("%s: got %q, want %q last", value, got, want)
		}
	}
}

func TestAHeadedBrowserIsNeverTheShell(t *testing.T) {
	folder := install(t, "chromium", "chromium-headless-shell")
	if got, err := FindHeaded(); err != nil || got != filepath.Join(folder, "chromium") {
		t.Fatalf("got %q, %v", got, err)
	}
}

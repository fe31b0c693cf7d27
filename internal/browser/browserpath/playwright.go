package browserpath

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// playwrightPrograms are the places of a browser in Playwright's folder, in its present and its older layouts.
var playwrightPrograms = []string{
	"chromium_headless_shell-*/*/chrome-headless-shell", "chromium_headless_shell-*/*/chrome-headless-shell.exe",
	"chromium_headless_shell-*/*/headless_shell", "chromium_headless_shell-*/*/headless_shell.exe",
	"chromium-*/*/chrome", "chromium-*/*/chrome.exe", "chromium-*/*/*.app/Contents/MacOS/*",
}

// playwrightBrowsers lists those that Playwright has downloaded, the newest first.
func playwrightBrowsers(system string) (paths []string) {
	for _, folder := range playwrightFolders(system) {
		var found []string
		for _, pattern := range playwrightPrograms {
			matches, _ := fs.Glob(os.DirFS(folder), pattern)
			found = append(found, matches...)
		}
		slices.SortStableFunc(found, func(a, b string) int { return cmp.Compare(revision(b), revision(a)) })
		for _, program := range found {
			paths = append(paths, filepath.Join(folder, program))
		}
	}
	return paths
}

func playwrightFolders(system string) (folders []string) {
	switch set := os.Getenv("PLAYWRIGHT_BROWSERS_PATH"); set {
	case "":
	case "0":
		// The browsers lie in the package, which may belong to a folder above this one.
		for folder, err := os.Getwd(); err == nil && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			folders = append(folders, filepath.Join(folder, "node_modules", "playwright-core", ".local-browsers"))
		}
	default:
		if absolute, err := filepath.Abs(set); err == nil {
			folders = append(folders, absolute)
		}
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return folders
	}
	cache := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	switch system {
	case "darwin":
		cache = filepath.Join(home, "Library", "Caches")
	case "windows":
		cache = cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local"))
	}
	return append(folders, filepath.Join(cache, "ms-playwright"))
}

// revision reads 1260 from "chromium-1260/chrome-linux64/chrome".
func revision(program string) int {
	folder, _, _ := strings.Cut(program, "/")
	number, _ := strconv.Atoi(folder[strings.LastIndex(folder, "-")+1:])
	return number
}

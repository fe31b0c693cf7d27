// Package browserpath finds an installed Chrome, Chromium or Edge, or the one that Playwright downloaded.
package browserpath

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Find returns the browser named by explicit, or when that is empty, the first one installed.
func Find(explicit string) (string, error) { return first(FindAll(explicit)) }

// FindAll returns the browser named by explicit, or when that is empty, each one installed, the best first.
func FindAll(explicit string) ([]string, error) {
	if explicit == "" {
		return installed(candidates(runtime.GOOS))
	}
	path, err := exec.LookPath(explicit)
	if err != nil {
		return nil, fmt.Errorf("no browser can be run at %q: give --browser the path of Chrome, Chromium or Edge", explicit)
	}
	return []string{path}, nil
}

// FindHeaded returns the first installed browser that can show a window.
func FindHeaded() (string, error) {
	return first(installed(slices.DeleteFunc(candidates(runtime.GOOS), func(path string) bool {
		return strings.Contains(filepath.Base(path), "headless")
	})))
}

func first(paths []string, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return paths[0], nil
}

// installed lists a program once, however many links lead to it.
func installed(candidates []string) (paths []string, err error) {
	seen := map[string]bool{}
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if program, _ := filepath.EvalSymlinks(path); err == nil && !seen[program] {
			paths, seen[program] = append(paths, path), true
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("no browser found: " + installHint(runtime.GOOS) + ", or give its path to --browser")
	}
	return paths, nil
}

// candidates puts the headless shell first, since it starts several times faster.
func candidates(system string) []string {
	names := []string{
		"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser",
		"google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge",
	}
	switch system {
	case "darwin":
		for _, folder := range []string{"/Applications", filepath.Join(os.Getenv("HOME"), "Applications")} {
			for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
				names = append(names, filepath.Join(folder, app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			for _, program := range []string{
				`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`,
			} {
				names = append(names, filepath.Join(os.Getenv(variable), program))
			}
		}
	}
	return append(names, playwrightBrowsers(system)...)
}

func installHint(system string) string {
	switch system {
	case "darwin":
		return "install one with `brew install --cask google-chrome`"
	case "windows":
		return "install one with `winget install Google.Chrome`"
	}
	return "install one with `sudo apt-get install chromium-headless-shell` (or your system's chromium package)"
}

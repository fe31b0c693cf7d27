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
func Find(explicit string) (string, error) {
	if explicit != "" {
		path, err := exec.LookPath(explicit)
		if err != nil {
			return "", fmt.Errorf("no browser can be run at %q: give --browser the path of Chrome, Chromium or Edge", explicit)
		}
		return path, nil
	}
	return first(candidates(runtime.GOOS))
}

// FindHeaded returns the first installed browser that can show a window.
func FindHeaded() (string, error) {
	return first(slices.DeleteFunc(candidates(runtime.GOOS), func(path string) bool {
		return strings.Contains(filepath.Base(path), "headless")
	}))
}

func first(candidates []string) (string, error) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no browser found: " + installHint(runtime.GOOS) + ", or give its path to --browser")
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

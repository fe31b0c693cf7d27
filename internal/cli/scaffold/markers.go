package scaffold

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var (
	webPackages = []string{"react", "vue", "svelte", "@playwright/test", "templ", "@koder/web-kit"}

	flutterSDK  = regexp.MustCompile(`(?m)^[^#\n]*\bsdk["']?\s*:\s*["']?flutter\b`)
	templModule = regexp.MustCompile(`(?m)^\s*(?:require\s+|tool\s+)?"?github\.com/a-h/templ[\s/"]`)
	xmlComment  = regexp.MustCompile(`(?s)<!--.*?-->`)
	activityTag = regexp.MustCompile(`<activity[\s/>]`)
)

// kindsOf reads the files that mark a folder as a UI module.
func kindsOf(dir string) (kinds []Kind, err error) {
	pubspec, pubspecErr := readText(dir, "pubspec.yaml")
	goMod, goModErr := readText(dir, "go.mod")
	manifest, manifestErr := readText(dir, "android/app/src/main/AndroidManifest.xml")
	node, nodeErr := readPackage(dir)
	surfaces, surfacesErr := readSurfaces(dir)
	if err := cmp.Or(pubspecErr, goModErr, manifestErr, nodeErr, surfacesErr); err != nil {
		return nil, err
	}
	flutter := flutterSDK.MatchString(pubspec)
	// A Flutter app builds for the web and for Android too, from the same widgets.
	if node.has(webPackages...) || templModule.MatchString(goMod) || !flutter && slices.Contains(surfaces, "web") {
		kinds = append(kinds, Web)
	}
	if flutter || slices.Contains(surfaces, "flutter") {
		kinds = append(kinds, Flutter)
	} else if activityTag.MatchString(xmlComment.ReplaceAllString(manifest, "")) || slices.Contains(surfaces, "android") {
		kinds = append(kinds, Android)
	}
	switch {
	case len(kinds) > 0 || len(surfaces) == 0:
		return kinds, nil
	case slices.ContainsFunc(surfaces, func(name string) bool { return !slices.Contains([]string{"cli", "tui", "terminal"}, name) }):
		// "mobile" and "desktop" do not name a toolkit, and a web suite has the fewest requirements.
		return []Kind{Web}, nil
	}
	return []Kind{Terminal}, nil
}

// readText gives "" for a file that is not there.
func readText(dir, name string) (string, error) {
	path := filepath.Join(dir, name)
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.Mode().IsRegular() {
		return "", nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return string(text), err
}

// nodePackage is a package.json.
type nodePackage struct {
	Dependencies, DevDependencies, PeerDependencies map[string]any
	Scripts                                         map[string]any
}

func readPackage(dir string) (node nodePackage, err error) {
	text, err := readText(dir, "package.json")
	if err != nil || strings.TrimSpace(text) == "" {
		return node, err
	}
	if err := json.Unmarshal([]byte(text), &node); err != nil {
		return node, fmt.Errorf("%s: %w: fix it, and run this again", filepath.Join(dir, "package.json"), err)
	}
	return node, nil
}

// has reports whether the package depends on any of the others.
func (p nodePackage) has(others ...string) bool {
	return slices.ContainsFunc(others, func(name string) bool {
		return p.Dependencies[name] != nil || p.DevDependencies[name] != nil || p.PeerDependencies[name] != nil
	})
}

func readSurfaces(dir string) ([]string, error) {
	text, err := readText(dir, "koder.toml")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "koder.toml")
	var file struct{ UI struct{ Surfaces any } }
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := located.Position()
			path = fmt.Sprintf("%s:%d", path, line)
		}
		return nil, fmt.Errorf("%s: %w: fix it, and run this again", path, err)
	}
	written, isList := file.UI.Surfaces.([]any)
	if !isList && file.UI.Surfaces != nil {
		written = []any{file.UI.Surfaces}
	}
	var surfaces []string
	for _, surface := range written {
		name, isName := surface.(string)
		if !isName {
			return nil, fmt.Errorf(`%s: [ui] surfaces is not a list of names: write it as surfaces = ["web"]`, path)
		}
		surfaces = append(surfaces, strings.ToLower(strings.TrimSpace(name)))
	}
	return surfaces, nil
}

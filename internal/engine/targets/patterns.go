package targets

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Pattern is a glob that picks pages.
type Pattern string

// Patterns match what any of them matches.
type Patterns []Pattern

// ParsePattern checks a glob.
func ParsePattern(text string) (Pattern, error) {
	glob := filepath.ToSlash(strings.TrimSpace(text))
	if glob == "" || strings.HasPrefix(glob, "!") || !doublestar.ValidatePattern(glob) {
		return "", fmt.Errorf("%q is not a pattern: write one such as blog/** or *.html, with no leading ! and its brackets closed", text)
	}
	return Pattern(glob), nil
}

// Match tries the page's name, and its path within its site.
func (patterns Patterns) Match(page Page) bool {
	return slices.ContainsFunc(patterns, func(pattern Pattern) bool {
		glob := string(pattern)
		if name := filepath.ToSlash(page.Name); glob == name || doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "./"), strings.TrimPrefix(name, "./")) {
			return true
		}
		return slices.ContainsFunc(page.Paths, pattern.matchesPath)
	})
}

// matchesPath reads the pattern as .gitignore would: a bare name matches at any depth, and a folder includes all below it.
func (p Pattern) matchesPath(route string) bool {
	glob := strings.TrimSuffix(string(p), "/")
	route = path.Clean("/" + route)
	if glob == "" {
		return route == "/" || route == "/index.html"
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = path.Clean("/" + glob)
	return doublestar.MatchUnvalidated(glob, route) || doublestar.MatchUnvalidated(glob+"/**", route)
}

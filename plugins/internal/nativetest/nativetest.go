// Package nativetest helps to test the renderers of dumps through the command.
package nativetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// Read gives a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Edit replaces a text that must be there.
func Edit(t *testing.T, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("the dump has no %s", old)
	}
	return strings.Replace(text, old, replacement, 1)
}

// Write saves a text under a name with a space in it.
func Write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my dump")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// Audit gives each finding as "rule selector amount", each undecided rule as "rule?", and each failure's message.
func Audit(renderer, target string, options ...string) string {
	args := []string{"--renderer", renderer, target}
	for _, option := range options {
		args = append(args, "--renderer-option", option)
	}
	result := clitest.Audit(args...)
	var parts []string
	for _, f := range result.Findings {
		parts = append(parts, fmt.Sprintf("%s %s %.0f", f.Rule, f.Element.Selector, f.Cells[0].Amount))
	}
	for _, skip := range result.Skipped {
		if skip.Kind == "undecided" {
			parts = append(parts, skip.Rule+"?")
		}
	}
	for _, failure := range result.Failures {
		parts = append(parts, failure.Message)
	}
	if len(result.Targets)+len(result.Failures) == 0 {
		return result.Stderr
	}
	return strings.Join(parts, "; ")
}

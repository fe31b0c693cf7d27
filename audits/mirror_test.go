package audits_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

var (
	sideWords    = strings.NewReplacer("left", "right", "right", "left", `dir="rtl"`, `dir="ltr"`, `<html lang="en">`, `<html lang="en" dir="rtl">`)
	translations = regexp.MustCompile(`(translateX\(|translate: ?|translate\()(-?)`)
	fourSides    = regexp.MustCompile(`((?:margin|padding|inset): \w+) ([\w-]+) ([\w-]+) ([\w-]+)`)
)

// mirror gives the page as its author would have written it for a right-to-left language.
func mirror(source string) string {
	source = fourSides.ReplaceAllString(sideWords.Replace(source), "$1 $4 $3 $2")
	return translations.ReplaceAllStringFunc(source, func(start string) string {
		if positive, negative := strings.CutSuffix(start, "-"); negative {
			return positive
		}
		return start + "-"
	})
}

func TestMirroredFixturesHaveTheSameFindings(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	viewports := []string{"phone-360", "desktop-1280"}
	args := []string{"--offline", "--timeout", "3m", "--jobs", "3", "--category", "A,E", "--viewport", strings.Join(viewports, ",")}
	for _, fixture := range fixtures {
		source, err := os.ReadFile(fixture)
		mirrored := filepath.Join(folder, strings.TrimPrefix(fixture, "testdata"))
		if err == nil {
			err = os.WriteFile(mirrored, []byte(mirror(string(source))), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		args = append(args, mirrored)
	}
	outline := func(result clitest.Result) (findings []string) {
		for _, f := range result.Findings {
			if (f.Category == "A" || f.Category == "E") && slices.ContainsFunc(f.Cells, func(c report.Cell) bool { return slices.Contains(viewports, c.Viewport) }) {
				findings = append(findings, fmt.Sprint(filepath.Base(filepath.Dir(f.Target)), "/", filepath.Base(f.Target), " #", f.Element.ID, " ", f.Rule, " ", f.Severity))
			}
		}
		return slices.Sorted(slices.Values(findings))
	}
	usual, _ := usualRun()
	mirrored := clitest.Audit(args...)
	if diff := cmp.Diff(outline(usual), outline(mirrored)); diff != "" || len(mirrored.Failures) > 0 {
		t.Errorf("(-left to right +right to left):\n%s%s", diff, mirrored.Stderr)
	}
}

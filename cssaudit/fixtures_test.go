package cssaudit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/cssaudit"
)

var (
	portrait  = cssaudit.Viewport{Name: "portrait", Width: 360, Height: 800, Touch: true}
	landscape = cssaudit.Viewport{Name: "landscape", Width: 800, Height: 360, Touch: true}
)

var audits = map[string]func() *cssaudit.Audit{
	"clamp-floor": func() *cssaudit.Audit { return cssaudit.NewClampFloor(portrait) },
	"static-vh":   func() *cssaudit.Audit { return cssaudit.NewStaticVH(portrait, landscape) },
}

// A fixture declares each expected finding in a comment on its line: want KIND "text", or KIND@COLUMN. The text must be
// part of the finding's description. A folder is one site; any other file is audited alone.
func TestFixtures(t *testing.T) {
	for rule, newAudit := range audits {
		for _, fixture := range glob(t, "testdata", rule) {
			t.Run(rule+"/"+filepath.Base(fixture), func(t *testing.T) {
				paths := []string{fixture}
				if filepath.Ext(fixture) == "" {
					paths = glob(t, fixture)
				}
				audit := newAudit()
				for _, path := range paths {
					if err := audit.Add(t.Context(), path, strings.NewReader(readFile(t, path))); err != nil {
						t.Fatal(err)
					}
				}
				results, err := audit.Judge(t.Context())
				if err != nil || len(results) != len(paths) {
					t.Fatalf("%d results for %d files: %v", len(results), len(paths), err)
				}
				for _, result := range results {
					checkExpectations(t, result)
				}
			})
		}
	}
}

var claim = regexp.MustCompile(`\b(fault|undecided|exempt|warning)(?:@(\d+))? "([^"]*)"`)

func checkExpectations(t *testing.T, result cssaudit.Result) {
	unclaimed := result.Findings
	for i, line := range strings.Split(readFile(t, result.File), "\n") {
		_, claims, _ := strings.Cut(line, " want ")
		for _, want := range claim.FindAllStringSubmatch(claims, -1) {
			at := slices.IndexFunc(unclaimed, func(f cssaudit.Finding) bool {
				return f.Line == i+1 && string(f.Kind) == want[1] && (want[2] == "" || want[2] == strconv.Itoa(f.Column)) &&
					strings.Contains(describe(f), want[3])
			})
			if at < 0 {
				t.Errorf("%s:%d: missing %s", result.File, i+1, want[0])
				continue
			}
			unclaimed = slices.Delete(unclaimed, at, at+1)
		}
	}
	for _, f := range unclaimed {
		t.Errorf("%s:%d:%d: surplus %s: %s", result.File, f.Line, f.Column, f.Kind, describe(f))
	}
}

func describe(f cssaudit.Finding) string {
	return fmt.Sprintf("<%s> %v %s; %s; %s", f.Selector, f.Viewports, f.Message, f.Hint, f.Reference)
}

func glob(t testing.TB, folder ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(append(folder, "*")...))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures in %v: %v", folder, err)
	}
	return paths
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// judgeText audits one file that must be readable.
func judgeText(t testing.TB, audit *cssaudit.Audit, name, text string) cssaudit.Result {
	t.Helper()
	if err := audit.Add(t.Context(), name, strings.NewReader(text)); err != nil {
		t.Fatal(err)
	}
	results, err := audit.Judge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

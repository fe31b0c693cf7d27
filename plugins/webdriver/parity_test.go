package webdriver_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// findingsOf leaves out the distances, which follow each browser's fonts.
func findingsOf(t *testing.T, renderer string, pages []string) (findings []string) {
	t.Helper()
	result := clitest.Audit(append([]string{"--renderer", renderer, "--offline", "--timeout", "5m", "--viewport", "phone-360l", "--viewport", "tablet-768"}, pages...)...)
	if len(result.Failures) > 0 || len(result.Findings) < len(pages) {
		t.Fatalf("%s found %d faults:\n%s", renderer, len(result.Findings), result.Stderr)
	}
	for _, finding := range result.Findings {
		findings = append(findings, fmt.Sprint(finding.Target, " ", finding.Severity, " ", finding.Rule, " ", finding.Element.Selector, " ", finding.Source))
	}
	return findings
}

func TestTheFindingsAreChromiums(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("testdata/*.html")
	want := findingsOf(t, "chromium", pages)
	inEachEngine(t, func(t *testing.T, e *engine) {
		if diff := cmp.Diff(want, findingsOf(t, e.name, pages)); diff != "" {
			t.Errorf("(-chromium +%s):\n%s", e.name, diff)
		}
	})
}

func TestItPassesVerify(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, e *engine) {
		if result := clitest.Command("plugins", "verify", e.name).Finish(); result.Code != 0 || !strings.Contains(result.Stdout, " 0 failed, 0 not checked") {
			t.Error(result.Stdout, result.Stderr)
		}
	})
}

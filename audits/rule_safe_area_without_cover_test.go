package audits_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
)

// Chrome for Android sets the bottom inset without viewport-fit=cover, so env() is never dead code.
func TestTheAdviceForSafeAreasKeepsEnv(t *testing.T) {
	rule, _ := audits.Lookup("safe-area-without-cover")
	if !strings.Contains(rule.Hint, "keep the env()") || strings.Contains(rule.Hint+rule.Doc, "drop") || strings.Contains(rule.Summary, "always") {
		t.Errorf("%s\n%s\n%s", rule.Summary, rule.Doc, rule.Hint)
	}
}

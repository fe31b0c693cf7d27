package htmlreport_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/internal/report/htmlreport"
)

func TestAssetsAreTheSameWithWindowsLineEnds(t *testing.T) {
	if got, want := htmlreport.NewAssets("a {}\r\n", "b();\r\n"), htmlreport.NewAssets("a {}\n", "b();\n"); got != want {
		t.Errorf("the policy is %s, and must be %s", got.Policy, want.Policy)
	}
}

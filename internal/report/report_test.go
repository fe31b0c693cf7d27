package report_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

func TestExitCode(t *testing.T) {
	findings := []report.Finding{{Severity: report.Warning}, {Severity: report.Error}}
	for name, c := range map[string]struct {
		report report.Report
		want   int
	}{
		"warning":           {report.Report{Findings: findings[:1]}, 0},
		"error":             {report.Report{Findings: findings}, 1},
		"error and failure": {report.Report{Findings: findings, Failures: []report.Failure{{}}}, 2},
		"interrupted":       {report.Report{Incomplete: true}, 2},
	} {
		if got := c.report.ExitCode(); got != c.want {
			t.Errorf("%s: exit %d, want %d", name, got, c.want)
		}
	}
}

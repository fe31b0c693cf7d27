package baseline_test

import (
	"path/filepath"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

func menuFinding(selector string, states ...string) report.Finding {
	return finding("Menu", 40, func(f *report.Finding) {
		cell := f.Cells[0]
		f.Element.Selector, f.Cells = selector, nil
		for _, cell.State = range states {
			f.Cells = append(f.Cells, cell)
		}
	})
}

func discovering(states []string, findings ...report.Finding) *report.Report {
	r := runWith(findings...)
	r.Targets[0].States, r.Targets[0].Discovered = append([]string{"default"}, states...), states
	return r
}

func TestEntriesFollowDiscoveredStates(t *testing.T) {
	now := []string{"open File", "open Edit"}
	declared := discovering(now)
	declared.Targets[0].Discovered = nil
	for name, c := range map[string]struct {
		stored report.Finding
		run    *report.Report
		want   string
	}{
		"renamed":         {menuFinding("div.menu", "open ⋯"), discovering(now, menuFinding("div.menu", "open File")), "new 0, worse 0, known 1, fixed 0"},
		"renamed, spread": {menuFinding("div.menu", "open ⋯"), discovering(now, menuFinding("div.menu", now...)), "new 0, worse 1, known 0, fixed 0"},
		"renamed, fixed":  {menuFinding("div.menu", "open ⋯"), discovering(now), "new 0, worse 0, known 0, fixed 1"},
		"moved":           {menuFinding("div.menu", "open File"), discovering(now, menuFinding("div.menu", "open Edit")), "new 0, worse 1, known 0, fixed 0"},
		"not discovering": {menuFinding("div.menu", "open ⋯"), declared, "new 0, worse 0, known 0, fixed 0"},
		"one id, two selectors": {
			menuFinding("#mui-3", now...), discovering(now, menuFinding("div.menu", "open File"), menuFinding("main > div.menu", "open Edit")),
			"new 0, worse 0, known 2, fixed 0",
		},
		"a second element": {
			menuFinding("#mui-3", "open File"), discovering(now, menuFinding("div.menu", "open File"), menuFinding("main > div.menu", "open File")),
			"new 1, worse 0, known 1, fixed 0",
		},
	} {
		file := filepath.Join(t.TempDir(), "baseline.json")
		apply(t, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"}, runWith(c.stored))
		if got := apply(t, baseline.Options{File: file}, c.run); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

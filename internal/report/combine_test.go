package report_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

func TestAFaultIsOneEnginesOnlyIfAnotherLookedForIt(t *testing.T) {
	view := func(name string, edit func(*report.Report)) report.View {
		r := overflowing()
		r.Incomplete, r.Skipped, r.Targets[0].Viewports = false, nil, []string{"phone-360"}
		edit(r)
		return report.View{Renderer: name, Report: r}
	}
	for want, edit := range map[string]func(*report.Report){
		"engines  chromium, firefox\n":          func(*report.Report) {},
		"engines  only chromium; not firefox\n": func(r *report.Report) { r.Findings = nil },
		"engines  chromium\n": func(r *report.Report) {
			r.Findings, r.Skipped = nil, []report.Skip{{Target: "index.html", Rule: "viewport-overflow", Kind: report.Skipped}}
		},
	} {
		all := report.Combine([]report.View{view("chromium", func(*report.Report) {}), view("firefox", edit)})
		if got := write(t, all, report.Text, false); !strings.Contains(got, want) || len(all.Findings) != 1 || len(all.Exemptions) != 1 {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

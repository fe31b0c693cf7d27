package report_test

import (
	"fmt"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

var plainCell = report.CellOf(matrix.NewCell(matrix.Viewports()[0]).ID())

func view(renderer string, edit func(*report.Report)) report.View {
	r := &report.Report{
		Targets:    []report.Target{{Target: "a.html", Viewports: []string{plainCell.Viewport}}},
		Findings:   []report.Finding{{Target: "a.html", Rule: "viewport-overflow", Category: "A", Element: report.Element{Selector: "#gear"}, Cells: []report.Cell{plainCell}}},
		Exemptions: []report.Exemption{{Target: "a.html", Reference: "UI-1"}},
	}
	edit(r)
	return report.View{Renderer: renderer, Report: r}
}

func TestAFindingIsAbsentOnlyWhereARendererLookedForIt(t *testing.T) {
	skipping := func(skip report.Skip) func(*report.Report) {
		skip.Target = "a.html"
		return func(r *report.Report) { r.Findings, r.Skipped = nil, []report.Skip{skip} }
	}
	for name, c := range map[string]struct {
		edit func(*report.Report)
		want string
	}{
		"both have it":             {func(*report.Report) {}, "[chromium firefox] []"},
		"one lacks it":             {func(r *report.Report) { r.Findings = nil }, "[chromium] [firefox]"},
		"its cell was skipped":     {skipping(report.Skip{Scope: report.InCells, Cells: []report.Cell{plainCell}}), "[chromium] []"},
		"its category was skipped": {skipping(report.Skip{Scope: report.InCategories, Categories: []string{"A"}}), "[chromium] []"},
		"another rule was skipped": {skipping(report.Skip{Scope: report.InTarget, Rule: "no-scroll"}), "[chromium] [firefox]"},
		"other states were":        {skipping(report.Skip{Scope: report.InStates}), "[chromium] [firefox]"},
		"chrome states were":       {skipping(report.Skip{Scope: report.InChrome}), "[chromium] [firefox]"},
	} {
		all := report.Combine([]report.View{view("chromium", func(*report.Report) {}), view("firefox", c.edit)})
		if got := fmt.Sprint(all.Findings[0].Renderers, all.Findings[0].AbsentIn); got != c.want || len(all.Findings) != 1 || len(all.Exemptions) != 1 {
			t.Errorf("%s: got %s in %+v", name, got, all)
		}
	}
}

func TestWarningsAboutOneURLAreOneFindingWhateverTheirWording(t *testing.T) {
	failing := func(subject, message string) func(*report.Report) {
		return func(r *report.Report) {
			r.Findings = []report.Finding{{Target: "a.html", Rule: "resource-failed", Subject: subject, Message: message}}
		}
	}
	for subject, want := range map[string]int{"a.css": 1, "b.css": 2} {
		all := report.Combine([]report.View{view("chromium", failing("a.css", "one wording")), view("firefox", failing(subject, "another"))})
		if len(all.Findings) != want {
			t.Errorf("a.css and %s make %d findings, want %d", subject, len(all.Findings), want)
		}
	}
}

package htmlreport

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

func pictureOf(cell report.Cell, width int) *report.Picture {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 800)))
	return &report.Picture{Cell: cell, PNG: file.Bytes()}
}

// overflowOn has a picture that is 400 px wider than its figure, so that a test can tell whose picture shows.
func overflowOn(page, id string, by int) report.Finding {
	cell := report.Cell{Viewport: "phone-360", Chrome: "none", State: "default", Amount: float64(by), Unit: "px"}
	return report.Finding{
		Target: page, Rule: "viewport-overflow", Category: "A", Severity: report.Error, Hint: "let it shrink",
		Message: fmt.Sprintf("this box crosses the right edge by %d px", by), Element: report.Element{Selector: "#" + id, ID: id},
		Source: &report.Source{File: "site/app.css", Line: len(id), Declaration: "width: 400px"}, Cells: []report.Cell{cell}, Picture: pictureOf(cell, 400+by),
	}
}

// site has a header that overflows on two pages, and problems of each page's own.
func site(origin string) *report.Report {
	r := &report.Report{Tool: "koder-overflow-audit"}
	for i, name := range []string{"a.html", "b & c.html"} {
		page := origin + "/docs/" + name
		r.Targets = append(r.Targets, report.Target{Target: page, Viewports: []string{"phone-360", "desktop-1280"}})
		r.Findings = append(r.Findings, overflowOn(page, "header", 14+i*47))
		for n := range 3 {
			r.Findings = append(r.Findings, overflowOn(page, fmt.Sprint("box-", i, strings.Repeat("x", 2+n+3*i)), 20+n))
		}
	}
	return r
}

func written(t *testing.T, r *report.Report) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, r); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAProblemShowsItsRulesCauseAndFix(t *testing.T) {
	r := site("")
	r.Findings = append(r.Findings[:2], r.Findings[0])
	fixed, alsoBroken := &r.Findings[0], &r.Findings[2]
	alsoBroken.Rule, alsoBroken.Category, alsoBroken.Message = "unreachable-control", "E", "this control stays out of reach"
	fixed.Element.Locator, fixed.Origin = "getByTestId(top)", &report.Origin{File: "src/Header.jsx", Line: 12, Column: 5, Class: "w-96"}
	fixed.SetSource(&report.Source{File: "site/app.css", Line: 90, Selector: ".brand", Declaration: "min-width: 300px", Cause: report.Declared})
	fixed.Fix = &report.Fix{
		Selector: ".brand", Declarations: []string{"min-width: 0"}, Replaces: []string{"min-width: 300px"}, File: "site/app.css", Line: 90,
		Verified: true, Picture: pictureOf(fixed.Cells[0], 396),
	}
	r.Findings[1].NoFix = "the time ran out"
	text := written(t, r)
	for _, want := range []string{
		"2 problems to fix", `<small class="total">2 errors</small>`, `<small class="total">no problems</small>`, `title="phone-360: 2 errors"`,
		`"rule">viewport-overflow</code>`, `"rule">unreachable-control</code> This control stays out of reach`, "getByTestId(top)",
		`min-width: 300px <span class="quiet">on .brand`, "Proved by experiment", "src/Header.jsx:12:5, class w-96", "<del>-   min-width: 300px;</del>",
		`width="396" height="800"`, "<b>After the fix</b>", "untried: the time ran out",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if hints := strings.Count(text, "Let it shrink"); hints != 1 {
		t.Errorf("%d problems have the general hint, and one has no tried fix", hints)
	}
}

func TestAProblemKeepsItsLinkInTheBaseline(t *testing.T) {
	r := site("")
	id := display.Problems(r)[1].ID
	r.Baseline = &report.Baseline{File: "debt.json", Entries: 1, Known: []report.Known{{Finding: r.Findings[1], AllowedBy: "UI-12"}}}
	r.Findings = r.Findings[2:]
	if !strings.Contains(written(t, r), `<article class="entry known" id="`+id+`"`) {
		t.Errorf("no known finding has the id %s", id)
	}
}

func TestALargeSiteLeavesOutFurtherPicturesAndSaysSo(t *testing.T) {
	r := site("")
	r.Findings = []report.Finding{r.Findings[0], r.Findings[4]}
	r.Findings[1].Picture.PNG = append(r.Findings[1].Picture.PNG, make([]byte, maxExtraPictureBytes)...)
	if text := written(t, r); strings.Count(text, "<img ") != 1 || !strings.Contains(text, "left out to keep this file small") {
		t.Errorf("the report has %d bytes and %d pictures", len(text), strings.Count(text, "<img "))
	}
}

func TestPagesLoseTheirCommonStart(t *testing.T) {
	const deep = "reference/components/navigation-and-menus/version-2/"
	for _, c := range []struct{ targets, want []string }{
		{[]string{"dist/docs/a.html"}, []string{"a.html"}},
		{[]string{"https://x.test/", "https://x.test/cart?step=2"}, []string{"/", "cart?step=2"}},
		{[]string{"https://x.test/a", "https://y.test/a"}, []string{"https://x.test/a", "https://y.test/a"}},
		{[]string{`C:\site\über.html`, `C:\site\öl.html`}, []string{"über.html", "öl.html"}},
		{[]string{"sb/iframe.html?id=card--wide", "sb/iframe.html?id=chip--long"}, []string{"card--wide", "chip--long"}},
		{
			[]string{"dist/index.html", "dist/" + deep + "tabs.html", "dist/en/" + deep + "menu.html", "dist/de/" + deep + "menu.html"},
			[]string{"index.html", "…/navigation-and-menus/version-2/tabs.html", "en/" + deep + "menu.html", "de/" + deep + "menu.html"},
		},
	} {
		var got []string
		for _, target := range c.targets {
			got = append(got, newPageNames(c.targets).of(target).Label)
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Error(diff)
		}
	}
}

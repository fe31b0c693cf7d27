package engine_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestASweepFindsExactRangesInFewLayouts(t *testing.T) {
	page := servePage(t, `<style>
		div { height: 20px }
		@media (min-width: 40em) { #early { width: 700px } }
		@media (1001px <= width <= 1003px), (1500px < width < 1502px) { #slivers { width: 2000px } }
		main { container-type: inline-size; margin-left: 100px }
		@container (min-width: 1103px) and (max-width: 1107px) { #contained { width: 2000px } }
		</style><div id="narrow" style="width: 341px">A</div><div id="early">B</div><div id="slivers">C</div><main><div id="contained">D</div></main>`)
	options := optionsFor(t, "phone-360")
	options.Sweep = &report.Widths{From: 320, To: 1920}
	result := audit(t, options, page)
	wantFailures(t, result)
	got := map[string]string{}
	for _, finding := range result.Findings {
		got[finding.Element.ID] = fmt.Sprint(finding.Widths)
	}
	// A pixel past the edge is rounding.
	want := map[string]string{"narrow": "[{320 339}]", "early": "[{640 698}]", "slivers": "[{1001 1003} {1501 1501}]", "contained": "[{1203 1207}]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if layouts := result.Targets[0].Sweep.Layouts; layouts > 110 {
		t.Errorf("it took %d layouts", layouts)
	}
}

func TestASweepGivesTheWidthsOfFaultsInContent(t *testing.T) {
	page := servePage(t, `<style>
		#box { width: 50%; border: 1px solid; border-width: 1px 1px 1px 0; box-sizing: border-box }
		@media (max-width: 420px) { nav { display: none } }
		@media (min-width: 420px) { #menu { display: none } }
		@media (430px <= width <= 433px) { #label { width: 40px; overflow: hidden; white-space: nowrap } }
		</style><nav id="links"><a href="#vans">Vans</a></nav><button id="menu">Menu</button>
		<div id="box"><button style="display: block; width: 202px">Book</button></div><p id="label">Delivery on Monday</p>`)
	options := optionsFor(t, "phone-360")
	options.Audit.Categories, options.Sweep = []matrix.Category{matrix.Content}, &report.Widths{From: 380, To: 440}
	result := audit(t, options, page)
	wantFailures(t, result)
	got := map[string]string{}
	for _, finding := range result.Findings {
		got[finding.Rule] += fmt.Sprint(finding.Widths)
	}
	want := map[string]string{"content-spill": "[{380 399}]", "breakpoint-gap": "[{420 420}]", "text-clipped": "[{430 433}]"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

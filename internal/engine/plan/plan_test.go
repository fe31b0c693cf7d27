package plan_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestWhereEachVariantIsPlanned(t *testing.T) {
	all := matrix.Viewports()
	tablet, desktop, wide := all[4], all[6], all[7]
	for name, c := range map[string]struct {
		viewports []matrix.Viewport
		variants  []matrix.VariantName
		stateFor  []string
		want      string
	}{
		"at every viewport": {[]matrix.Viewport{tablet, wide}, []matrix.VariantName{matrix.RightToLeft, matrix.LongText}, nil,
			"tablet-768; tablet-768, long-text; tablet-768, rtl; desktop-1920; desktop-1920, long-text; desktop-1920, rtl"},
		"spacing at a representative viewport": {[]matrix.Viewport{tablet, desktop}, []matrix.VariantName{matrix.TextSpacing}, nil,
			"tablet-768; desktop-1280; desktop-1280, text-spacing"},
		"spacing with none": {[]matrix.Viewport{tablet}, []matrix.VariantName{matrix.TextSpacing}, nil, "tablet-768; tablet-768, text-spacing"},
		"zooms have no other cell": {[]matrix.Viewport{tablet}, []matrix.VariantName{matrix.RightToLeft, matrix.Zoom200, matrix.Zoom400}, nil,
			"tablet-768; tablet-768, rtl; desktop-640, zoom-200; desktop-320, zoom-400"},
		"a state for desktops": {[]matrix.Viewport{tablet}, []matrix.VariantName{matrix.Zoom400}, []string{"desktop"}, "desktop-320, zoom-400"},
		"a state for tablets":  {[]matrix.Viewport{tablet}, []matrix.VariantName{matrix.Zoom400}, []string{"tablet"}, "tablet-768"},
	} {
		screens := plan.Standard(c.viewports, nil).WithZooms(c.variants).For(plan.State{Viewports: c.stateFor})
		var got []string
		for _, cell := range screens.Cells("open", audits.Options{Variants: c.variants}) {
			got = append(got, cell.String())
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %s", name, got, c.want)
		}
	}
}

func TestANamedVariantCombinesWithNothing(t *testing.T) {
	named := 0
	for _, cell := range plan.Standard(matrix.Viewports(), nil).WithZooms(matrix.VariantNames()).Cells(matrix.DefaultState, audits.Options{Variants: matrix.VariantNames()}) {
		if cell.VariantName == "" {
			continue
		}
		if named++; cell.TextScale != 1 || cell.Chrome != matrix.Bare {
			t.Errorf("planned %+v", cell)
		}
	}
	if want := 8 + 8 + 2 + 1 + 1; named != want {
		t.Errorf("%d cells have a named variant, want %d", named, want)
	}
}

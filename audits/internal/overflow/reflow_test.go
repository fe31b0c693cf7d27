package overflow_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/overflow"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestOnlyRunningTextMustNotScrollSidewaysAtZoom400(t *testing.T) {
	for name, c := range map[string]struct {
		variant      matrix.VariantName
		kind         string
		flags        geometry.Flags
		height, room float64
		rigid, want  bool
	}{
		"a wide paragraph":   {matrix.Zoom400, "p.", 0, 60, 200, false, true},
		"at another zoom":    {matrix.Zoom200, "p.", 0, 60, 200, false, false},
		"a table":            {matrix.Zoom400, "div.", geometry.Table, 60, 200, false, false},
		"code that wraps":    {matrix.Zoom400, "pre.", 0, 60, 200, false, false},
		"a grid of divs":     {matrix.Zoom400, "div.data-table", 0, 60, 200, false, false},
		"preformatted lines": {matrix.Zoom400, "div.", 0, 60, 200, true, false},
		"one line":           {matrix.Zoom400, "p.", 0, 20, 200, false, false},
		"one of many slides": {matrix.Zoom400, "p.", 0, 60, 1200, false, false},
	} {
		page := audittest.NewPage(0)
		page.Cell.VariantName = c.variant
		scroller := page.Add(geometry.Root, 0, 0, 300, 100, 0)
		page.Clips = append(page.Clips, geometry.Clip{Node: scroller, Overflow: [2]geometry.Overflow{geometry.Scrolls, geometry.Scrolls}, Range: geometry.NewInsets(0, c.room, 0, 0)})
		block := page.Add(scroller, 0, 0, 500, c.height, c.flags)
		text := page.Add(block, 0, 0, 490, c.height, geometry.Text)
		page.Session.Details = map[geometry.NodeID]contract.Detail{block: {Kind: c.kind}, text: {Kind: c.kind, FontSize: 16, Rigid: c.rigid}}
		view, prober := page.Open(t, contract.Inspection)
		sampler := animation.NewSampler(view, prober, nil)
		got := overflow.Check(view, prober, sampler, reach.NewFinder(view, prober, sampler, reach.Plain{}, nil), overflow.Options{}).Findings
		if len(got) > 0 != c.want || c.want && (got[0].Node != block || got[0].Amount != 190) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

package overflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/overflow"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestWhatCrossesTheViewportAndByHowMuch(t *testing.T) {
	widened := func(p *audittest.Page, by float64) geometry.NodeID {
		p.Clips[0].Range = geometry.NewInsets(0, by, 0, 0)
		return p.Add(geometry.Root, 0, 0, 360+by, 50, geometry.Painted)
	}
	closedDrawer := func(p *audittest.Page) {
		p.Add(p.Shift(p.Fix(p.Add(geometry.Root, -280, 0, 280, 800, 0)), -280, 0), -270, 10, 100, 40, geometry.Control)
	}
	for name, c := range map[string]struct {
		build  func(*audittest.Page)
		strict bool
		want   string
	}{
		"a wide box":              {func(p *audittest.Page) { widened(p, 14) }, false, "1: 14 px"},
		"one pixel":               {func(p *audittest.Page) { widened(p, 1) }, false, ""},
		"exempt":                  {func(p *audittest.Page) { p.Mark(widened(p, 14), geometry.MarkOverflow, "allowed-by:UI-1") }, false, "1: exempted by data-visual-overflow"},
		"cut-off text":            {func(p *audittest.Page) { p.Add(geometry.Root, 300, 0, 85, 20, geometry.Text) }, false, "1: 25 px"},
		"a closed drawer":         {closedDrawer, false, "1: " + string(visibility.Offscreen)},
		"the same under --strict": {closedDrawer, true, "1: 280 px"},
		"text that a loop carries out": {func(p *audittest.Page) {
			p.Loop(p.Add(geometry.Root, 220, 0, 100, 20, geometry.Text))
			p.Session.Motion = func(_ geometry.NodeID, time float64) geometry.Point { return geometry.Point{time / 10, 0} }
		}, false, "1: 10 px drift at 50%"},
	} {
		page := audittest.NewPage(0)
		c.build(page)
		view, prober := page.Open(t, contract.Sampling)
		sampler := animation.NewSampler(view, prober, nil)
		result := overflow.Check(view, prober, sampler, reach.NewFinder(view, prober, sampler, reach.Plain{}, nil), overflow.Options{Strict: c.strict, Explain: true})
		var got string
		for _, d := range result.Findings {
			got += fmt.Sprintf("%d: %g %s %s", d.Node, d.Amount, d.Unit, d.Sample)
		}
		for reason, nodes := range result.Ignored {
			got += fmt.Sprintf("%d: %s", nodes[0], reason)
		}
		if strings.TrimSpace(got) != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

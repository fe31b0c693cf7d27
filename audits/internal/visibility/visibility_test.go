package visibility_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// describe says by how much the page's last node is clipped, and what the clipping looks like.
func describe(t *testing.T, page *audittest.Page) string {
	view, _ := page.Open(t)
	id := geometry.NodeID(len(page.Nodes) - 1)
	all := visibility.Clippings(view.Layout, id, view.PaintedBox(id))
	if len(all) == 0 {
		return "whole"
	}
	c := all[0]
	_, intent := view.Unintended(all)
	return strings.TrimSpace(fmt.Sprintf("%g px at the %s by %d %s%s", c.By, c.Edge, c.Clipper, intent.IgnoreReason, intent.WarningReason))
}

func TestClippingsHaveTheirAmountAndIntent(t *testing.T) {
	const text, control, floating = geometry.Text, geometry.Control, geometry.OutOfFlow
	slides := func(width float64) func(*audittest.Page) {
		return func(p *audittest.Page) {
			track := p.Clip(p.Add(geometry.Root, 30, 0, 300, 200, 0))
			p.Add(track, 30, 0, width, 200, text)
			p.Add(track, 30+width, 0, width, 200, text)
		}
	}
	for name, c := range map[string]struct {
		build func(*audittest.Page)
		want  string
	}{
		"within the page's scroll range": {func(p *audittest.Page) { p.Add(geometry.Root, 0, 1150, 100, 50, text) }, "whole"},
		"past it":                        {func(p *audittest.Page) { p.Add(geometry.Root, 0, 1180, 100, 50, text) }, "30 px at the bottom by 0"},
		"a pixel is rounding":            {func(p *audittest.Page) { p.Add(geometry.Root, 0, 0, 361, 50, text) }, "whole"},
		"by a card": {func(p *audittest.Page) {
			p.Add(p.Clip(p.Add(geometry.Root, 10, 10, 200, 100, 0)), 150, 20, 74, 30, control)
		}, "14 px at the right by 1"},
		"an ellipsis": {func(p *audittest.Page) {
			p.Add(p.Clip(p.Add(geometry.Root, 0, 0, 200, 20, geometry.Truncates)), 0, 0, 260, 20, text)
		}, "60 px at the right by 1 " + string(visibility.Truncated)},
		"a closed drawer": {func(p *audittest.Page) {
			p.Add(p.Shift(p.Fix(p.Add(geometry.Root, -280, 0, 280, 800, 0)), -280, 0), -270, 10, 100, 40, control)
		}, "270 px at the left by -1 " + string(visibility.Offscreen)},
		"a drawer that shows in part": {func(p *audittest.Page) {
			p.Add(p.Shift(p.Fix(p.Add(geometry.Root, -240, 0, 280, 800, 0)), -240, 0), -50, 10, 80, 40, control)
		}, "50 px at the left by -1 it may belong to a panel that is meant to show only in part"},
		"a positioned box beyond the far edge": {func(p *audittest.Page) {
			p.Add(geometry.Root, 400, 0, 100, 20, text|floating)
		}, "140 px at the right by 0 it may be off screen on purpose"},
		"whole slides":      {slides(300), "300 px at the right by 1 " + string(visibility.OffscreenSlide)},
		"a row that spills": {slides(170), "40 px at the right by 1"},
		"a section that is closed": {func(p *audittest.Page) {
			p.Add(p.Clip(p.Add(geometry.Root, 0, 0, 360, 10, 0)), 0, 20, 100, 40, control)
		}, "50 px at the bottom by 1 " + string(visibility.Closed)},
	} {
		page := audittest.NewPage(400)
		c.build(page)
		if got := describe(t, page); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAControlThatLosesOnlyPaddingIsAWarningAtMost(t *testing.T) {
	for past, want := range map[float64]string{3: "false only its padding is cut off", 10: "true only its padding is cut off", 30: "true "} {
		page := audittest.NewPage(0)
		button := page.Add(geometry.Root, 260+past, 0, 100, 40, geometry.Control|geometry.Painted)
		page.Paddings = []geometry.Padding{{Node: button, Insets: geometry.NewInsets(8, 16, 8, 16)}}
		view, _ := page.Open(t)
		lost, reason := view.Loses(visibility.Clippings(view.Layout, button, view.Box(button))[0])
		if got := fmt.Sprint(lost, " ", reason); got != want {
			t.Errorf("%g px past the edge: got %q, want %q", past, got, want)
		}
	}
}

func TestTheOutermostClippedBoxStandsForItsContent(t *testing.T) {
	page := audittest.NewPage(0)
	table := page.Add(page.Clip(page.Add(geometry.Root, 0, 0, 360, 300, 0)), 0, 0, 500, 100, geometry.Table)
	label := page.Add(page.Add(table, 300, 0, 200, 20, 0), 310, 0, 120, 20, geometry.Text)
	view, _ := page.Open(t)
	c := visibility.Clippings(view.Layout, label, view.Box(label))[0]
	if c.By != 70 || view.OutermostClipped(c) != table || !view.IsAtViewportSide(c, view.Box(label)) {
		t.Errorf("got %+v in node %d", c, view.OutermostClipped(c))
	}
}

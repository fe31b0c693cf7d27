package reach_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func open(t *testing.T, page *audittest.Page, capabilities ...contract.Capability) *reach.Finder {
	view, prober := page.Open(t, append(capabilities, contract.Inspection, contract.RealInput, contract.HitTesting)...)
	return reach.NewFinder(view, prober, animation.NewSampler(view, prober, nil), reach.Plain{}, nil)
}

func messages(finder *reach.Finder) string {
	var all []string
	for _, group := range finder.Groups(func(reach.Unreachable) bool { return true }) {
		d := finder.ControlDraft(group, fmt.Sprint("#", group[0].Node))
		all = append(all, strings.TrimSuffix(fmt.Sprintf("%s (%g px); %s", d.Message, d.Amount, d.WarningReason), "; "))
	}
	return strings.Join(all, "\n")
}

func TestWhatKeepsAControlOutOfReachAndByHowMuch(t *testing.T) {
	const control = geometry.Control | geometry.TakesInput
	underTabBar := func(top float64) func(*audittest.Page) {
		return func(p *audittest.Page) {
			p.Add(geometry.Root, 20, top, 100, 40, control)
			p.Fix(p.Add(geometry.Root, 0, 740, 360, 60, geometry.Painted))
		}
	}
	inScroller := func(stuck bool) func(*audittest.Page) {
		return func(p *audittest.Page) {
			scroller := p.Scroll(p.Add(geometry.Root, 0, 0, 360, 200, 0), 150)
			p.Add(scroller, 0, 300, 100, 40, control)
			p.Session.Stuck = map[geometry.NodeID]bool{scroller: stuck}
		}
	}
	for name, c := range map[string]struct {
		build func(*audittest.Page)
		want  string
	}{
		"clear of the bar at the page's end": {underTabBar(1100), ""},
		"under it":                           {underTabBar(1125), "at every scroll position, #1 stays under the fixed or sticky #2 (25 px)"},
		"in a scroller that works":           {inScroller(false), ""},
		"in one that does not":               {inScroller(true), "#2 lies 140 px out of view, in a scroller that a finger does not move (140 px)"},
		"past a card's edge": {func(p *audittest.Page) {
			p.Add(p.Clip(p.Add(geometry.Root, 0, 0, 200, 100, 0)), 150, 10, 80, 40, control)
		}, "at every scroll position, #2 stays 30 px past the right edge of the box that clips it (30 px)"},
		"at the end of a fixed form": {func(p *audittest.Page) {
			p.Add(p.Fix(p.Add(geometry.Root, 0, 0, 360, 900, 0)), 0, 780, 100, 44, control)
		}, "at every scroll position, #2 stays 24 px past the bottom edge of the viewport (24 px)"},
		"under an invisible box": {func(p *audittest.Page) {
			p.Add(geometry.Root, 20, 100, 100, 40, control)
			p.Add(geometry.Root, 0, 0, 360, 400, geometry.OutOfFlow|geometry.TakesInput)
		}, "at every scroll position, #1 stays under #2, which is invisible and takes its clicks (40 px)"},
		"in an open menu with no height": {func(p *audittest.Page) {
			p.Add(p.Mark(p.Clip(p.Add(geometry.Root, 0, 50, 360, 0, 0)), geometry.MarkOpen, "expanded"), 0, 50, 100, 36, control)
		}, "this panel is open, but is only 0 px high, so its controls do not show (36 px)"},
	} {
		page := audittest.NewPage(400)
		c.build(page)
		if got := messages(open(t, page)); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestRealInputHasTheLastWord(t *testing.T) {
	const clipped = "at every scroll position, #2 stays 30 px past the right edge of the box that clips it (30 px)"
	for progress, want := range map[contract.Progress]string{
		{Tried: true}:                           clipped,
		{Tried: true, Moved: 10, Stalled: true}: clipped,
		{Tried: true, Moved: 30, Stalled: true}: "",
		{Tried: true, Moved: 10}:                "",
		{}:                                      clipped + "; not all input could be tried on it, and a script may bring it in",
	} {
		page := audittest.NewPage(0)
		page.Add(page.Clip(page.Add(geometry.Root, 0, 0, 200, 100, 0)), 150, 10, 80, 40, geometry.Control)
		page.Session.Progress = progress
		if got := messages(open(t, page, contract.Experiments)); got != want {
			t.Errorf("after %+v: got %q, want %q", progress, got, want)
		}
	}
}

func TestADrawersLastItemIsMeasuredAgainstWhatChromeLeaves(t *testing.T) {
	for inset, want := range map[float64]float64{0: 0, 34: 24, 48: 38} {
		page := audittest.NewPage(0)
		page.Add(page.Scroll(page.Fix(page.Add(geometry.Root, 0, 0, 280, 800, 0)), 200), 0, 950, 200, 40, geometry.Control)
		page.Measurement.Overlay = geometry.NewInsets(0, 0, inset, 0)
		var hidden float64
		for _, item := range open(t, page).HiddenLastItems {
			hidden = item.By
		}
		if hidden != want {
			t.Errorf("under a bar of %g px, %g px is hidden, want %g", inset, hidden, want)
		}
	}
}

func TestManyClippedControlsTakeAFewQuestions(t *testing.T) {
	page := audittest.NewPage(0)
	page.Session.Details = map[geometry.NodeID]contract.Detail{}
	for i := range 300 {
		page.Session.Details[page.Add(geometry.Root, 20, 900+50*float64(i), 100, 40, geometry.Control|geometry.TakesInput)] = contract.Detail{Kind: "button"}
	}
	groups := open(t, page, contract.Experiments).Groups(func(reach.Unreachable) bool { return true })
	if len(groups) != 1 || len(groups[0]) != 300 || page.Session.Calls > 5 {
		t.Errorf("%d groups took %d questions", len(groups), page.Session.Calls)
	}
}

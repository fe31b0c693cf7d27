package overflow

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// checkPanes looks at the pane that scrolls in place of the page, in an app shell. Like the page, it must not scroll
// sideways onto nothing.
func (o *check) checkPanes() {
	page, _ := o.ClipOf(geometry.Root)
	if !o.probe.Experiments() || page.Room(geometry.Bottom)+page.Room(geometry.Top) > visibility.MaxBarHeight {
		return
	}
	for _, clip := range o.Clips {
		pane := clip.Node
		seen, parent := o.OnScreen(pane), o.Nodes[pane].Parent
		isPane := pane != geometry.Root && seen.Width() >= o.Page.Width()/2 && seen.Height() >= o.Page.Height()/2 && clip.Overflow[geometry.Y] == geometry.Scrolls
		if !isPane || o.Is(pane, geometry.Inert) || !o.IsDrawn(pane) || parent > geometry.Root && o.Is(parent, geometry.Image) {
			continue
		}
		for _, edge := range sides {
			if by := clip.Room(edge); by > visibility.Tiny && o.scrollsOntoNothing(pane, edge) && o.probe.TryScroll(pane, edge) == contract.Moved {
				o.reportPane(pane, edge, by)
			}
		}
	}
}

// scrollsOntoNothing needs some content in the pane, since an empty scroller may drive a canvas beside it.
func (o *check) scrollsOntoNothing(pane geometry.NodeID, edge geometry.Edge) bool {
	opening, hasContent := o.Opening(pane), false
	for id := pane + 1; id < o.After(pane); id++ {
		if !o.Is(id, geometry.Text|geometry.Control|geometry.Image|geometry.Table|geometry.Moving) || !o.IsShown(id) {
			continue
		}
		seen := o.ContentBox(id)
		if clipper := o.Window(id).Clipper[geometry.X]; clipper != pane {
			seen = seen.Intersect(o.Box(max(clipper, geometry.Root)))
		}
		// Nobody scrolls across a whole empty view to find what was put off screen.
		past := seen.Past(opening, edge)
		if past > geometry.Rounding && past-seen.Width() < max(opening.Width(), visibility.FarAway/3) || o.Is(id, geometry.Moving) {
			return false
		}
		hasContent = hasContent || past <= geometry.Rounding
	}
	return hasContent
}

func (o *check) reportPane(pane geometry.NodeID, edge geometry.Edge, by float64) {
	culprit, furthest := pane, 0.0
	for id := pane + 1; id < o.After(pane); id++ {
		if past := o.Box(id).Past(o.Opening(pane), edge); past > furthest+geometry.Rounding && o.Window(id).Clipper[geometry.X] == pane {
			culprit, furthest = id, past
		}
	}
	if o.exemptions.Use(culprit) {
		return
	}
	o.report(finding.Draft{
		Node: culprit, Related: []geometry.NodeID{pane}, Amount: by, Unit: "px", Evidence: finding.Evidence{Edge: edge, By: furthest},
		Suspects: blame.Overflow(o.View, culprit, edge, o.Opening(pane).Width()),
		Message:  fmt.Sprintf("the pane that scrolls in place of the page scrolls sideways by %s at its %s edge, onto nothing", finding.Px(by), edge),
		Hint:     "keep it within the pane (width: 100% in place of 100vw, no negative margin), or give the pane overflow-x: clip",
	})
}

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// checkPanes holds the pane that scrolls in place of the page, in an app shell, to the page's standard where it scrolls
// sideways onto nothing.
func (o overflowCheck) checkPanes() {
	page, _ := o.ClipOf(root)
	if !o.experiments() || page.Room(geometry.Bottom)+page.Room(geometry.Top) > tallestBar {
		return
	}
	for _, clip := range o.Clips {
		seen := o.onScreen(clip.Node)
		isPane := clip.Node != root && seen.Width() >= o.Page.Width()/2 && seen.Height() >= o.Page.Height()/2 && clip.Overflow[geometry.Y] == geometry.Scrolls
		if !isPane || o.is(clip.Node, geometry.Inert) || !o.isDrawn(clip.Node) || o.Nodes[clip.Node].Parent > root && o.is(o.Nodes[clip.Node].Parent, geometry.Image) {
			continue
		}
		for _, edge := range [2]geometry.Edge{geometry.Right, geometry.Left} {
			if by := clip.Room(edge); by > speck && o.scrollsOntoNothing(clip.Node, edge) && o.tryScroll(clip.Node, edge) == contract.Moved {
				o.reportPane(clip.Node, edge, by)
			}
		}
	}
}

// scrollsOntoNothing needs some content in the pane, since an empty scroller may drive a canvas beside it.
func (s *scene) scrollsOntoNothing(pane nodeID, edge geometry.Edge) bool {
	opening, hasContent := s.Opening(pane), false
	for id := pane + 1; id < s.After(pane); id++ {
		if !s.is(id, geometry.Text|geometry.Control|geometry.Image|geometry.Table|geometry.Moving) || !s.isShown(id) {
			continue
		}
		seen := s.substance(id)
		if clipper := s.Window(id).Clipper[geometry.X]; clipper != pane {
			seen = seen.Intersect(s.box(max(clipper, root)))
		}
		// Nobody scrolls across a whole empty view to find what was put off screen.
		past := seen.Past(opening, edge)
		if past > rounding && past-seen.Width() < max(opening.Width(), farAway/3) || s.is(id, geometry.Moving) {
			return false
		}
		hasContent = hasContent || past <= rounding
	}
	return hasContent
}

func (o overflowCheck) reportPane(pane nodeID, edge geometry.Edge, by float64) {
	culprit, furthest := pane, 0.0
	for id := pane + 1; id < o.After(pane); id++ {
		if past := o.box(id).Past(o.Opening(pane), edge); past > furthest+rounding && o.Window(id).Clipper[geometry.X] == pane {
			culprit, furthest = id, past
		}
	}
	if o.spare(culprit) {
		return
	}
	o.report(fault{
		node: culprit, related: []nodeID{pane}, amount: by, unit: "px", shown: Evidence{Edge: edge, By: furthest},
		suspects: o.overflowSuspects(culprit, edge, o.Opening(pane).Width()),
		message:  fmt.Sprintf("the pane that scrolls in place of the page scrolls sideways by %s at its %s edge, onto nothing", px(by), edge),
		hint:     "keep it within the pane (width: 100% in place of 100vw, no negative margin), or give the pane overflow-x: clip",
	})
}

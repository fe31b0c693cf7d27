package overflow

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// movesWithPage reports whether nothing but the page stands between a node and the viewport's sides.
func (o *check) movesWithPage(id geometry.NodeID) bool {
	return o.Window(id).Clipper[geometry.X] == geometry.Root && o.Window(id).Fixed == geometry.Root
}

// checkSidewaysScroll finds what makes the page wider than the viewport.
func (o *check) checkSidewaysScroll(edge geometry.Edge) {
	excess := o.Extent().Past(o.Page, edge)
	if excess <= geometry.Rounding {
		return
	}
	explained := false
	for id := geometry.Root + 1; int(id) < len(o.Nodes); id++ {
		box := o.Box(id)
		by := box.Past(o.Page, edge)
		if by <= geometry.Rounding || by > excess+visibility.Tiny || box.Height() == 0 && o.After(id) > id+1 || box == (geometry.Rect{}) || !o.movesWithPage(id) {
			continue
		}
		explained = true
		culprit := o.culprit(id, edge)
		if !o.Is(id, geometry.Moving) && !o.Is(culprit, geometry.Moving) && !o.exemptions.Use(culprit) {
			d := o.sidewaysDraft(culprit, edge, max(by, o.Box(culprit).Past(o.Page, edge)))
			d.Related = []geometry.NodeID{id}
			if !o.movesWithPage(culprit) {
				d.Hint = "it could scroll, but stretches the flex or grid item around it: give that min-width: 0, or its track minmax(0, 1fr)"
				d.Suspects = []blame.Suspect{blame.On(o.Nodes[id].Parent, "grid-template-columns", "display")}
			}
			o.reportUnder(id, d)
		}
		id = o.After(id) - 1
	}
	// The scroll width is rounded up, so it alone does not prove an overflow of a pixel or two.
	if page := min(geometry.Root+1, geometry.NodeID(len(o.Nodes)-1)); !explained && excess > visibility.Tiny && !o.exemptions.Use(page) {
		o.report(finding.Draft{Node: page, Amount: excess, Unit: "px", Message: fmt.Sprintf(
			"the page scrolls sideways by %s at its %s edge, through a margin or content that has no box", finding.Px(excess), edge)})
	}
}

func (o *check) sidewaysDraft(culprit geometry.NodeID, edge geometry.Edge, by float64) finding.Draft {
	d := finding.Draft{
		Node: culprit, Amount: by, Unit: "px", Evidence: finding.Evidence{Edge: edge, By: by}, Suspects: blame.Overflow(o.View, culprit, edge, o.Page.Width()),
		Message: fmt.Sprintf("%s crosses the %s edge by %s, so the page scrolls sideways", o.noun(culprit), edge, finding.Px(by)),
	}
	switch {
	case o.Is(culprit, geometry.Text):
		d.Hint = "let the text wrap (overflow-wrap: anywhere, white-space: normal), or give its box overflow-x: auto"
	case o.Is(culprit, geometry.OutOfFlow) || o.ShiftOf(culprit)[geometry.X] != 0:
		d.Hint = "keep it within the page; if it is meant to lie outside, make it position: fixed or give a wrapper overflow-x: clip"
	}
	return d
}

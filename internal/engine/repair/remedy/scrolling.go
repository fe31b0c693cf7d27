package remedy

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// letScroll offers to scroll. It does not for a popup, which would then be cut as before, with a scrollbar.
func letScroll(p *proposals, e *Element) {
	if e.Is(geometry.Inline|geometry.Control|geometry.Image) || !p.holdsVictim(e) {
		return
	}
	if p.runsAlong(geometry.X) && !e.Is(geometry.Body) && !p.victimFloatsIn(e) {
		scrollSideways(p, e)
	}
	if p.runsAlong(geometry.Y) && !p.is("content-spill", "text-overlap", "content-covered", "content-squashed", "row-misaligned") && !p.victimFloatsIn(e) {
		scrollDown(p, e)
	}
	if e.declares("touch-action") {
		p.add(e, 0, "touch-action", "touch-action: auto").Unseen = true
	}
	if e.has("pointer-events", "none") && e.declares("pointer-events") && e.scrolls(p.Evidence.Edge.Axis) {
		p.add(e, 1, "pointer-events", "pointer-events: auto").Unseen = true
	}
	// What is centred and too large passes both ends, and only one can be scrolled to.
	for _, property := range []string{"align-items", "align-content", "justify-content"} {
		if value := e.Computed[property]; e.declares(property) && (value == "center" || strings.HasSuffix(value, "end")) {
			p.add(e, 0.5, property, property+": safe "+value)
		}
	}
}

// scrollSideways is for what people expect to scroll that way: tables, code and rows.
func scrollSideways(p *proposals, e *Element) {
	switch {
	case e.scrolls(geometry.X):
	case e.Is(geometry.Table):
		p.add(e, 2.5, "", "display: block", "overflow-x: auto")
	case e.Tag == "pre" || p.hasChild(e, geometry.Table) && e.Box.Height() < 1.5*p.tableHeight(e)+64:
		p.add(e, 0.5, "overflow-x", "overflow-x: auto").Unseen = true
	case p.inTable(p.Evidence.Victim) && !p.inTable(e.ID) && e.crops(geometry.X):
		p.add(e, 1, "overflow-x", "overflow-x: auto").Unseen = true
	case e.isFlexRow() && e.distance <= 2 && len(slices.Collect(p.Layout.Children(e.ID))) > 3 && !p.is("text-clipped", "text-overlap", "content-covered", "lone-wrap"):
		p.add(e, 6, "overflow-x", "overflow-x: auto").Unseen = true
	}
}

func (f Fault) tableHeight(e *Element) (height float64) {
	for child := range f.Layout.Children(e.ID) {
		if node := f.Layout.Nodes[child]; node.Is(geometry.Table) {
			height += node.Box.Height()
		}
	}
	return height
}

// minScrollerHeight keeps a line or two of text from being put in a scroller.
const minScrollerHeight = 120

func scrollDown(p *proposals, e *Element) {
	if e.Box.Height() < minScrollerHeight {
		return
	}
	if e.crops(geometry.Y) && e.declares("overflow-y") {
		p.add(e, 1.6, "overflow-y", "overflow-y: auto").Unseen = true
	}
	if !e.has("position", "fixed", "sticky", "absolute") {
		return
	}
	if e.has("overflow-y", "visible") {
		p.add(e, 1.2, "overflow-y", "overflow-y: auto").Unseen = true
	}
	if e.Box.Within(p.Layout.Page, geometry.Rounding) && e.Box.Height() >= p.Layout.Page.Height()-geometry.Rounding {
		// A backdrop must go on filling the screen.
		return
	}
	// A box that starts on the screen keeps the same gap below it, up to a point. One that is centred gets one at both ends.
	above := max(0, e.Box[geometry.Y].Lo)
	for i, gaps := range []float64{above + min(above, 16), 32, 112} {
		limit := "max-height: 100dvh"
		if gaps > 0 {
			limit = "max-height: calc(100dvh - " + px(gaps) + ")"
		}
		declarations := []string{limit}
		if !e.scrolls(geometry.Y) {
			declarations = append(declarations, "overflow-y: auto")
		}
		if e.has("box-sizing", "content-box") {
			declarations = append(declarations, "box-sizing: border-box")
		}
		if i > 0 || e.Box[geometry.Y].Lo >= 0 {
			p.add(e, 1.4+float64(i)/10, "max-height", declarations...)
		}
	}
}

// uncrop lets a popup out of the box that crops it.
func uncrop(p *proposals, e *Element) {
	if (e.crops(geometry.X) || e.crops(geometry.Y)) && !e.Is(geometry.Body) && p.victimFloatsIn(e) && !p.is("viewport-overflow") {
		blames := "overflow-y"
		if !e.declares(blames) {
			blames = "overflow-x"
		}
		p.add(e, 0, blames, "overflow: visible").Unseen = true
	}
}

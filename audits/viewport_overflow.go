package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "viewport-overflow", Category: matrix.Overflow, Severity: Error,
	Summary: "Something crosses the edge of the screen.",
	Doc: `A box, pseudo-element or run of text makes the page scroll sideways. Or the viewport's edge cuts text or a
control, and no scrolling brings the rest in; ` + "`overflow: hidden`" + ` on the page or on a full-width wrapper hides
that fault and does not excuse it. An image counts too, unless a box below ` + "`body`" + ` crops it. The top and bottom
edges count for fixed boxes, and for content above the top of the page. Looping animations are judged in motion.
In an app shell, the pane that scrolls in place of the page counts as the page when it scrolls sideways onto nothing.

` + "`data-visual-overflow=\"allowed-by:<spec-ref>\"`" + ` exempts an element and all within it.`,
	Hint:  "let it shrink or wrap (max-width: 100%, min-width: 0, flex-wrap: wrap), or put it in a box with overflow-x: auto",
	Needs: []contract.Capability{contract.UnclippedBounds},
	check: checkViewportOverflow,
})

// overflowCheck gathers the faults of one cell, one for each culprit.
type overflowCheck struct {
	overflowExemptions
	// faultOf gives the position in faults for each box that has been accounted for.
	faultOf map[nodeID]int
	// reached holds the boxes that real input has brought in.
	reached map[nodeID]bool
}

func checkViewportOverflow(s *scene) {
	o := overflowCheck{s.overflowExemptions(), map[nodeID]int{}, map[nodeID]bool{}}
	for _, edge := range [2]geometry.Edge{geometry.Right, geometry.Left} {
		o.checkSidewaysScroll(edge)
	}
	for id := range s.drawn(geometry.Text | geometry.Control | geometry.Image) {
		if !s.box(id).Within(s.Window(id).Reach, rounding) && !s.is(id, geometry.Moving) && !s.isCovered(id) {
			o.checkCut(id, s.ink(id))
		}
	}
	o.checkPanes()
	o.checkLoops()
	o.takeCensus()
	o.list()
	s.listUnseenFrames()
	if s.experiments() && s.cell.Plain() {
		s.listUntriedScrollers()
	}
}

// movesWithPage reports whether nothing but the page stands between a node and the viewport's sides.
func (s *scene) movesWithPage(id nodeID) bool {
	return s.Window(id).Clipper[geometry.X] == root && s.Window(id).Fixed == root
}

func (o overflowCheck) checkSidewaysScroll(edge geometry.Edge) {
	excess := o.Extent().Past(o.Page, edge)
	if excess <= rounding {
		return
	}
	explained := false
	for id := root + 1; int(id) < len(o.Nodes); id++ {
		by := o.box(id).Past(o.Page, edge)
		if by <= rounding || by > excess+speck || o.box(id).Height() == 0 && o.After(id) > id+1 || o.box(id) == (geometry.Rect{}) || !o.movesWithPage(id) {
			continue
		}
		explained = true
		culprit := o.culprit(id, edge)
		if !o.is(id, geometry.Moving) && !o.is(culprit, geometry.Moving) && !o.spare(culprit) {
			f := o.sidewaysFault(culprit, edge, max(by, o.box(culprit).Past(o.Page, edge)))
			f.related = []nodeID{id}
			if !o.movesWithPage(culprit) {
				f.hint = "it could scroll, but stretches the flex or grid item around it: give that min-width: 0, or its track minmax(0, 1fr)"
				f.suspects = []suspect{suspecting(o.Nodes[id].Parent, "grid-template-columns", "display")}
			}
			o.add(id, f)
		}
		id = o.After(id) - 1
	}
	// The scroll width is rounded up, so it alone does not prove a fault of a pixel or two.
	if !explained && excess > speck {
		page := min(root+1, nodeID(len(o.Nodes)-1))
		if !o.spare(page) {
			o.report(fault{node: page, amount: excess, unit: "px", message: fmt.Sprintf(
				"the page scrolls sideways by %s at its %s edge, through a margin or content that has no box", px(excess), edge)})
		}
	}
}

func (s *scene) sidewaysFault(culprit nodeID, edge geometry.Edge, by float64) fault {
	f := fault{
		node: culprit, amount: by, unit: "px", shown: Evidence{Edge: edge, By: by}, suspects: s.overflowSuspects(culprit, edge, s.Page.Width()),
		message: fmt.Sprintf("%s crosses the %s edge by %s, so the page scrolls sideways", s.noun(culprit), edge, px(by)),
	}
	switch {
	case s.is(culprit, geometry.Text):
		f.hint = "let the text wrap (overflow-wrap: anywhere, white-space: normal), or give its box overflow-x: auto"
	case s.is(culprit, geometry.OutOfFlow) || s.ShiftOf(culprit)[geometry.X] != 0:
		f.hint = "keep it within the page; if it is meant to lie outside, make it position: fixed or give a wrapper overflow-x: clip"
	}
	return f
}

// add files a fault under the outermost box that crosses the edge. Boxes that stand side by side were pushed out
// by the same row.
func (o overflowCheck) add(outer nodeID, f fault) {
	if last := len(o.faults) - 1; last >= 0 {
		previous := &o.faults[last]
		inRow := o.Nodes[previous.node].Parent == o.Nodes[outer].Parent && !o.is(outer, geometry.OutOfFlow) && !o.is(previous.node, geometry.OutOfFlow) &&
			o.box(previous.node).Intersect(o.box(outer)).Width() <= rounding
		if inRow && previous.doubt == f.doubt && previous.sample == f.sample {
			previous.peers, previous.related = append(previous.peers, f.node), append(previous.related, f.related...)
			o.faultOf[outer] = last
			return
		}
	}
	o.faultOf[outer] = len(o.faults)
	o.report(f)
}

// checkCut judges text, a control or an image whose ink lies at rect.
func (o overflowCheck) checkCut(id nodeID, rect geometry.Rect) {
	cuts := cutsOf(o.Layout, id, rect)
	if !slices.ContainsFunc(cuts, func(c cut) bool { return o.isViewportCut(c, rect) }) {
		return
	}
	// What a box of its own hides altogether cannot be seen to be cut.
	if slices.ContainsFunc(cuts, func(c cut) bool { return c.hidesAll(rect) && !o.isViewportCut(c, rect) }) {
		return
	}
	cuts, why := o.excuseFor(cuts)
	for _, c := range cuts {
		lost, doubt := o.loses(c)
		if !lost || !o.isViewportCut(c, rect) || o.isLockedByPopup(trap{cut: c}) || o.spare(id) {
			continue
		}
		if tried := o.prove(c, screen); tried.reachable {
			o.reached[o.outermostCut(c)] = true
		} else {
			o.reportCut(c, cmp.Or(why.doubt, doubt, tried.doubt))
			return
		}
	}
}

func (o overflowCheck) isViewportCut(c cut, rect geometry.Rect) bool {
	if o.is(c.node, geometry.Image) && !o.is(c.node, geometry.Control) && !o.isPictureCut(c, rect) {
		return false
	}
	if c.edge.Axis == geometry.X {
		return o.isAtViewportSide(c, rect)
	}
	// A page behind a modal is often locked by fixing it in place.
	if o.cell.Chrome.Kind == matrix.Keyboard || o.is(c.node, geometry.Inert|geometry.Covered) {
		return false
	}
	return c.cutter == screen && c.window.Fixed != root || c.edge == geometry.Top && o.isWholePage(c.cutter) && c.window.Scroller <= root
}

// isPictureCut leaves out the images that are cropped on purpose: by a box of their own, or as a backdrop.
func (o overflowCheck) isPictureCut(c cut, rect geometry.Rect) bool {
	if !o.isWholePage(c.cutter) {
		return false
	}
	floats := false
	for id := range o.Lineage(c.node, root) {
		floats = floats || o.is(id, geometry.OutOfFlow) && o.box(id).Area() <= 2*rect.Area()
	}
	backdrop := rect.Past(o.Page, geometry.Left) >= -rounding && rect.Past(o.Page, geometry.Right) >= -rounding
	return !floats || !backdrop && !o.is(c.node, geometry.Ornament) && !o.isUnlabelled(c.node)
}

func (o overflowCheck) isUnlabelled(id nodeID) bool {
	return o.judge.info.Can(contract.Inspection) && o.describe(id)[0].Text == ""
}

func (o overflowCheck) reportCut(c cut, doubt string) {
	outer := o.outermostCut(c)
	if at, known := o.faultOf[outer]; known {
		o.faults[at].related = append(o.faults[at].related, c.node)
		if doubt == "" {
			o.faults[at].doubt = ""
		}
		return
	}
	culprit := o.culprit(outer, c.edge)
	if o.spare(culprit) {
		return
	}
	by := max(c.by, o.box(culprit).Past(o.Window(culprit).Reach, c.edge))
	message := fmt.Sprintf("%s crosses the %s edge by %s, and no scrolling brings it in", o.noun(culprit), c.edge, px(by))
	if culprit != c.node && !o.is(culprit, geometry.Control) {
		message = fmt.Sprintf("%s crosses the %s edge by %s, and no scrolling brings in the content that is cut off", o.noun(culprit), c.edge, px(by))
	}
	f := fault{
		node: culprit, related: []nodeID{c.node}, message: message, doubt: doubt, amount: by, unit: "px",
		shown:    Evidence{Edge: c.edge, By: by},
		suspects: o.overflowSuspects(culprit, c.edge, c.window.Reach[c.edge.Axis].Len()),
	}
	if c.edge.Axis == geometry.Y {
		f.hint = "keep it within the visible height (max-height: 100dvh, or inset: 0), and let it scroll with overflow-y: auto"
	}
	o.add(outer, f)
}

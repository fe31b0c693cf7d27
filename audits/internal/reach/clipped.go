package reach

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// checkClipping finds whether a node is clipped at every scroll position, and why.
func (f *Finder) checkClipping(layout *geometry.Layout, id geometry.NodeID, stuck map[geometry.Way]bool) (Unreachable, bool) {
	v := f.view
	all := f.harmfulClippings(layout, id)
	if len(all) == 0 {
		return Unreachable{}, false
	}
	kept, intent := f.unintended(all)
	if len(kept) == 0 {
		return Unreachable{Clipping: all[0]}, true
	}
	u := f.classify(kept[0], stuck)
	_, littleLost := v.LosesTouchArea(u.Clipping)
	u.WarningReason = cmp.Or(u.WarningReason, intent.WarningReason, littleLost)
	return f.confirm(u), true
}

// harmfulClippings lists the edges at which a node loses more than it can spare.
func (f *Finder) harmfulClippings(layout *geometry.Layout, id geometry.NodeID) []visibility.Clipping {
	v := f.view
	if v.Box(id).Within(layout.Window(id).Reach, geometry.Rounding) {
		return nil
	}
	// Padding may be lost to chrome, or to a rounded card, with no harm.
	return slices.DeleteFunc(visibility.Clippings(layout, id, v.PaintedBox(id)), func(c visibility.Clipping) bool {
		atViewport := !v.HasChrome() && v.IsPastViewport(c)
		lost, _ := v.LosesTouchArea(c)
		return !lost || !atViewport && v.ContentBox(id).Past(c.Window.Reach, c.Edge) <= geometry.Rounding
	})
}

// unintended is View.Unintended, except that what was in view with no chrome, and has not been moved since, is not
// off screen on purpose. Chrome that narrows the page may cross a breakpoint, which can hide anything on purpose.
func (f *Finder) unintended(all []visibility.Clipping) ([]visibility.Clipping, visibility.Intent) {
	v := f.view
	kept, intent := v.Unintended(all)
	reason := intent.IgnoreReason
	if len(all) == 0 || !v.HasChrome() || v.Page.Width() != f.plain.width || f.plain.hidden[v.KeyOf(all[0].Node)] ||
		reason != "" && reason != visibility.Offscreen && reason != visibility.OffscreenSlide {
		return kept, intent
	}
	for id := range v.Lineage(all[0].Node, geometry.Root) {
		if v.OffsetTowards(id, all[0].Edge) >= all[0].By {
			return kept, intent
		}
	}
	return all, visibility.Intent{}
}

func (f *Finder) classify(c visibility.Clipping, stuck map[geometry.Way]bool) Unreachable {
	v := f.view
	u := Unreachable{Clipping: c, Kind: NoScroller, Cause: c.Clipper, PastViewport: v.IsPastViewport(c)}
	if v.HasChrome() {
		u.By = v.ContentBox(c.Node).Past(c.Window.Reach, c.Edge)
	}
	for scroller := c.Window.Scroller; scroller != geometry.Screen && v.Holds(c.Clipper, scroller); scroller = v.Window(scroller).Scroller {
		clip, _ := v.ClipOf(scroller)
		if stuck[geometry.Way{Node: scroller, Towards: c.Edge}] {
			u.Kind, u.Cause = StuckScroller, scroller
			return u
		}
		hasRoom := clip.Range[c.Edge.Axis] != [2]float64{} || scroller == c.Clipper && c.Edge != v.FarEdge(scroller, c.Edge.Axis)
		if scroller != geometry.Root && u.Kind == NoScroller && clip.Overflow[c.Edge.Axis] == geometry.Scrolls && hasRoom {
			u.Kind, u.Cause = BeyondScroller, scroller
		}
	}
	switch {
	case f.isCarriedIn(c):
		u.Kind = intentional
	case u.Kind == BeyondScroller:
	case !v.Is(c.Node, geometry.Control) && (!u.PastViewport || f.fadesOut(c)):
		u.Kind = intentional
	case f.mayScrollByScript(c) && f.probe.TryScroll(c.Clipper, c.Edge) == contract.Moved:
		u.Kind = intentional
	case f.mayScrollByScript(c) && f.probe.Can(contract.RealInput) && f.probe.TryScroll(c.Clipper, c.Edge) == contract.Untried:
		u.WarningReason = "real input could not be tried on the box that clips it, which a script may scroll"
	case c.Edge.Axis == geometry.X && !v.IsWholePage(c.Clipper) && f.outgrowsItsControl(c):
		u.WarningReason = "it is a label that is longer than its control, and the control is in full view"
	case u.PastViewport || v.HasChrome():
	case c.Edge.Axis == geometry.Y && (v.Is(c.Node, geometry.Inline) || v.Is(c.Clipper, geometry.Masked)):
		u.WarningReason = "it may be part of an excerpt that is cut short on purpose"
	case v.Is(c.Node, geometry.Inline) && c.Splits(v.Box(c.Node)):
		u.WarningReason = "it may be a label that is cut short on purpose, and the rest of it can be pressed"
	}
	return u
}

// fadesOut reports whether a line ends under the mask of a box that is narrower than the page.
func (f *Finder) fadesOut(c visibility.Clipping) bool {
	return c.Edge.Axis == geometry.X && f.view.Is(c.Clipper, geometry.Masked) && !f.view.IsAtViewportSide(c, f.view.Box(c.Node)) &&
		f.view.Opening(c.Clipper).Height() <= visibility.MaxBarHeight
}

// outgrowsItsControl reports whether clipped text runs out of a control that is itself whole, as an event in a calendar does.
func (f *Finder) outgrowsItsControl(c visibility.Clipping) bool {
	for id := range f.view.Lineage(c.Node, c.Clipper) {
		if f.view.Is(id, geometry.Control) {
			return id != c.Node && f.view.Box(id).Within(c.Window.Reach, geometry.Rounding)
		}
	}
	return false
}

// mayScrollByScript finds the boxes to try where a renderer can try only a box, and cannot watch the clipped node.
// One that the browser itself scrolls that way has been tried already.
func (f *Finder) mayScrollByScript(c visibility.Clipping) bool {
	clip, found := f.view.ClipOf(c.Clipper)
	return found && !f.probe.Experiments() && clip.Overflow[c.Edge.Axis] == geometry.Crops && c.Edge == f.view.FarEdge(c.Clipper, c.Edge.Axis)
}

// isCarriedIn reports whether a loop moves the node along the axis on which it is clipped, as a marquee does.
func (f *Finder) isCarriedIn(c visibility.Clipping) bool {
	axis := c.Edge.Axis
	for id := range f.view.Lineage(c.Node, c.Clipper) {
		if swept, moves := f.animations.SweptBy(id); moves && swept[axis].Len()-f.view.Box(id)[axis].Len() >= min(c.By, c.Window.Visible[axis].Len()/4) {
			return true
		}
	}
	return false
}

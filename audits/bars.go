package audits

import (
	"cmp"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// bars are the boxes that are painted or take clicks, and keep their place on screen while the page scrolls beneath them.
type bars struct {
	*scene
	nodes  []nodeID
	sticky map[nodeID]bool
	// blockers are invisible and move with the page.
	blockers []nodeID
	tallies  map[nodeID]tally
}

func (s *scene) findBars() bars {
	b := bars{scene: s, sticky: map[nodeID]bool{}, blockers: s.findBlockers(), tallies: map[nodeID]tally{}}
	var stickyUntil nodeID
	stickies := s.Stickies
	for id := root + 1; int(id) < len(s.Nodes); id++ {
		for ; len(stickies) > 0 && stickies[0].Node <= id; stickies = stickies[1:] {
			stickyUntil = max(stickyUntil, s.After(stickies[0].Node))
		}
		if s.Window(id).Fixed == root && id >= stickyUntil || s.is(id, geometry.Moving) || s.isCovered(id) {
			continue
		}
		// What an invisible box holds is looked at too, unless it is all as invisible.
		if s.takesInputUnseen(id) && (s.Window(id).Fixed == id || !s.is(s.Nodes[id].Parent, geometry.TakesInput) || s.floats(id) && s.Window(id).Scroller == screen) {
			b.nodes, b.sticky[id] = append(b.nodes, id), id < stickyUntil
		}
		if paints := s.is(id, geometry.Painted) || s.is(id, geometry.Image) && s.is(id, geometry.TakesInput); !paints || !s.isDrawn(id) {
			continue
		}
		// In a shell that fills the screen, only what is pinned again is a bar.
		seen := s.box(id).Intersect(s.Window(id).Visible)
		inShell := s.Window(id).Fixed != root && s.Window(id).Scroller != screen && id >= stickyUntil
		if min(seen.Width(), seen.Height()) > speck && seen.Area() < 0.9*s.Page.Area() && !inShell {
			b.nodes, b.sticky[id] = append(b.nodes, id), id < stickyUntil
			id = s.After(id) - 1
		}
	}
	return b
}

// trap finds whether a control, which the viewport has room for, is under a bar wherever it is scrolled to.
func (b bars) trap(layout *geometry.Layout, id nodeID) (trap, bool) {
	if len(b.nodes) == 0 || !b.is(id, geometry.Control) {
		return trap{}, false
	}
	rect, window := b.substance(id), layout.Window(id)
	track := b.trackOf(rect, window)
	var inTheWay []nodeID
	for _, bar := range b.nodes {
		shared := b.box(bar).Intersect(track)
		if min(shared.Width(), shared.Height()) > rounding && !b.Holds(bar, id) && !b.Holds(id, bar) && !b.moveTogether(bar, id) &&
			(!b.takesInputUnseen(bar) || b.is(id, geometry.TakesInput) && b.isWorthTrying(bar)) {
			inTheWay = append(inTheWay, bar)
		}
	}
	if len(inTheWay) == 0 || b.hasClearPlace(rect, track, inTheWay) {
		return trap{}, false
	}
	return b.confirm(id, window, track, inTheWay)
}

// moveTogether reports whether two boxes are parts of one fixed thing, whose overlap is its own design.
func (b bars) moveTogether(bar, id nodeID) bool {
	one, other := b.Window(bar), b.Window(id)
	return one.Fixed != root && one.Fixed == other.Fixed && one.Scroller == other.Scroller && one.Travel == other.Travel
}

// trackOf is the part of the screen over which scrolling can carry a rectangle.
func (b bars) trackOf(rect geometry.Rect, window *geometry.Window) geometry.Rect {
	bounds := b.box(root).Inset(b.measurement.Overlay)
	for _, axis := range geometry.Axes {
		rect[axis].Lo -= window.Travel[axis][geometry.High]
		rect[axis].Hi += window.Travel[axis][geometry.Low]
		// A scroller that stays where it is shows its content only through its own opening.
		if scroller := window.Scroller; scroller > root && b.Window(scroller).Travel[axis] == [2]float64{} {
			bounds[axis] = bounds[axis].Intersect(b.Opening(scroller)[axis])
		}
	}
	return rect.Intersect(bounds)
}

// hasClearPlace looks along each axis of the track for a gap between the bars. A control that is larger than the
// room between them only needs to be carried past it from end to end.
func (b bars) hasClearPlace(rect, track geometry.Rect, inTheWay []nodeID) bool {
	for _, axis := range geometry.Axes {
		widest := b.widestGap(track, axis, inTheWay)
		if widest >= rect[axis].Len()-rounding || axis == geometry.Y && rect.Height() > b.Page.Height()/2 && widest >= b.Page.Height()/4 {
			return true
		}
	}
	return false
}

func (b bars) widestGap(track geometry.Rect, axis geometry.Axis, inTheWay []nodeID) (widest float64) {
	slices.SortFunc(inTheWay, func(p, q nodeID) int { return cmp.Compare(b.box(p)[axis].Lo, b.box(q)[axis].Lo) })
	from := track[axis].Lo
	for _, bar := range inTheWay {
		widest = max(widest, b.box(bar)[axis].Lo-from)
		from = max(from, b.box(bar)[axis].Hi)
	}
	return max(widest, track[axis].Hi-from)
}

// confirm scrolls the control to both ends and the middle of its track, and asks what is drawn over it there.
func (b bars) confirm(id nodeID, window *geometry.Window, track geometry.Rect, inTheWay []nodeID) (trap, bool) {
	box, rect := b.box(id), b.substance(id)
	t := trap{cut: cut{node: id, edge: geometry.Bottom, window: window, layout: b.Layout}, kind: underBar}
	// least holds the smallest part of the control that each bar was seen to cover.
	least, all := map[nodeID]geometry.Rect{}, slices.Clone(inTheWay)
	defer func() {
		for _, bar := range all {
			b.count(bar, !least[bar].Empty())
		}
	}()
	for _, at := range placesOn(track, box) {
		view, seen := b.look(id, at, inTheWay)
		if !seen {
			t.cause, t.doubt = inTheWay[0], "the renderer cannot say which of the two is drawn on top"
			t.by = rect.Height()
			return t, true
		}
		inTheWay = slices.DeleteFunc(inTheWay, func(bar nodeID) bool {
			return slices.ContainsFunc(view.Under, func(under contract.Placed) bool { return under.Node == bar })
		})
		shift := geometry.Point{view.Box[geometry.X].Lo - box[geometry.X].Lo, view.Box[geometry.Y].Lo - box[geometry.Y].Lo}
		bar, covered := b.mostCovering(view.Over, rect.Shift(shift))
		if !b.coversSomething(id, covered.Shift(geometry.Point{-shift[geometry.X], -shift[geometry.Y]})) || b.hasClearPlace(rect, track, inTheWay) {
			return trap{}, false
		}
		if known := least[bar]; known.Empty() || covered.Area() < known.Area() {
			least[bar] = covered
		}
	}
	t.cause = b.blameAmong(least, rect, track, inTheWay)
	t.by = least[t.cause].Height()
	return b.weigh(t, least[t.cause].Area()/rect.Area(), b.freeShare(box, window, inTheWay))
}

// freeShare is the largest part of a control that some scroll position leaves clear. Padding counts, as it takes presses.
func (b bars) freeShare(box geometry.Rect, window *geometry.Window, inTheWay []nodeID) float64 {
	track := b.trackOf(box, window)
	return max(b.widestGap(track, geometry.X, inTheWay)/box.Width(), b.widestGap(track, geometry.Y, inTheWay)/box.Height())
}

// blameAmong picks, of the bars that share the covering, a floating box without which the control would be free: the
// page has left room for its tab bar, and not for a toast.
func (b bars) blameAmong(least map[nodeID]geometry.Rect, rect, track geometry.Rect, inTheWay []nodeID) nodeID {
	covering := slices.Sorted(maps.Keys(least))
	for _, bar := range covering {
		others := slices.DeleteFunc(slices.Clone(inTheWay), func(other nodeID) bool { return b.areKin(other, bar) })
		isBar := b.hugsEdge(bar) && b.box(bar).Width() >= b.Page.Width()-rounding && !b.takesInputUnseen(bar)
		if !isBar && b.hasClearPlace(rect, track, others) {
			return bar
		}
	}
	return slices.MinFunc(covering, func(p, q nodeID) int { return cmp.Compare(least[p].Area(), least[q].Area()) })
}

// placesOn spreads places for a box's corner over each axis on which the track has room to spare.
func placesOn(track, box geometry.Rect) (places []geometry.Point) {
	along := func(axis geometry.Axis, shares ...float64) []float64 {
		spare := track[axis].Len() - box[axis].Len()
		if spare <= rounding {
			return []float64{track[axis].Lo}
		}
		for i := range shares {
			shares[i] = track[axis].Lo + shares[i]*spare
		}
		return shares
	}
	for _, x := range along(geometry.X, 1, 0, 0.5) {
		for _, y := range along(geometry.Y, 0.5, 0, 1, 0.25, 0.75) {
			places = append(places, geometry.Point{x, y})
		}
	}
	return places
}

// mostCovering prefers a box that shows to the invisible one around it, unless that covers far more.
func (b bars) mostCovering(over []contract.Placed, rect geometry.Rect) (bar nodeID, covered geometry.Rect) {
	var most float64
	for _, placed := range over {
		shared := placed.Box.Intersect(rect)
		weight := shared.Area()
		if b.takesInputUnseen(placed.Node) {
			// A person aims at the middle, so the edge of an invisible box takes nothing from them.
			if weight < rect.Area()/2 {
				continue
			}
			weight /= 2
		}
		if weight > most {
			bar, covered, most = placed.Node, shared, weight
		}
	}
	return bar, covered
}

// weigh tells a bar from the other things that float over a page: popups, open panels, passing toasts and small buttons.
// Share is the part of the control that the box covers, and free is its freeShare.
func (b bars) weigh(t trap, share, free float64) (trap, bool) {
	box := b.box(t.cause).Intersect(b.box(root))
	wide, tall := box.Width() >= b.Page.Width()/2, box.Height() >= 0.85*b.Page.Height()
	if b.sticky[t.cause] && box.Height() <= b.Page.Height()/4 {
		return t, true
	}
	popup, inPopup := b.popupAround(t.cause)
	role, _ := b.MarkOf(max(popup, root), geometry.MarkPopup)
	state, _ := b.MarkOf(max(popup, root), geometry.MarkOpen)
	if !wide && share < 0.25 || inPopup && role != "dialog" && role != "alertdialog" {
		return trap{}, false
	}
	dismissal := b.tryDismiss(t.cause, contract.EscapeInput, contract.WaitInput)
	// A menu has more controls than a toast or a floating button.
	isToast := box.Height() <= b.Page.Height()/3 && box.Width() >= 2*smallestPanel
	isButton := max(box.Width(), box.Height()) <= smallestPanel && b.isWithin(t.node, geometry.OutOfFlow)
	stays := dismissal.Tried && !inPopup && (isToast || isButton) && b.countIn(t.cause, geometry.Control) <= 2
	switch {
	case dismissal.By != "":
		return trap{}, false
	case b.takesInputUnseen(t.cause) && !inPopup:
	case tall && box.Width() < 0.9*b.Page.Width():
		t.doubt = "that may be an open drawer, which the user can close"
	case state == "modal" || b.isLayerOver(t.cause, t.node) || !b.hugsEdge(t.cause) && !stays:
		t.doubt = "that may be an open menu or dialog, which the user can close"
	case !b.hugsEdge(t.cause) && free >= 1.0/3:
		t.doubt = "that is a floating box, which leaves a part of it free to press"
	case wide || share >= 0.5 || box.Width() >= 2*smallestPanel:
	default:
		t.doubt = "that is a small floating box, which leaves most of it free"
	}
	return t, true
}

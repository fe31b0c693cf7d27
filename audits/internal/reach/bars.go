package reach

import (
	"cmp"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// bars are the boxes that are painted or take clicks, and keep their place on screen while the page scrolls beneath them.
type bars struct {
	*visibility.View
	probe  *probe.Prober
	nodes  []geometry.NodeID
	sticky map[geometry.NodeID]bool
	// blockers are invisible and move with the page.
	blockers []geometry.NodeID
	stacking map[geometry.NodeID]stacking
}

func findBars(v *visibility.View, prober *probe.Prober) bars {
	b := bars{View: v, probe: prober, sticky: map[geometry.NodeID]bool{}, blockers: findBlockers(v), stacking: map[geometry.NodeID]stacking{}}
	var stickyUntil geometry.NodeID
	stickies := v.Stickies
	for id := geometry.Root + 1; int(id) < len(v.Nodes); id++ {
		for ; len(stickies) > 0 && stickies[0].Node <= id; stickies = stickies[1:] {
			stickyUntil = max(stickyUntil, v.After(stickies[0].Node))
		}
		window := v.Window(id)
		if window.Fixed == geometry.Root && id >= stickyUntil || v.Is(id, geometry.Moving) || v.IsCovered(id) {
			continue
		}
		// What an invisible box holds is looked at too, unless it is all as invisible.
		if takesClicksUnseen(v, id) && (window.Fixed == id || !v.Is(v.Nodes[id].Parent, geometry.TakesInput) || v.Floats(id) && window.Scroller == geometry.Screen) {
			b.nodes, b.sticky[id] = append(b.nodes, id), id < stickyUntil
		}
		if paints := v.Is(id, geometry.Painted) || v.Is(id, geometry.Image) && v.Is(id, geometry.TakesInput); !paints || !v.IsDrawn(id) {
			continue
		}
		// In a shell that fills the screen, only what is pinned again is a bar.
		seen, inShell := v.OnScreen(id), window.Fixed != geometry.Root && window.Scroller != geometry.Screen && id >= stickyUntil
		if min(seen.Width(), seen.Height()) > visibility.Tiny && seen.Area() < 0.9*v.Page.Area() && !inShell {
			b.nodes, b.sticky[id] = append(b.nodes, id), id < stickyUntil
			id = v.After(id) - 1
		}
	}
	return b
}

// check finds whether a control, which the viewport has room for, is under a bar wherever it is scrolled to.
func (b bars) check(layout *geometry.Layout, id geometry.NodeID) (Unreachable, bool) {
	if len(b.nodes) == 0 || !b.Is(id, geometry.Control) {
		return Unreachable{}, false
	}
	rect, window := b.ContentBox(id), layout.Window(id)
	track := b.trackOf(rect, window)
	var inTheWay []geometry.NodeID
	for _, bar := range b.nodes {
		shared := b.Box(bar).Intersect(track)
		if min(shared.Width(), shared.Height()) > geometry.Rounding && !b.AreNested(bar, id) && !b.moveTogether(bar, id) &&
			(!takesClicksUnseen(b.View, bar) || b.Is(id, geometry.TakesInput) && b.isWorthTrying(bar)) {
			inTheWay = append(inTheWay, bar)
		}
	}
	if len(inTheWay) == 0 || b.hasClearPlace(rect, track, inTheWay) {
		return Unreachable{}, false
	}
	return b.confirm(id, window, track, inTheWay)
}

// moveTogether reports whether two boxes are parts of one fixed thing, whose overlap is its own design.
func (b bars) moveTogether(bar, id geometry.NodeID) bool {
	one, other := b.Window(bar), b.Window(id)
	return one.Fixed != geometry.Root && one.Fixed == other.Fixed && one.Scroller == other.Scroller && one.Travel == other.Travel
}

// confirm scrolls the control to both ends and the middle of its track, and asks what is drawn over it there.
func (b bars) confirm(id geometry.NodeID, window *geometry.Window, track geometry.Rect, inTheWay []geometry.NodeID) (Unreachable, bool) {
	box, rect := b.Box(id), b.ContentBox(id)
	u := Unreachable{Clipping: visibility.Clipping{Node: id, Edge: geometry.Bottom, Window: window, Layout: b.Layout}, Kind: UnderBar}
	// least holds the smallest part of the control that each bar was seen to cover.
	least, all := map[geometry.NodeID]geometry.Rect{}, slices.Clone(inTheWay)
	defer func() {
		for _, bar := range all {
			b.count(bar, !least[bar].Empty())
		}
	}()
	for _, at := range placesOn(track, box) {
		seen, answered := b.probe.Look(id, at, inTheWay)
		if !answered {
			u.Cause, u.By, u.WarningReason = inTheWay[0], rect.Height(), "the renderer cannot say which of the two is drawn on top"
			return u, true
		}
		inTheWay = slices.DeleteFunc(inTheWay, func(bar geometry.NodeID) bool {
			return slices.ContainsFunc(seen.Under, func(under contract.Placed) bool { return under.Node == bar })
		})
		shift := geometry.Point{seen.Box[geometry.X].Lo - box[geometry.X].Lo, seen.Box[geometry.Y].Lo - box[geometry.Y].Lo}
		bar, covered := b.mostCovering(seen.Over, rect.Shift(shift))
		if !b.IsUsefulPart(id, covered.Shift(geometry.Point{-shift[geometry.X], -shift[geometry.Y]})) || b.hasClearPlace(rect, track, inTheWay) {
			return Unreachable{}, false
		}
		if known := least[bar]; known.Empty() || covered.Area() < known.Area() {
			least[bar] = covered
		}
	}
	u.Cause = b.blameAmong(least, rect, track, inTheWay)
	u.By = least[u.Cause].Height()
	return b.classifyCover(u, least[u.Cause].Area()/rect.Area(), b.freeShare(box, window, inTheWay))
}

// blameAmong picks, of the bars that share the covering, a floating box without which the control would be free: the
// page has left room for its tab bar, and not for a toast.
func (b bars) blameAmong(least map[geometry.NodeID]geometry.Rect, rect, track geometry.Rect, inTheWay []geometry.NodeID) geometry.NodeID {
	covering := slices.Sorted(maps.Keys(least))
	for _, bar := range covering {
		others := slices.DeleteFunc(slices.Clone(inTheWay), func(other geometry.NodeID) bool { return b.AreNested(other, bar) })
		isBar := b.IsAtTopOrBottom(bar) && b.Box(bar).Width() >= b.Page.Width()-geometry.Rounding && !takesClicksUnseen(b.View, bar)
		if !isBar && b.hasClearPlace(rect, track, others) {
			return bar
		}
	}
	return slices.MinFunc(covering, func(p, q geometry.NodeID) int { return cmp.Compare(least[p].Area(), least[q].Area()) })
}

// mostCovering prefers a box that shows to the invisible one around it, unless that covers far more.
func (b bars) mostCovering(over []contract.Placed, rect geometry.Rect) (bar geometry.NodeID, covered geometry.Rect) {
	var most float64
	for _, placed := range over {
		shared := placed.Box.Intersect(rect)
		weight := shared.Area()
		if takesClicksUnseen(b.View, placed.Node) {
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

// classifyCover tells a bar from the other things that float over a page: popups, open panels, toasts and small buttons.
// Share is the part of the control that the box covers, and free is its freeShare.
func (b bars) classifyCover(u Unreachable, share, free float64) (Unreachable, bool) {
	const panel = visibility.MinPanelSize
	box := b.Box(u.Cause).Intersect(b.Box(geometry.Root))
	wide, tall := box.Width() >= b.Page.Width()/2, box.Height() >= 0.85*b.Page.Height()
	if b.sticky[u.Cause] && box.Height() <= b.Page.Height()/4 {
		return u, true
	}
	popup, inPopup := b.PopupAround(u.Cause)
	if !wide && share < 0.25 || inPopup && !b.IsDialog(popup) {
		return Unreachable{}, false
	}
	dismissal := b.probe.TryDismiss(u.Cause, contract.EscapeInput, contract.WaitInput)
	// A menu has more controls than a toast or a floating button.
	isToast := box.Height() <= b.Page.Height()/3 && box.Width() >= 2*panel
	isButton := max(box.Width(), box.Height()) <= panel && b.IsWithin(u.Node, geometry.OutOfFlow)
	stays := dismissal.Tried && !inPopup && (isToast || isButton) && b.CountIn(u.Cause, geometry.Control) <= 2
	switch atEdge := b.IsAtTopOrBottom(u.Cause); {
	case dismissal.By != "":
		return Unreachable{}, false
	case takesClicksUnseen(b.View, u.Cause) && !inPopup:
	case tall && box.Width() < 0.9*b.Page.Width():
		u.WarningReason = "that may be an open drawer, which the user can close"
	case inPopup && b.IsModal(popup) || b.IsLayerOver(u.Cause, u.Node) || !atEdge && !stays:
		u.WarningReason = "that may be an open menu or dialog, which the user can close"
	case !atEdge && free >= 1.0/3:
		u.WarningReason = "that is a floating box, which leaves a part of it free to press"
	case wide || share >= 0.5 || box.Width() >= 2*panel:
	default:
		u.WarningReason = "that is a small floating box, which leaves most of it free"
	}
	return u, true
}

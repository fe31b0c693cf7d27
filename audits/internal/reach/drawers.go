package reach

import (
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// HiddenLastItems yields each open drawer, sidebar or bottom sheet whose last item cannot be scrolled into view.
func (f *Finder) HiddenLastItems(yield func(drawer geometry.NodeID, item visibility.Clipping) bool) {
	v := f.view
	layout := v.Layout
	for id := geometry.Root + 1; int(id) < len(v.Nodes); id++ {
		if !isDrawer(v, id) {
			continue
		}
		if layout == v.Layout && v.Measurement.Overlay != (geometry.Insets{}) {
			layout = geometry.Resolve(v.Tree, v.Unobscured(), nil)
		}
		if item, hidden := f.lastItem(layout, id); hidden && !yield(id, item) {
			return
		}
		id = v.After(id) - 1
	}
}

func isDrawer(v *visibility.View, id geometry.NodeID) bool {
	const tiny, barHeight = visibility.Tiny, visibility.MaxBarHeight
	window := v.Window(id)
	pinned := window.Fixed == id || window.Fixed != geometry.Root && (v.Nodes[id].Parent == window.Fixed || v.Is(id, geometry.OutOfFlow))
	if !pinned && (!v.Is(id, geometry.Panel) || window.Travel.At(geometry.Bottom) > barHeight) || v.Is(id, geometry.Inert|geometry.Text) || !v.IsShown(id) {
		return false
	}
	box, viewport := v.Box(id), v.Box(geometry.Root)
	atLeft, atRight := box.Past(viewport, geometry.Left) >= -tiny, box.Past(viewport, geometry.Right) >= -tiny
	past := box.Past(viewport, geometry.Bottom)
	if past < -barHeight/2 || box.Intersect(viewport).Width() < box.Width()-tiny {
		return false
	}
	if atLeft != atRight {
		return box.Height() >= v.Page.Height()/2
	}
	// A dialog that is too tall also reaches the bottom, but has a margin at its sides and does not end there.
	isSheet := box.Past(viewport, geometry.Top) < -tiny && past >= -tiny && (atLeft || past <= tiny && box.Width() >= v.Page.Width()/2)
	return pinned && box.Height() > barHeight && (isSheet || atLeft && v.Is(id, geometry.Panel))
}

// lastItem finds the drawer's text or control that ends furthest below what can be brought into view.
func (f *Finder) lastItem(layout *geometry.Layout, drawer geometry.NodeID) (worst visibility.Clipping, hidden bool) {
	v := f.view
	for id := drawer + 1; id < v.After(drawer); id++ {
		if !v.Is(id, geometry.Text|geometry.Control) || v.Is(id, geometry.Inert|geometry.Moving) || !v.IsDrawn(id) {
			continue
		}
		kept, intent := f.unintended(visibility.Clippings(layout, id, v.ContentBox(id)))
		for _, c := range kept {
			atDrawersEnd := c.Clipper <= drawer || v.Opening(c.Clipper).Past(v.Box(drawer), c.Edge) >= -visibility.Tiny
			if lost, _ := v.LosesTouchArea(c); lost && c.Edge == geometry.Bottom && intent.WarningReason == "" && atDrawersEnd && c.By > worst.By {
				worst, hidden = c, true
			}
		}
		if v.Is(id, geometry.Control) {
			id = v.After(id) - 1
		}
	}
	return worst, hidden && (!f.mayScrollByScript(worst) || f.probe.TryScroll(worst.Clipper, worst.Edge) != contract.Moved) && !f.Try(worst).Reachable
}

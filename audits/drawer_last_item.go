package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "drawer-last-item", Category: matrix.Overlap, Severity: Error,
	Summary: "The last item of an open drawer, sidebar or bottom sheet never comes clear.",
	Doc: `Scrolled to its end, the drawer still has its last item below the visible area or under the chrome. The usual cause
is a height of 100vh, which does not shrink when the URL bar shows.

A drawer is a tall, fixed or sticky box at the side of the screen, or such a box marked up as navigation or a sidebar.
A bottom sheet is a wide fixed box at the bottom that is taller than a bar.`,
	Hint:    "give the drawer height: 100dvh and padding-bottom: env(safe-area-inset-bottom)",
	Needs:   []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	applies: func(cell matrix.Cell) bool { return cell.Chrome.Kind != matrix.Keyboard },
	check:   checkDrawerLastItem,
})

func checkDrawerLastItem(s *scene) {
	layout := s.Layout
	for id := root + 1; int(id) < len(s.Nodes); id++ {
		if !s.isDrawer(id) {
			continue
		}
		if layout == s.Layout && s.measurement.Overlay != (geometry.Insets{}) {
			layout = geometry.Resolve(s.Tree, s.box(root).Inset(s.measurement.Overlay), nil)
		}
		if c, hidden := s.lastItemCut(layout, id); hidden {
			f := s.chromeFault(c.node, id, geometry.Bottom, c.by)
			f.amount, f.doubt = c.by, s.prove(c, screen).doubt
			f.message = fmt.Sprintf("%s, this last item ends %s below what shows when its drawer is scrolled to the end", s.withChrome(), px(c.by))
			s.report(f)
		}
		id = s.After(id) - 1
	}
}

// tallestBar tells a bottom sheet from a tab bar.
const tallestBar = 140.0

func (s *scene) isDrawer(id nodeID) bool {
	window := s.Window(id)
	pinned := window.Fixed == id || window.Fixed != root && (s.Nodes[id].Parent == window.Fixed || s.is(id, geometry.OutOfFlow))
	if !pinned && (!s.is(id, geometry.Panel) || window.Travel.At(geometry.Bottom) > tallestBar) || s.is(id, geometry.Inert|geometry.Text) || !s.isShown(id) {
		return false
	}
	box, view := s.box(id), s.box(root)
	atLeft, atRight := box.Past(view, geometry.Left) >= -speck, box.Past(view, geometry.Right) >= -speck
	if box.Past(view, geometry.Bottom) < -tallestBar/2 || box.Intersect(view).Width() < box.Width()-speck {
		return false
	}
	if atLeft != atRight {
		return box.Height() >= s.Page.Height()/2
	}
	// A dialog that is too tall also reaches the bottom, but has a margin at its sides and does not end there.
	past := box.Past(view, geometry.Bottom)
	isSheet := box.Past(view, geometry.Top) < -speck && past >= -speck && (atLeft || past <= speck && box.Width() >= s.Page.Width()/2)
	return pinned && box.Height() > tallestBar && (isSheet || atLeft && s.is(id, geometry.Panel))
}

// lastItemCut finds the drawer's text or control that ends furthest below what can be brought into view.
func (s *scene) lastItemCut(layout *geometry.Layout, drawer nodeID) (worst cut, hidden bool) {
	for id := drawer + 1; id < s.After(drawer); id++ {
		if !s.is(id, geometry.Text|geometry.Control) || s.is(id, geometry.Inert|geometry.Moving) || !s.isDrawn(id) {
			continue
		}
		cuts, why := s.excuseUnderChrome(cutsOf(layout, id, s.substance(id)))
		for _, c := range cuts {
			atDrawersEnd := c.cutter <= drawer || s.Opening(c.cutter).Past(s.box(drawer), c.edge) >= -speck
			if lost, _ := s.loses(c); lost && c.edge == geometry.Bottom && why.doubt == "" && atDrawersEnd && c.by > worst.by {
				worst, hidden = c, true
			}
		}
		if s.is(id, geometry.Control) {
			id = s.After(id) - 1
		}
	}
	return worst, hidden && (!s.mayScrollByScript(worst) || s.tryScroll(worst.cutter, worst.edge) != contract.Moved) && !s.prove(worst, screen).reachable
}

package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// findPopups lists the dialogs, menus and lists that are open over the page. A sidebar may have the role of a menu too.
func (s *scene) findPopups() (popups []nodeID) {
	for _, mark := range s.Marks {
		if mark.Kind != geometry.MarkPopup || !s.isDrawn(mark.Node) || s.is(mark.Node, geometry.Inert) {
			continue
		}
		float := s.nearestFloat(mark.Node)
		_, isOpen := s.MarkOf(mark.Node, geometry.MarkOpen)
		isDialog := mark.Value == "dialog" || mark.Value == "alertdialog"
		standsFree := s.is(float, geometry.OutOfFlow) && s.box(float).Area() <= 3*s.box(mark.Node).Area() && !s.isDocked(float)
		if float != root && s.isShown(mark.Node) && (isDialog || standsFree || isOpen && s.box(float).Area() <= 3*s.box(mark.Node).Area()) {
			popups = append(popups, mark.Node)
		}
	}
	return popups
}

// isDocked reports whether a box runs along a whole side of the screen, as a sidebar or a tab bar does.
func (s *scene) isDocked(id nodeID) bool {
	box := s.box(id)
	if s.Window(id).Travel[geometry.Y] != [2]float64{} {
		return false
	}
	return box.Height() >= 0.75*s.Page.Height() && max(box.Past(s.Page, geometry.Left), box.Past(s.Page, geometry.Right)) >= -speck ||
		box.Width() >= s.Page.Width()-speck && s.hugsEdge(id)
}

// hugsEdge reports whether a box lies along the top or the bottom of the screen.
func (s *scene) hugsEdge(id nodeID) bool {
	const edgeGap = 48.0
	box := s.box(id).Intersect(s.box(root))
	return max(box.Past(s.box(root), geometry.Top), box.Past(s.box(root), geometry.Bottom)) >= -edgeGap
}

// popupAround finds the open popup that a box is, holds or lies in.
func (s *scene) popupAround(id nodeID) (popup nodeID, found bool) {
	at := slices.IndexFunc(s.popups(), func(popup nodeID) bool { return s.areKin(popup, id) })
	if at < 0 {
		return screen, false
	}
	return s.popups()[at], true
}

// saysItIsOpen reports whether a node lies in a box that is open by its own word, or by its control's.
func (s *scene) saysItIsOpen(id nodeID) bool {
	for ancestor := range s.Lineage(id, root) {
		if _, isOpen := s.MarkOf(ancestor, geometry.MarkOpen); isOpen || slices.Contains(s.popups(), ancestor) {
			return true
		}
	}
	return false
}

// isLockedByPopup reports whether what keeps a node out of reach may be the scroll lock of a popup beside it.
func (s *scene) isLockedByPopup(t trap) bool {
	if t.kind != deadScroller && (!s.isWholePage(t.cutter) || t.edge.Axis != geometry.Y) {
		return false
	}
	for _, popup := range s.popups() {
		if s.Holds(popup, t.node) || t.window.Fixed != root && t.window.Fixed == s.Window(popup).Fixed && t.kind != deadScroller {
			return false
		}
	}
	for _, popup := range s.popups() {
		if _, isOpen := s.MarkOf(popup, geometry.MarkOpen); isOpen || s.tryDismiss(popup, contract.EscapeInput).By != "" {
			s.listLayer(popup)
			return true
		}
	}
	return false
}

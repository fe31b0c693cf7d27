package visibility

import (
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Popups lists the dialogs, menus and lists that are open over the page.
func (v *View) Popups() []geometry.NodeID { return v.popups() }

// findPopups does not go by the role alone, since a sidebar may have the role of a menu too.
func (v *View) findPopups() (popups []geometry.NodeID) {
	for _, mark := range v.Marks {
		if mark.Kind != geometry.MarkPopup || !v.IsDrawn(mark.Node) || v.Is(mark.Node, geometry.Inert) {
			continue
		}
		float := v.NearestFloat(mark.Node)
		_, isOpen := v.MarkOf(mark.Node, geometry.MarkOpen)
		fillsFloat := v.Box(float).Area() <= 3*v.Box(mark.Node).Area()
		standsFree := v.Is(float, geometry.OutOfFlow) && fillsFloat && !v.isDocked(float)
		if float != geometry.Root && v.IsShown(mark.Node) && (v.IsDialog(mark.Node) || standsFree || isOpen && fillsFloat) {
			popups = append(popups, mark.Node)
		}
	}
	return popups
}

// FollowsSteps reports whether what lies over the page may have been opened, by steps or by a story's play function.
func (v *View) FollowsSteps() bool {
	_, played := v.MarkOf(geometry.Root, geometry.MarkPlayed)
	return played || v.Cell.State != matrix.DefaultState
}

// IsDialog reports whether a node has the role of a dialog.
func (v *View) IsDialog(id geometry.NodeID) bool {
	role, _ := v.MarkOf(id, geometry.MarkPopup)
	return role == "dialog" || role == "alertdialog"
}

// IsModal reports whether a node says that it is modal.
func (v *View) IsModal(id geometry.NodeID) bool {
	state, _ := v.MarkOf(id, geometry.MarkOpen)
	return state == "modal"
}

// PopupAround finds the open popup that a box is, holds or lies in.
func (v *View) PopupAround(id geometry.NodeID) (popup geometry.NodeID, found bool) {
	at := slices.IndexFunc(v.Popups(), func(popup geometry.NodeID) bool { return v.AreNested(popup, id) })
	if at < 0 {
		return geometry.Screen, false
	}
	return v.Popups()[at], true
}

// isDeclaredOpen reports whether a node lies in a box that says it is open, or whose control does.
func (v *View) isDeclaredOpen(id geometry.NodeID) bool {
	for ancestor := range v.Lineage(id, geometry.Root) {
		if _, isOpen := v.MarkOf(ancestor, geometry.MarkOpen); isOpen || slices.Contains(v.Popups(), ancestor) {
			return true
		}
	}
	return false
}

// isDocked reports whether a box runs along a whole side of the screen, as a sidebar or a tab bar does.
func (v *View) isDocked(id geometry.NodeID) bool {
	box := v.Box(id)
	if v.Window(id).Travel[geometry.Y] != [2]float64{} {
		return false
	}
	return box.Height() >= 0.75*v.Page.Height() && max(box.Past(v.Page, geometry.Left), box.Past(v.Page, geometry.Right)) >= -Tiny ||
		box.Width() >= v.Page.Width()-Tiny && v.IsAtTopOrBottom(id)
}

// IsAtTopOrBottom reports whether a box lies along the top or the bottom of the screen.
func (v *View) IsAtTopOrBottom(id geometry.NodeID) bool {
	const maxGap = 48.0
	box := v.Box(id).Intersect(v.Box(geometry.Root))
	return max(box.Past(v.Box(geometry.Root), geometry.Top), box.Past(v.Box(geometry.Root), geometry.Bottom)) >= -maxGap
}

// Floats reports whether a node is taken out of the page's flow, or sticks as the page scrolls.
func (v *View) Floats(id geometry.NodeID) bool {
	_, sticks := slices.BinarySearchFunc(v.Stickies, id, func(sticky geometry.Sticky, id geometry.NodeID) int { return int(sticky.Node - id) })
	return sticks || v.Is(id, geometry.OutOfFlow) && !v.Is(id, geometry.Body)
}

// NearestFloat is the nearest box around a node that Floats, or else the root.
func (v *View) NearestFloat(id geometry.NodeID) geometry.NodeID {
	for ancestor := range v.Lineage(id, geometry.Root) {
		if v.Floats(ancestor) {
			return ancestor
		}
	}
	return geometry.Root
}

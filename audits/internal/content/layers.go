package content

import (
	"math"
	"regexp"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// maxBadgeHeight tells a badge from a card, in px at the normal text size.
const maxBadgeHeight = 48.0

// IsAbove reports whether B is painted after A.
func (p *Page) IsAbove(pair Pair) bool {
	return slices.Compare(p.AppearanceOf(pair.B.Part).PaintOrder, p.AppearanceOf(pair.A.Part).PaintOrder) > 0
}

// IsLayered reports whether the page's structure says that B is meant to lie over A.
func (p *Page) IsLayered(pair Pair) bool {
	if popup, inPopup := p.popupHolding(pair.B.Node); inPopup && !p.Holds(popup, pair.A.Node) {
		return true
	}
	if pair.B.Pseudo != 0 && p.Holds(pair.B.Node, pair.A.Node) {
		return p.isBadge(pair, pair.B.Rect, p.Nodes[pair.B.Node].Parent)
	}
	common, own, other := p.Branches(pair.A.Node, pair.B.Node)
	return p.areStacked(own, other) || p.IsPlaced(pair.B.Node, common) && p.isBadge(pair, p.Box(p.outermostPlaced(pair.B.Node, common)), p.Nodes[common].Parent)
}

// popupHolding finds the open popup, or the box that a control says it has opened, around a node.
func (p *Page) popupHolding(id geometry.NodeID) (popup geometry.NodeID, found bool) {
	for _, popup := range p.Popups() {
		if p.Holds(popup, id) || p.Holds(id, popup) && p.Holds(p.NearestFloat(popup), id) && p.NearestFloat(popup) != geometry.Root {
			return p.NearestFloat(popup), true
		}
	}
	for ancestor := range p.Lineage(id, geometry.Root) {
		if _, isOpen := p.MarkOf(ancestor, geometry.MarkOpen); isOpen && p.Is(ancestor, geometry.OutOfFlow) {
			return ancestor, true
		}
	}
	return geometry.Screen, false
}

// areStacked reports whether two siblings are slides, cards or avatars that lie on each other.
func (p *Page) areStacked(one, other geometry.NodeID) bool {
	a, b := p.Box(one), p.Box(other)
	if p.Is(one, geometry.Text|geometry.Inline) || p.Is(other, geometry.Text|geometry.Inline) || Thickness(a.Intersect(b)) <= Tolerance {
		return false
	}
	isAlike := func(axis geometry.Axis) bool {
		return math.Abs(a[axis].Len()-b[axis].Len()) <= 0.25*max(a[axis].Len(), b[axis].Len())
	}
	if !isAlike(geometry.X) || !isAlike(geometry.Y) {
		return false
	}
	isMoved := func(id geometry.NodeID) bool {
		look := p.Appearance(id)
		return look.Pushed != (geometry.Insets{}) || look.Scaled || look.Turned
	}
	isSquare := math.Abs(a.Width()-a.Height()) <= Tolerance
	isMostlyShared := a.Intersect(b).Area() >= 0.6*min(a.Area(), b.Area())
	return isMostlyShared && !p.Is(one, geometry.Control) || isMostlyShared && a.Within(b, Tolerance) || p.IsWithin(one, geometry.Slides) ||
		(isMoved(one) || isMoved(other)) && (isSquare || a.Height() >= visibility.MinPanelSize/2 && isMoved(other) && p.isSameKind(one, other))
}

func (p *Page) isSameKind(a, b geometry.NodeID) bool {
	details := p.probe.Describe(a, b)
	return details[0].Kind == details[1].Kind
}

func (p *Page) outermostPlaced(id, ancestor geometry.NodeID) (placed geometry.NodeID) {
	for each := range p.Lineage(id, ancestor) {
		if p.Floats(each) || p.Appearance(each).Pushed != (geometry.Insets{}) {
			placed = each
		}
	}
	return placed
}

// isBadge reports whether B is a small box on a corner of A, or of a box around A below the stop, and hides a few letters at most.
func (p *Page) isBadge(pair Pair, badge geometry.Rect, stop geometry.NodeID) bool {
	if badge.Height() > maxBadgeHeight*p.Cell.TextScale || badge.Width() > 3*badge.Height() || pair.Shared().Width() > 2*pair.A.Rect.Height() ||
		pair.B.Pseudo == 0 && p.Is(pair.B.Node, geometry.Control) {
		return false
	}
	for holder := range p.Lineage(pair.A.Node, stop) {
		box := p.Box(holder)
		sticksOut := func(axis geometry.Axis, by float64) bool {
			return max(badge[axis].Past(box[axis], geometry.Low), badge[axis].Past(box[axis], geometry.High)) > by
		}
		isCompact := box.Height() <= 2*maxBadgeHeight*p.Cell.TextScale && badge.Area() < box.Area()
		if (!p.Is(holder, geometry.Inline) || p.Is(holder, geometry.Positioned)) && isCompact && !badge.Intersect(box).Empty() && sticksOut(geometry.X, -Tolerance) && sticksOut(geometry.Y, -Tolerance) &&
			(sticksOut(geometry.X, 0) || sticksOut(geometry.Y, 0) || badge.Height() <= box.Height()/2) {
			return true
		}
	}
	return false
}

// FillsHolder reports whether B lies over all of a box that holds A, as a picture over its fallback text does.
func (p *Page) FillsHolder(pair Pair) bool {
	holder := pair.B.Node
	if !p.Holds(holder, pair.A.Node) {
		holder, _, _ = p.Branches(pair.A.Node, pair.B.Node)
	}
	if p.Is(holder, geometry.Body) || p.Box(holder).Empty() {
		return false
	}
	box := p.Box(holder).Intersect(p.Window(holder).Reach)
	return box.Intersect(pair.B.Rect).Area() >= 0.85*box.Area() && pair.A.Rect.Within(pair.B.Rect, Tolerance) && pair.A.Rect.Within(box, Tolerance)
}

// Doubt says why B may be meant to lie over A, though nothing says so. Gone is set if it closes on Escape or by itself.
func (p *Page) Doubt(pair Pair) (reason string, gone bool) {
	common, _, _ := p.Branches(pair.A.Node, pair.B.Node)
	float := geometry.Screen
	for each := range p.Lineage(pair.B.Node, common) {
		if p.Is(each, geometry.OutOfFlow) {
			float = each
		}
	}
	if float == geometry.Screen || pair.B.Pseudo != 0 {
		return "", false
	}
	box, isFixed := p.Box(float), p.Nodes[float].Container == geometry.Screen
	isOpened := p.FollowsSteps()
	if (isFixed || isOpened) && p.probe.TryDismiss(float, contract.EscapeInput, contract.WaitInput).By != "" {
		return "", true
	}
	isTall, isWide := box.Height() >= 0.85*p.Page.Height(), box.Width() >= 0.9*p.Page.Width()
	isTopBar := isWide && !isTall && box[geometry.Y].Lo <= Tolerance && box.Height() <= 2*visibility.MaxBarHeight
	controls := p.CountIn(float, geometry.Control)
	switch {
	case isTopBar:
	case isOpened && (controls > 0 || p.Appearance(pair.B.Node).Shadow) && !p.Is(float, geometry.Control):
		return "that may be what this state has opened", false
	case isFixed && isTall && (isWide || box.Width() >= p.Page.Width()/2 || pair.A.Rect.Within(box, Tolerance) && p.Appearance(pair.B.Node).Shadow):
		return "that may be an open drawer, which the user can close", false
	case isFixed && !isTall && p.hasCloseButton(float):
		return "that may be a notice, which the user can close", false
	case isFixed && !isTall && !isWide:
		return "that is a floating box, which may be meant to lie over the page", false
	case !isFixed && !isWide && !p.Is(float, geometry.Control) && (controls >= 2 || p.Appearance(pair.B.Node).Shadow):
		return "that may be an open menu or tooltip", false
	}
	return "", false
}

// closeLabel matches what a notice's button says, in the most common languages.
var closeLabel = regexp.MustCompile(`(?i)\b(ok|okay|close|dismiss|got it|not now|later|no thanks|a[ck]+[ez]?e?pt\w*|agree|allow|reject|decline|underst\w+|verstanden|schlie|fermer|cerrar|fechar|chiudi)|cookie|^[×✕✖x]$|閉じる|同意|关闭`)

func (p *Page) hasCloseButton(notice geometry.NodeID) bool {
	const maxControls = 6
	var controls []geometry.NodeID
	for id := notice; id < p.After(notice); id++ {
		if p.Is(id, geometry.Control) && p.IsDrawn(id) {
			controls = append(controls, id)
		}
	}
	return len(controls) <= maxControls && slices.ContainsFunc(p.probe.Describe(controls...), func(control contract.Detail) bool { return closeLabel.MatchString(control.Text) })
}

// Labels reports whether a node is a control's floating label, adornment or custom look, and so meant to lie on it.
func (p *Page) Labels(id, control geometry.NodeID) bool {
	common, own, _ := p.Branches(id, control)
	if p.Holds(id, control) {
		common, own = id, id
	}
	box, isField := p.Box(control), p.Appearance(control).Role == "field"
	for each := range p.Lineage(id, common) {
		if p.Appearance(each).Role == "label" && (p.IsPlaced(id, common) || p.IsPlaced(control, common) || p.Box(each).Within(box, Tolerance)) {
			return true
		}
	}
	if p.Appearance(common).Role == "label" || p.ControlAround(common) != geometry.Screen {
		return true
	}
	if isField && p.Box(common).Height() <= 2*box.Height()+maxBadgeHeight {
		return p.Box(own).Within(box, box.Height()/2) || p.IsPlaced(id, common) || p.IsPlaced(control, common)
	}
	return p.Box(own).Within(box, Tolerance) && p.Box(common).Area() <= 2*box.Area()
}

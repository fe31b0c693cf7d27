package repair

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

const content = geometry.Text | geometry.Control | geometry.Image

func resolve(tree *geometry.Tree) *geometry.Layout {
	return geometry.Resolve(tree, tree.Nodes[geometry.Root].Box, nil)
}

func nodesByKey(tree *geometry.Tree) map[uint64]geometry.NodeID {
	nodes := make(map[uint64]geometry.NodeID, len(tree.Nodes))
	for id := range geometry.NodeID(len(tree.Nodes)) {
		nodes[tree.KeyOf(id)] = id
	}
	return nodes
}

// ShapeOf is equal for trees whose boxes have the same places and sizes.
func ShapeOf(tree *geometry.Tree) (shape uint64) {
	for i := range tree.Nodes {
		for _, span := range tree.Nodes[i].Box {
			shape = (shape*31+uint64(int64(math.Round(span.Lo))))*31 + uint64(int64(math.Round(span.Hi)))
		}
	}
	return shape
}

// shownShare is the part of a node that some scroll position shows.
func shownShare(l *geometry.Layout, id geometry.NodeID) float64 {
	node := &l.Nodes[id]
	if node.Is(geometry.Hidden) || node.Box.Area() == 0 {
		return 0
	}
	return node.Box.Intersect(l.Window(id).Reach.Grow(geometry.Rounding)).Area() / node.Box.Area()
}

// harmsContent reports whether some text, control or image has gone, is cut, or has been crushed.
func harmsContent(beforeTree, afterTree *geometry.Tree) bool {
	before, after, nodes := resolve(beforeTree), resolve(afterTree), nodesByKey(afterTree)
	// A page that is too wide stretches a phone's viewport, and with it the fixed boxes, which then have more room than is theirs.
	wasStretched := before.Nodes[geometry.Root].Box.Width() > after.Nodes[geometry.Root].Box.Width()+geometry.Rounding
	for id := range geometry.NodeID(len(before.Nodes)) {
		old, shown := &before.Nodes[id], shownShare(before, id)
		// A slide that peeps in from the side may show more or less.
		if !old.Is(content) || old.Is(geometry.Moving|geometry.Generated) || shown < 0.5 || isParked(before, id) {
			continue
		}
		now, found := nodes[before.KeyOf(id)]
		if found && (wasStretched && before.Window(id).Fixed != geometry.Root || endsInEllipsis(after, now)) {
			continue
		}
		if !found || shownShare(after, now) < 0.95*shown || isSpoiled(old, &after.Nodes[now]) {
			return true
		}
	}
	return false
}

// isParked is true in a box that is placed wholly beside the page, such as a closed menu. That it can be panned to is a bug.
func isParked(l *geometry.Layout, id geometry.NodeID) bool {
	for each := range l.Lineage(id, geometry.Root) {
		if node := &l.Nodes[each]; node.Is(geometry.OutOfFlow) && l.Window(each).Scroller == geometry.Root && node.Box[geometry.X].Intersect(l.Page[geometry.X]).Len() == 0 {
			return true
		}
	}
	return false
}

// narrowestColumn is the least width in which text can still be read.
const narrowestColumn = 56.0

// endsInEllipsis is true for text that its author has asked to have shortened. No remedy asks for that.
func endsInEllipsis(l *geometry.Layout, id geometry.NodeID) bool {
	clipper := l.Window(id).Clipper[geometry.X]
	return l.Nodes[id].Is(geometry.Text) && clipper > geometry.Root && l.Nodes[clipper].Is(geometry.Truncates) &&
		shownShare(l, clipper) > 0.95 && l.Nodes[clipper].Box.Width() >= narrowestColumn
}

// isSpoiled is true for what still shows, and can no longer be read or pressed.
func isSpoiled(old, now *geometry.Node) bool {
	const smallest = 24.0
	if old.Is(geometry.Control) && old.Is(geometry.TakesInput) && !now.Is(geometry.TakesInput) {
		return true
	} else if old.Is(geometry.Text) {
		return now.Box.Width() < min(narrowestColumn, old.Box.Width()-geometry.Rounding) && now.Box.Height() > 2.5*old.Box.Height()
	}
	for _, axis := range geometry.Axes {
		// An icon or a button keeps most of its size, and a wide picture may shrink a long way.
		length := old.Box[axis].Len()
		if floor := max(min(length, smallest), 0.75*min(length, 2*smallest)); now.Box[axis].Len() < floor-geometry.Rounding {
			return true
		}
	}
	return false
}

// moves reports whether anything that shows has another place or size.
func moves(before, after *geometry.Tree) bool {
	nodes := nodesByKey(after)
	for id := range geometry.NodeID(len(before.Nodes)) {
		old := &before.Nodes[id]
		if old.Is(geometry.Hidden|geometry.Moving|geometry.Generated) || old.Box.Empty() {
			continue
		}
		now, found := nodes[before.KeyOf(id)]
		if !found {
			return true
		}
		for _, edge := range geometry.Edges {
			if math.Abs(after.Nodes[now].Box.Past(old.Box, edge)) > geometry.Rounding {
				return true
			}
		}
	}
	return false
}

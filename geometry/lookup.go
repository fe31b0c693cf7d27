package geometry

import (
	"cmp"
	"iter"
	"sort"
)

// Room is how far a user can scroll towards an edge.
func (c Clip) Room(towards Edge) float64 {
	if c.Overflow[towards.Axis] != Scrolls {
		return 0
	}
	return c.Range.At(towards)
}

// rowsFrom drops the rows of a side table that come before a node's.
func rowsFrom[T any](rows []T, id NodeID, node func(*T) NodeID) []T {
	return rows[sort.Search(len(rows), func(i int) bool { return node(&rows[i]) >= id }):]
}

func rowOf[T any](rows []T, id NodeID, node func(*T) NodeID) (row T, found bool) {
	if rest := rowsFrom(rows, id, node); len(rest) > 0 && node(&rest[0]) == id {
		return rest[0], true
	}
	return row, false
}

// KeyOf identifies a node across cells. Without the renderer's keys, its position is the best guess.
func (t *Tree) KeyOf(id NodeID) uint64 { return cmp.Or(t.Nodes[id].Key, uint64(id)) }

// ClipOf finds a node's Clip.
func (t *Tree) ClipOf(id NodeID) (Clip, bool) {
	return rowOf(t.Clips, id, func(c *Clip) NodeID { return c.Node })
}

// ShiftOf is how far a node was moved from its place in the layout.
func (t *Tree) ShiftOf(id NodeID) Point {
	shift, _ := rowOf(t.Shifts, id, func(s *Shift) NodeID { return s.Node })
	return shift.By
}

// MarkOf finds a node's mark of one kind.
func (t *Tree) MarkOf(id NodeID, kind MarkKind) (value string, found bool) {
	for _, mark := range rowsFrom(t.Marks, id, func(m *Mark) NodeID { return m.Node }) {
		if mark.Node != id {
			break
		}
		if mark.Kind == kind {
			return mark.Value, true
		}
	}
	return "", false
}

// FactOf gives the values of a node's fact of one kind, or nil if it has none.
func (t *Tree) FactOf(id NodeID, kind FactKind) []float64 {
	for _, fact := range rowsFrom(t.Facts, id, func(f *Fact) NodeID { return f.Node }) {
		if fact.Node != id {
			break
		}
		if fact.Kind == kind {
			return fact.Values
		}
	}
	return nil
}

// Content is a node's box without its padding. A node that is all padding keeps its box.
func (t *Tree) Content(id NodeID) Rect {
	padding, _ := rowOf(t.Paddings, id, func(p *Padding) NodeID { return p.Node })
	if content := t.Nodes[id].Box.Inset(padding.Insets); !content.Empty() {
		return content
	}
	return t.Nodes[id].Box
}

// Opening is the area through which a node's content shows. That of Screen is the viewport.
func (t *Tree) Opening(id NodeID) Rect {
	id = max(id, Root)
	clip, _ := t.ClipOf(id)
	return t.Nodes[id].Box.Inset(clip.Border)
}

// Extent is the area that the user can scroll or pan over.
func (t *Tree) Extent() Rect {
	extent := t.Nodes[Root].Box
	clip, _ := t.ClipOf(Root)
	for _, edge := range Edges {
		extent = extent.extend(edge, clip.Room(edge))
	}
	return extent
}

// Lineage yields a node and then its ancestors, up to but without stop. It never yields the root.
func (t *Tree) Lineage(id, stop NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for at := id; at > Root && at != stop && yield(at); {
			at = t.Nodes[at].Parent
		}
	}
}

// Children yields the nodes whose parent is the given one.
func (l *Layout) Children(id NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) {
		for child := id + 1; child < l.ends[id] && yield(child); {
			child = l.ends[child]
		}
	}
}

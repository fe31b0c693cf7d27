package snapshot

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// box is an element in its tree.
type box struct {
	element
	rect     geometry.Rect
	parent   *box
	children []*box
	// content is a digest of the text, controls and images within it, whatever wraps them. It is 0 with none.
	content uint64
	// twin is the same element in the other tree.
	twin *box
	// wraps is set when it has no twin, but something within it has.
	wraps bool
}

// plant returns the boxes in depth-first order, after one that stands for the viewport.
func plant(elements []element) []*box {
	boxes := []*box{{}}
	path := slices.Clone(boxes)
	for _, e := range elements {
		parent := path[e.Depth-1]
		b := &box{element: e, rect: geometry.XYWH(e.Box[0], e.Box[1], e.Box[2], e.Box[3]), parent: parent}
		parent.children = append(parent.children, b)
		boxes, path = append(boxes, b), append(path[:e.Depth], b)
	}
	for _, b := range slices.Backward(boxes[1:]) {
		if b.Role != "" {
			digest := fnv.New64a()
			digest.Write([]byte(b.Role + " " + b.Text))
			b.content += digest.Sum64()
		}
		b.parent.content += b.content
	}
	return boxes
}

// likeness is what two boxes must share to be paired in one pass.
type likeness struct {
	role, label string
	content     uint64
	// after is the nearest earlier sibling that has a twin, in the golden tree.
	after *box
}

func (b *box) tag() string {
	tag, _, _ := strings.Cut(b.Kind, ".")
	return tag
}

// match pairs the boxes of two trees. Names are of no use here, since they count siblings. What is unique in both
// trees is paired first, wherever it stands, then what holds those, and last the rest, by their order.
func match(golden, now []*box) {
	pair(golden[0], now[0])
	pairUnique(golden, now, func(b *box) (likeness, bool) { return likeness{label: b.ID}, b.ID != "" && b.Role != roleText })
	pairUnique(golden, now, func(b *box) (likeness, bool) {
		return likeness{role: b.Role, label: b.Kind, content: b.content}, b.content != 0
	})
	for _, b := range slices.Backward(now) {
		if b.twin == nil {
			pairByChildren(b)
		}
	}
	for _, b := range now {
		if b.twin != nil {
			pairChildren(b.twin, b)
		}
	}
	unwrap(golden)
	unwrap(now)
}

func pair(a, b *box) { a.twin, b.twin = b, a }

func pairUnique(golden, now []*box, likenessOf func(*box) (likeness, bool)) {
	found := map[likeness][2][]*box{}
	for side, boxes := range [2][]*box{golden, now} {
		for _, b := range boxes {
			if like, usable := likenessOf(b); usable && b.twin == nil {
				sides := found[like]
				sides[side] = append(sides[side], b)
				found[like] = sides
			}
		}
	}
	for _, sides := range found {
		if len(sides[0]) == 1 && len(sides[1]) == 1 {
			pair(sides[0][0], sides[1][0])
		}
	}
}

// pairByChildren pairs a box with the one that held most of its children.
func pairByChildren(b *box) {
	var best *box
	votes := map[*box]int{}
	for _, child := range b.children {
		if child.twin == nil {
			continue
		}
		if holder := child.twin.parent; holder.twin == nil && holder.Role == b.Role && holder.tag() == b.tag() {
			if votes[holder]++; votes[holder] > votes[best] {
				best = holder
			}
		}
	}
	if best != nil {
		pair(best, b)
	}
}

// pairChildren pairs, in order, those that stand in the same gap between paired siblings, the most alike first.
func pairChildren(golden, now *box) {
	for _, likenessOf := range []func(*box) likeness{
		func(b *box) likeness { return likeness{role: b.Role, label: b.Kind, content: b.content} },
		func(b *box) likeness { return likeness{role: b.Role, content: b.content} },
		func(b *box) likeness { return likeness{role: b.Role, label: b.Kind} },
		func(b *box) likeness { return likeness{role: b.Role, label: b.tag()} },
	} {
		waiting := map[likeness][]*box{}
		var after *box
		for _, b := range golden.children {
			if like := likenessOf(b); b.twin == nil {
				like.after = after
				waiting[like] = append(waiting[like], b)
			} else if b.twin.parent == now {
				after = b
			}
		}
		after = nil
		for _, b := range now.children {
			like := likenessOf(b)
			if like.after = after; b.twin == nil && len(waiting[like]) > 0 {
				pair(waiting[like][0], b)
				waiting[like] = waiting[like][1:]
			} else if b.twin != nil && b.twin.parent == golden {
				after = b.twin
			}
		}
	}
}

// unwrap puts its children in the place of each plain box that has come or gone around content that stayed.
func unwrap(boxes []*box) {
	for _, b := range slices.Backward(boxes) {
		var children []*box
		for _, child := range b.children {
			b.wraps = b.wraps || b.twin == nil && (child.twin != nil || child.wraps)
			if child.wraps && child.Role == "" {
				children = append(children, child.children...)
			} else {
				children = append(children, child)
			}
		}
		b.children = children
		for _, child := range children {
			child.parent = b
		}
	}
}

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
	// counterpart is the same element in the other tree.
	counterpart *box
	// wraps is set when it has no counterpart, but something within it has.
	wraps bool
}

// buildTree returns the boxes in depth-first order, after one that represents the viewport.
func buildTree(elements []element) []*box {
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

// matchKey is what two boxes must share to be paired in one pass.
type matchKey struct {
	role, label string
	content     uint64
	// after is the nearest earlier sibling that has a counterpart, in the stored tree.
	after *box
}

func (b *box) tag() string {
	tag, _, _ := strings.Cut(b.Kind, ".")
	return tag
}

// match pairs the boxes of two trees. Names are of no use here, since they count siblings. What is unique in both
// trees is paired first, wherever it stands, then what holds those, and last the rest, by their order.
func match(stored, now []*box) {
	pair(stored[0], now[0])
	pairUnique(stored, now, func(b *box) (matchKey, bool) { return matchKey{label: b.ID}, b.ID != "" && b.Role != roleText })
	pairUnique(stored, now, func(b *box) (matchKey, bool) {
		return matchKey{role: b.Role, label: b.Kind, content: b.content}, b.content != 0
	})
	for _, b := range slices.Backward(now) {
		if b.counterpart == nil {
			pairByChildren(b)
		}
	}
	for _, b := range now {
		if b.counterpart != nil {
			pairChildren(b.counterpart, b)
		}
	}
	unwrap(stored)
	unwrap(now)
}

func pair(a, b *box) { a.counterpart, b.counterpart = b, a }

func pairUnique(stored, now []*box, keyOf func(*box) (matchKey, bool)) {
	found := map[matchKey][2][]*box{}
	for side, boxes := range [2][]*box{stored, now} {
		for _, b := range boxes {
			if key, usable := keyOf(b); usable && b.counterpart == nil {
				sides := found[key]
				sides[side] = append(sides[side], b)
				found[key] = sides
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
		if child.counterpart == nil {
			continue
		}
		if holder := child.counterpart.parent; holder.counterpart == nil && holder.Role == b.Role && holder.tag() == b.tag() {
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
func pairChildren(stored, now *box) {
	for _, keyOf := range []func(*box) matchKey{
		func(b *box) matchKey { return matchKey{role: b.Role, label: b.Kind, content: b.content} },
		func(b *box) matchKey { return matchKey{role: b.Role, content: b.content} },
		func(b *box) matchKey { return matchKey{role: b.Role, label: b.Kind} },
		func(b *box) matchKey { return matchKey{role: b.Role, label: b.tag()} },
	} {
		waiting := map[matchKey][]*box{}
		var after *box
		for _, b := range stored.children {
			if key := keyOf(b); b.counterpart == nil {
				key.after = after
				waiting[key] = append(waiting[key], b)
			} else if b.counterpart.parent == now {
				after = b
			}
		}
		after = nil
		for _, b := range now.children {
			key := keyOf(b)
			if key.after = after; b.counterpart == nil && len(waiting[key]) > 0 {
				pair(waiting[key][0], b)
				waiting[key] = waiting[key][1:]
			} else if b.counterpart != nil && b.counterpart.parent == stored {
				after = b.counterpart
			}
		}
	}
}

// unwrap replaces each plain wrapper that was added or removed by its children, if the content stayed.
func unwrap(boxes []*box) {
	for _, b := range slices.Backward(boxes) {
		var children []*box
		for _, child := range b.children {
			b.wraps = b.wraps || b.counterpart == nil && (child.counterpart != nil || child.wraps)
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

package snapshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// sibling is a child that has a counterpart, or that was added or removed.
type sibling struct {
	*box
	// sizer is the change that resized, added or removed it.
	sizer *change
}

// explainChildren returns the first change among those that take room in the parent. imposed is the change that
// resized the parent from outside, if any.
func (e *explainer) explainChildren(parent *box, imposed *change) *change {
	siblings := e.listChildren(parent)
	first := e.explainSizes(parent, siblings, imposed)
	return e.explainPlaces(parent, siblings, imposed, first)
}

// listChildren has each vanished child after the one that it used to follow.
func (e *explainer) listChildren(parent *box) (siblings []sibling) {
	goneAfter := map[*box][]sibling{}
	var last *box
	for _, child := range parent.counterpart.children {
		if child.counterpart == nil {
			goneAfter[last] = append(goneAfter[last], sibling{child, e.begin(vanished, child)})
		} else if child.counterpart.parent == parent {
			last = child.counterpart
		}
	}
	siblings = goneAfter[nil]
	for _, child := range parent.children {
		s := sibling{box: child}
		if child.counterpart == nil {
			s.sizer = e.begin(appeared, child)
			e.explainKept(child, s.sizer)
		}
		siblings = append(append(siblings, s), goneAfter[child]...)
	}
	return siblings
}

// explainKept looks into a new box for those that were there before.
func (e *explainer) explainKept(fresh *box, arrival *change) {
	for _, child := range fresh.children {
		if child.counterpart == nil {
			e.explainKept(child, arrival)
		} else if e.explainSize(child, arrival); e.hasMoved(child) {
			arrival.addAffected(child)
		}
	}
}

// explainSizes starts with the children whose content has changed, since they may have stretched the others.
func (e *explainer) explainSizes(parent *box, siblings []sibling, imposed *change) (first *change) {
	var leader *box
	for _, fromWithin := range [2]bool{true, false} {
		for i := range siblings {
			s := &siblings[i]
			if s.counterpart != nil && fromWithin == (e.isResized(s.box) && e.followsContent(s.box)) {
				outer := imposed
				if outer == nil && first != nil && !fromWithin && e.sharesRoom(s.box, leader, parent) {
					outer = first
				}
				s.sizer = e.explainSize(s.box, outer)
			}
			if first == nil && s.sizer != nil && !s.Floats {
				first, leader = s.sizer, s.box
			}
		}
	}
	return first
}

// sharesRoom reports whether a box stands beside a sibling, or is stretched with their parent.
func (e *explainer) sharesRoom(b, other, parent *box) bool {
	if !b.Floats && b.rect[geometry.Y].Intersect(other.rect[geometry.Y]).Len() > 0 {
		return true
	}
	return e.isResized(parent) && !slices.ContainsFunc(geometry.Axes[:], func(axis geometry.Axis) bool {
		return e.differs(b.growth(axis)) && e.differs(b.growth(axis)-parent.growth(axis))
	})
}

// flow is what the siblings so far have done to the place of the next.
type flow struct {
	// pusher is the last change among them.
	pusher *change
	// last is the last of them that has a counterpart, and disturbed is set when one was added or removed since.
	last      *box
	disturbed bool
	// bottom and oldBottom are the lowest that any of them reaches, now and before.
	bottom, oldBottom float64
}

func (e *explainer) explainPlaces(parent *box, siblings []sibling, imposed, first *change) *change {
	f := flow{bottom: math.Inf(-1), oldBottom: math.Inf(-1)}
	for _, s := range siblings {
		if s.counterpart == nil {
			if !s.Floats {
				f.pusher, f.disturbed = s.sizer, true
			}
			continue
		}
		var mover *change
		if carried := e.hasMoved(parent) && e.movedAlike(s.box, parent); e.hasMoved(s.box) && !carried {
			if mover = cmp.Or(imposed, e.pusherOf(s, parent, f, first)); mover == nil {
				mover = e.begin(moved, s.box)
			}
			mover.addAffected(s.box)
		}
		if !s.Floats {
			first = cmp.Or(first, mover)
			f = flow{cmp.Or(s.sizer, mover, f.pusher), s.box, false, max(f.bottom, s.rect[geometry.Y].Hi), max(f.oldBottom, s.counterpart.rect[geometry.Y].Hi)}
		}
	}
	return first
}

// pusherOf is the change that moved a box within its parent, or nil if it moved by itself.
func (e *explainer) pusherOf(s sibling, parent *box, f flow, first *change) *change {
	switch {
	case s.sizer != nil && (s.sizer.box == s.box || e.keptItsAnchor(s.box, parent)):
		return s.sizer
	case s.Floats && e.isResized(parent):
		return first
	case s.Floats:
		return nil
	case f.last != nil && !f.disturbed && e.hasNewGapAbove(s.box, f):
		return nil
	case f.pusher != nil && f.pusher.kind == moved && !e.movedAlike(s.box, f.last) && s.rect[geometry.Y].Lo >= f.bottom && e.differs(s.shift(geometry.X)-parent.shift(geometry.X)):
		return nil
	}
	return cmp.Or(f.pusher, first)
}

// keptItsAnchor reports whether a box moved no further than it grew, as one does that is centred or set to the end.
func (e *explainer) keptItsAnchor(b, parent *box) bool {
	return !slices.ContainsFunc(geometry.Axes[:], func(axis geometry.Axis) bool {
		shift, growth := b.shift(axis)-parent.shift(axis), b.growth(axis)
		return e.differs(shift) && (shift*growth > 0 || math.Abs(shift) > math.Abs(growth)+e.tolerance)
	})
}

// hasNewGapAbove reports whether a box that stands below its earlier siblings has changed its distance from them.
func (e *explainer) hasNewGapAbove(b *box, f flow) bool {
	gap, oldGap := b.rect[geometry.Y].Lo-f.bottom, b.counterpart.rect[geometry.Y].Lo-f.oldBottom
	reordered := oldGap < -e.tolerance || f.last.rect[geometry.Y].Lo >= b.rect[geometry.Y].Lo
	return !reordered && e.differs(gap-oldGap) && !e.movedAlike(b, f.last)
}

package snapshot

import (
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

type changeKind int

const (
	moved changeKind = iota
	resized
	appeared
	vanished
)

// change is one root cause. Its box is in the current tree, unless it has vanished.
type change struct {
	kind changeKind
	*box
	// affected are the boxes that it moved or resized.
	affected []*box
}

func (c *change) addAffected(b *box) {
	if b != c.box {
		c.affected = append(c.affected, b)
	}
}

// explainer assigns each box that differs to a change. Its heuristics decide only which change, never whether a box is
// reported.
type explainer struct {
	tolerance float64
	changes   []*change
	// edited holds the boxes whose size may follow from new or different content.
	edited map[*box]bool
}

func explain(stored, now []element, tolerance float64) []*change {
	before, after := buildTree(stored), buildTree(now)
	match(before, after)
	// Lengths are stored in hundredths, which floating-point numbers cannot represent exactly.
	e := explainer{tolerance: tolerance + 1e-6, edited: map[*box]bool{}}
	for _, b := range slices.Backward(after) {
		e.edited[b] = e.isEdited(b)
	}
	e.explainChildren(after[0], nil)
	return e.changes
}

func (e *explainer) differs(distance float64) bool { return math.Abs(distance) > e.tolerance }

func (b *box) shift(axis geometry.Axis) float64 { return b.rect[axis].Lo - b.counterpart.rect[axis].Lo }

func (b *box) growth(axis geometry.Axis) float64 {
	return b.rect[axis].Len() - b.counterpart.rect[axis].Len()
}

func (e *explainer) hasMoved(b *box) bool {
	return e.differs(b.shift(geometry.X)) || e.differs(b.shift(geometry.Y))
}

func (e *explainer) isResized(b *box) bool {
	return e.differs(b.growth(geometry.X)) || e.differs(b.growth(geometry.Y))
}

func (e *explainer) movedAlike(a, b *box) bool {
	return !e.differs(a.shift(geometry.X)-b.shift(geometry.X)) && !e.differs(a.shift(geometry.Y)-b.shift(geometry.Y))
}

func (e *explainer) isEdited(b *box) bool {
	if b.counterpart == nil || !e.isResized(b) {
		return false
	}
	return b.Role == roleText && b.Text != b.counterpart.Text ||
		slices.ContainsFunc(b.children, func(child *box) bool { return !child.Floats && (child.counterpart == nil || e.edited[child]) }) ||
		slices.ContainsFunc(b.counterpart.children, func(child *box) bool { return !child.Floats && child.counterpart == nil })
}

func (e *explainer) begin(kind changeKind, b *box) *change {
	c := &change{kind: kind, box: b}
	e.changes = append(e.changes, c)
	return c
}

// followsContent reports whether a box was resized by its content. Usually a width comes from the parent, and a height from
// the children.
func (e *explainer) followsContent(b *box) bool {
	if e.edited[b] {
		return len(b.children) > 0
	}
	now, filled := b.filled()
	then, wasFilled := b.counterpart.filled()
	if e.differs(b.growth(geometry.X)) || !filled || !wasFilled {
		return false
	}
	roomBelow := (b.rect[geometry.Y].Hi - now.Hi) - (b.counterpart.rect[geometry.Y].Hi - then.Hi)
	return e.differs(now.Len()-then.Len()) || !e.differs(roomBelow)
}

// filled is the height that a box's children take up.
func (b *box) filled() (span geometry.Span, some bool) {
	span = geometry.Span{Lo: math.Inf(1), Hi: math.Inf(-1)}
	for _, child := range b.children {
		if !child.Floats {
			span, some = geometry.Span{Lo: min(span.Lo, child.rect[geometry.Y].Lo), Hi: max(span.Hi, child.rect[geometry.Y].Hi)}, true
		}
	}
	return span, some
}

// explainSize explains all within a box, and returns the change that resized it, if any. imposed is a change
// outside the box that would account for that.
func (e *explainer) explainSize(b *box, imposed *change) *change {
	if !e.isResized(b) {
		e.explainChildren(b, nil)
		return nil
	}
	sizer := imposed
	if sizer == nil && !e.followsContent(b) {
		sizer = e.begin(resized, b)
	}
	inner := e.explainChildren(b, sizer)
	if sizer == nil {
		sizer = inner
	}
	if sizer == nil {
		sizer = e.begin(resized, b)
	}
	sizer.addAffected(b)
	return sizer
}

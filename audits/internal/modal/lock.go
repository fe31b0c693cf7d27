package modal

import (
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// openBoxes lists what may have locked the page without covering it: popups, and panels that say they are open or are as
// tall as a drawer.
func (f *finder) openBoxes() []geometry.NodeID {
	boxes := slices.Clone(f.Popups())
	for i, node := range f.Nodes {
		if id := geometry.NodeID(i); node.Is(geometry.TakesInput) && !node.Is(geometry.Control) && f.IsShown(id) && f.Window(id).Fixed != geometry.Root {
			if _, isOpen := f.MarkOf(id, geometry.MarkOpen); isOpen || node.Is(geometry.Panel) && f.OnScreen(id).Height() >= f.Page.Height()/2 {
				boxes = append(boxes, id)
			}
		}
	}
	return boxes
}

// lockingLayer finds an open box beside which nothing takes input, as when the page is inert or has no pointer events.
func (f *finder) lockingLayer(openBoxes []geometry.NodeID) (l layer, found bool) {
	if len(openBoxes) == 0 {
		return l, false
	}
	l.node = openBoxes[len(openBoxes)-1]
	locked, lockedCount, usableCount := geometry.Screen, 0, 0
	for _, sample := range f.samples {
		float, isFloat := f.floatApartFrom(sample.node, l.node)
		isOpen := slices.ContainsFunc(openBoxes, func(box geometry.NodeID) bool { return f.Holds(box, sample.node) })
		switch takesInput := f.depthOf(sample, l.node) == 0 && len(sample.stack) > 0; {
		case takesInput && (isFloat || isOpen):
			l.front = append(l.front, float)
		case isOpen:
		case takesInput:
			// A product tour leaves usable the few things that it points at.
			l.front, usableCount = append(l.front, sample.node), usableCount+1
		case f.Is(sample.node, geometry.Text|geometry.Control) && !f.liesUnderFloat(sample):
			locked, lockedCount = sample.node, lockedCount+1
		}
	}
	if locked == geometry.Screen && f.IsModal(l.node) {
		// No content of the page is on screen to say otherwise.
		float, _ := f.floatApartFrom(l.node, geometry.Root)
		l.front = append(l.front, float)
		return l, !slices.ContainsFunc(f.samples, func(sample hitSample) bool { return !f.Holds(float, sample.node) }) && f.hasContentBehind(l)
	} else if lockedCount <= usableCount {
		return l, false
	}
	usable := slices.DeleteFunc(openBoxes, func(box geometry.NodeID) bool {
		return !slices.ContainsFunc(f.samples, func(sample hitSample) bool { return f.Holds(box, sample.node) && f.isTakenBy(sample, box) })
	})
	if len(usable) == 0 || f.isInFront(l, locked) {
		return l, false
	}
	for _, box := range usable {
		float, _ := f.floatApartFrom(box, locked)
		l.node, l.front = box, append(l.front, float)
	}
	return l, true
}

// liesUnderFloat reports whether a box that is drawn there takes the input. A ::backdrop or another pseudo-element takes
// it in the name of a box that lies elsewhere.
func (f *finder) liesUnderFloat(sample hitSample) bool {
	if len(sample.stack) == 0 || f.Holds(sample.stack[0], sample.node) {
		return false
	}
	return geometry.XYWH(sample.at[geometry.X], sample.at[geometry.Y], 0, 0).Within(f.Box(sample.stack[0]), 0)
}

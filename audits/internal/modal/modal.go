// Package modal finds what blocks a page: a dialog, a drawer with a backdrop, a menu that locks the page, a cookie wall.
// It goes by hit tests, since libraries build these in too many ways to go by their markup.
package modal

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// ScreenShare is the part of the screen from which a box may block the page.
const ScreenShare = 0.7

// layer is what blocks the page.
type layer struct {
	node geometry.NodeID
	// front holds the boxes that the person can still use.
	front []geometry.NodeID
}

type finder struct {
	*visibility.View
	probe   *probe.Prober
	samples []hitSample
}

// Find gives the box that blocks the page, and the nodes behind it in order.
func Find(view *visibility.View, prober *probe.Prober) (blocker geometry.NodeID, behind []geometry.NodeID, found bool) {
	f := &finder{View: view, probe: prober}
	l, found := f.find()
	if !found {
		return geometry.Screen, nil, false
	}
	for id := range geometry.NodeID(len(view.Nodes)) {
		if !f.touchesFront(l, id) {
			behind = append(behind, id)
		}
	}
	return l.node, behind, true
}

func (f *finder) find() (l layer, found bool) {
	if !f.probe.Experiments() {
		return l, false
	}
	covers, openBoxes := f.screenCovers(), f.openBoxes()
	if len(covers)+len(openBoxes) == 0 {
		return l, false
	}
	f.samples = f.hitSamples(slices.Concat(covers, openBoxes))
	if l, found = f.coveringLayer(covers); !found {
		l, found = f.lockingLayer(openBoxes)
	}
	if !found {
		return l, false
	}
	// A dialog that cannot be hit may be the very thing that is off screen.
	for _, popup := range f.Popups() {
		if (f.IsModal(popup) || f.IsDialog(popup)) && !slices.ContainsFunc(f.samples, func(each hitSample) bool { return f.Holds(popup, each.node) }) {
			l.front = append(l.front, popup)
		}
	}
	if at := slices.IndexFunc(f.Popups(), func(popup geometry.NodeID) bool { return f.isInFront(l, popup) }); at >= 0 {
		l.node = f.Popups()[at]
	}
	return l, true
}

func (f *finder) isInFront(l layer, id geometry.NodeID) bool {
	return slices.ContainsFunc(l.front, func(front geometry.NodeID) bool { return f.Holds(front, id) })
}

// touchesFront reports whether a node is in front, or holds something that is.
func (f *finder) touchesFront(l layer, id geometry.NodeID) bool {
	return slices.ContainsFunc(l.front, func(front geometry.NodeID) bool { return f.AreNested(front, id) })
}

// hasContentBehind tells a layer from an app shell, beside which there is at most a skip link.
func (f *finder) hasContentBehind(l layer) bool {
	for id := range f.Drawn(geometry.Text | geometry.Control) {
		if float, isFloat := f.floatApartFrom(id, l.node); !f.isInFront(l, id) && (!isFloat || f.IsShown(float)) {
			return true
		}
	}
	return false
}

// floatApartFrom is the outermost floating box around a node that does not also hold the other. It is the node itself
// if there is none.
func (f *finder) floatApartFrom(id, other geometry.NodeID) (float geometry.NodeID, found bool) {
	float = id
	for ancestor := range f.Lineage(id, geometry.Root) {
		if f.Holds(ancestor, other) {
			break
		} else if f.Floats(ancestor) {
			float, found = ancestor, true
		}
	}
	return float, found
}

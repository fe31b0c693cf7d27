// Package visibility says what a person can see of a rect tree: what is drawn, what is clipped and by how much, and
// whether the clipping looks intentional. It goes by geometry alone, and asks the renderer nothing.
package visibility

import (
	"iter"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Sizes in px.
const (
	// Tiny is the size up to which a box shows nothing, as is usual for text that is meant for screen readers.
	Tiny = 2.0
	// Leading is the part of a line's box, above and below, that is empty in text of a usual size.
	Leading = 3.0
	// MaxBarHeight tells a tab bar from a bottom sheet.
	MaxBarHeight = 140.0
	// MinPanelSize is the length from which a box is taken for a drawer or a sheet.
	MinPanelSize = 120.0
	// FarAway is further than any layout strays by accident.
	FarAway = 3000.0
)

// View is one measured cell.
type View struct {
	// Layout assumes that every scroller works, and ignores chrome that lies over the page.
	*geometry.Layout
	Cell        matrix.Cell
	Measurement *contract.Measurement

	// inherited holds each node's flags together with those of all its ancestors.
	inherited []geometry.Flags
	popups    func() []geometry.NodeID
	contents  map[geometry.NodeID]clippedContent
	layer     geometry.NodeID
	covered   []geometry.NodeID
}

// New resolves the measurement's tree.
func New(cell matrix.Cell, measurement *contract.Measurement) *View {
	tree := withOpenEnds(measurement.Tree)
	v := &View{
		Layout: geometry.Resolve(tree, tree.Nodes[geometry.Root].Box, nil), Cell: cell, Measurement: measurement,
		inherited: make([]geometry.Flags, len(tree.Nodes)), contents: map[geometry.NodeID]clippedContent{},
	}
	for id, node := range tree.Nodes {
		v.inherited[id] = node.Flags | v.inherited[max(node.Parent, geometry.Root)]
	}
	v.popups = sync.OnceValue(v.findPopups)
	return v
}

// withOpenEnds gives an endless range to each scroller whose range is not known, so that nothing in it counts as
// out of reach.
func withOpenEnds(tree *geometry.Tree) *geometry.Tree {
	const endless = 1e7
	isOpen := func(clip geometry.Clip) bool { return tree.Nodes[clip.Node].Is(geometry.OpenEnded) }
	if !slices.ContainsFunc(tree.Clips, isOpen) {
		return tree
	}
	opened := *tree
	opened.Clips = slices.Clone(tree.Clips)
	for i, clip := range opened.Clips {
		if isOpen(clip) {
			opened.Clips[i].Range = geometry.NewInsets(endless, endless, endless, endless)
		}
	}
	return &opened
}

// HasChrome reports whether a URL bar, a system bar or the keyboard shows in the cell.
func (v *View) HasChrome() bool { return v.Cell.Chrome.Kind != matrix.NoChrome }

// Unobscured is the part of the viewport that no chrome lies over.
func (v *View) Unobscured() geometry.Rect { return v.Box(geometry.Root).Inset(v.Measurement.Overlay) }

// Box is a node's bounding box.
func (v *View) Box(id geometry.NodeID) geometry.Rect { return v.Nodes[id].Box }

// Is reports whether the node has any of the flags.
func (v *View) Is(id geometry.NodeID, flags geometry.Flags) bool {
	return id != geometry.Screen && v.Nodes[id].Is(flags)
}

// IsWithin reports whether the node or one of its ancestors has any of the flags.
func (v *View) IsWithin(id geometry.NodeID, flags geometry.Flags) bool {
	return v.inherited[id]&flags != 0
}

// HoldsAny reports whether the node or one of its descendants has any of the flags.
func (v *View) HoldsAny(id geometry.NodeID, flags geometry.Flags) bool {
	return slices.ContainsFunc(v.Nodes[id:v.After(id)], func(node geometry.Node) bool { return node.Is(flags) })
}

// AreNested reports whether one of two nodes holds the other.
func (v *View) AreNested(a, b geometry.NodeID) bool { return v.Holds(a, b) || v.Holds(b, a) }

// IsWholePage reports whether what the node clips counts as clipped by the viewport.
func (v *View) IsWholePage(id geometry.NodeID) bool {
	return id <= geometry.Root || v.Is(id, geometry.Body) && v.Nodes[id].Parent <= 1
}

// IsDrawn reports whether the node would show if it were in view.
func (v *View) IsDrawn(id geometry.NodeID) bool {
	box := v.Box(id)
	return !v.Is(id, geometry.Hidden) && !box.Empty() && max(box.Width(), box.Height()) > Tiny && !v.Window(id).Shut
}

// IsShown reports whether some scroll position shows some of the node.
func (v *View) IsShown(id geometry.NodeID) bool {
	seen := v.Box(id).Intersect(v.Window(id).Reach)
	return v.IsDrawn(id) && min(seen.Width(), seen.Height()) > geometry.Rounding
}

// OnScreen is the part of a node that shows with nothing scrolled.
func (v *View) OnScreen(id geometry.NodeID) geometry.Rect {
	return v.Box(id).Intersect(v.Window(id).Visible)
}

// Drawn yields the nodes that have any of the flags and are drawn, wherever they lie.
func (v *View) Drawn(flags geometry.Flags) iter.Seq[geometry.NodeID] {
	return func(yield func(geometry.NodeID) bool) {
		for i := range v.Nodes {
			if id := geometry.NodeID(i); v.Nodes[i].Is(flags) && v.IsDrawn(id) && !yield(id) {
				return
			}
		}
	}
}

// CountIn counts the nodes within a box that are drawn and have any of the flags.
func (v *View) CountIn(box geometry.NodeID, flags geometry.Flags) (count int) {
	for id := box + 1; id < v.After(box); id++ {
		if v.Is(id, flags) && v.IsDrawn(id) {
			count++
		}
	}
	return count
}

// PaintedBox is the part of a node that a person would miss. It includes the padding of a control with a background.
func (v *View) PaintedBox(id geometry.NodeID) geometry.Rect {
	if v.Is(id, geometry.Control) && v.Is(id, geometry.Painted) {
		return v.Box(id)
	}
	return v.ContentBox(id)
}

// ContentBox is a node without its padding and its leading.
func (v *View) ContentBox(id geometry.NodeID) geometry.Rect {
	content := v.Content(id)
	if v.Is(id, geometry.Inline) && content.Height() > 3*Leading {
		content[geometry.Y] = content[geometry.Y].Intersect(v.Box(id).Inset(geometry.NewInsets(Leading, 0, Leading, 0))[geometry.Y])
	}
	return content
}

// FarEdge is the side of a box towards which its content overflows.
func (v *View) FarEdge(box geometry.NodeID, axis geometry.Axis) geometry.Edge {
	if axis == geometry.X && v.Is(max(box, geometry.Root), geometry.RightToLeft) {
		return geometry.Left
	}
	return geometry.Edge{Axis: axis, End: geometry.High}
}

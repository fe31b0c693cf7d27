package audits

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"strconv"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

type nodeID = geometry.NodeID

const (
	root     = geometry.Root
	screen   = geometry.Screen
	rounding = geometry.Rounding
)

// scene is one cell as the rules see it. What several rules need is worked out once, when first asked for.
type scene struct {
	// Layout takes every scroller at its word, and ignores chrome that lies over the page.
	*geometry.Layout
	ctx         context.Context
	judge       *Judge
	cell        matrix.Cell
	measurement *contract.Measurement
	// within holds each node's flags together with those of all its ancestors.
	within []geometry.Flags

	traps      func() []trap
	shapes     func() []shape
	popups     func() []nodeID
	animating  func() map[nodeID][]int
	answers    map[keyedWay]contract.ScrollResult
	details    map[nodeID]contract.Detail
	swept      map[nodeID]geometry.Rect
	proofs     map[trialKey]proof
	dismissals map[nodeID]contract.Dismissal
	folds      map[nodeID]fold
	// layer is the box that blocks the page, if the verdict lists any as covered.
	layer nodeID
	// restsOnInput is set once a scroller has been found not to move.
	restsOnInput bool

	// rule is the one being checked, and faults are its findings so far.
	rule *Rule
	// idle is set by a rule that had no means to judge anything.
	idle    bool
	faults  []fault
	verdict Verdict
	// err is the first failure of a probe. After it, probes do nothing and the verdict is void.
	err error
}

func newScene(ctx context.Context, judge *Judge, cell matrix.Cell, measurement *contract.Measurement) *scene {
	tree := withOpenEnds(measurement.Tree)
	s := &scene{
		Layout: geometry.Resolve(tree, tree.Nodes[root].Box, nil), ctx: ctx, judge: judge, cell: cell, measurement: measurement,
		within: make([]geometry.Flags, len(tree.Nodes)), answers: map[keyedWay]contract.ScrollResult{}, details: map[nodeID]contract.Detail{},
		swept: map[nodeID]geometry.Rect{}, proofs: map[trialKey]proof{}, dismissals: map[nodeID]contract.Dismissal{}, folds: map[nodeID]fold{},
	}
	for id, node := range tree.Nodes {
		s.within[id] = node.Flags | s.within[max(node.Parent, root)]
	}
	s.traps, s.shapes, s.animating = sync.OnceValue(s.findTraps), sync.OnceValue(s.findShapes), sync.OnceValue(s.indexAnimations)
	s.popups = sync.OnceValue(s.findPopups)
	return s
}

func (s *scene) box(id nodeID) geometry.Rect { return s.Nodes[id].Box }

func (s *scene) is(id nodeID, flags geometry.Flags) bool {
	return id != screen && s.Nodes[id].Is(flags)
}

// key identifies a node across cells. Without the renderer's keys, its position is the best guess.
func (s *scene) key(id nodeID) uint64 { return cmp.Or(s.Nodes[id].Key, uint64(id)) }

// isWithin reports whether the node or one of its ancestors has any of the flags.
func (s *scene) isWithin(id nodeID, flags geometry.Flags) bool { return s.within[id]&flags != 0 }

// isWholePage reports whether what the node crops counts as cut by the viewport.
func (s *scene) isWholePage(id nodeID) bool {
	return id <= root || s.is(id, geometry.Body) && s.Nodes[id].Parent <= 1
}

// speck is the size up to which a box shows nothing, as is usual for text meant for screen readers.
const speck = 2.0

func (s *scene) isDrawn(id nodeID) bool {
	box := s.box(id)
	return !s.is(id, geometry.Hidden) && !box.Empty() && max(box.Width(), box.Height()) > speck && !s.Window(id).Shut
}

// isShown reports whether some scroll position shows some of the node.
func (s *scene) isShown(id nodeID) bool {
	seen := s.box(id).Intersect(s.Window(id).Reach)
	return s.isDrawn(id) && min(seen.Width(), seen.Height()) > rounding
}

// drawn yields the nodes that have any of the flags and are drawn, wherever they lie.
func (s *scene) drawn(flags geometry.Flags) iter.Seq[nodeID] {
	return func(yield func(nodeID) bool) {
		for i := range s.Nodes {
			if id := nodeID(i); s.Nodes[i].Is(flags) && s.isDrawn(id) && !yield(id) {
				return
			}
		}
	}
}

// leading is the part of a line's box, above and below, that holds no ink in text of a usual size.
const leading = 3.0

// ink is the part of a node that a person would miss.
func (s *scene) ink(id nodeID) geometry.Rect {
	if s.is(id, geometry.Control) && s.is(id, geometry.Painted) {
		return s.box(id)
	}
	return s.substance(id)
}

// substance is a node without its padding.
func (s *scene) substance(id nodeID) geometry.Rect {
	content := s.Content(id)
	if s.is(id, geometry.Inline) && content.Height() > 3*leading {
		content[geometry.Y] = content[geometry.Y].Intersect(s.box(id).Inset(geometry.NewInsets(leading, 0, leading, 0))[geometry.Y])
	}
	return content
}

// farEdge is the side of a box towards which its content overflows.
func (s *scene) farEdge(box nodeID, axis geometry.Axis) geometry.Edge {
	if axis == geometry.X && s.is(max(box, root), geometry.RightToLeft) {
		return geometry.Left
	}
	return geometry.Edge{Axis: axis, End: geometry.High}
}

// noun says what a node is, for a message.
func (s *scene) noun(id nodeID) string {
	switch {
	case s.is(id, geometry.Generated):
		return "its pseudo-element"
	case s.is(id, geometry.Text):
		return "its text"
	case s.is(id, geometry.Control):
		return "this control"
	case s.is(id, geometry.Image):
		return "this image or embed"
	}
	return "this box"
}

func px(length float64) string { return figure(length) + " px" }

func figure(value float64) string { return strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64) }

// percent shows as many decimals as it takes to tell a share from its limit.
func percent(share, limit float64) string {
	decimals := 1
	for decimals < 4 && fmt.Sprintf("%.*f", decimals, share*100) == fmt.Sprintf("%.*f", decimals, limit*100) {
		decimals++
	}
	return fmt.Sprintf("%.*f%%", decimals, share*100)
}

package geometry

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits on one tree.
const (
	MaxNodes = 500_000
	MaxDepth = 1_000
)

// Validate checks all that the rest of this package relies on. Call it on any tree from another process.
func (t *Tree) Validate() error {
	switch count := len(t.Nodes); {
	case count == 0:
		return errors.New("the tree has no nodes")
	case count > MaxNodes:
		return fmt.Errorf("the tree has %d nodes, and the limit is %d", count, MaxNodes)
	case !t.Page.Finite() || t.Page.Empty():
		return fmt.Errorf("the page area %v is empty or not finite", t.Page)
	case t.Nodes[Root].Parent != Screen || t.Nodes[Root].Container != Screen:
		return errors.New("the root has a parent or a container")
	}
	if err := t.validateNodes(); err != nil {
		return err
	}
	count := len(t.Nodes)
	return errors.Join(
		validateTable("clip", t.Clips, count, func(c Clip) (NodeID, bool) {
			known := c.Overflow[X] <= Scrolls && c.Overflow[Y] <= Scrolls
			return c.Node, known && c.Border.finite() && c.Range.distances()
		}),
		validateTable("sticky", t.Stickies, count, func(s Sticky) (NodeID, bool) { return s.Node, s.Travel.distances() }),
		validateTable("padding", t.Paddings, count, func(p Padding) (NodeID, bool) { return p.Node, p.Insets.finite() }),
		validateTable("shift", t.Shifts, count, func(s Shift) (NodeID, bool) { return s.Node, finite(s.By[X] + s.By[Y]) }),
		validateTable("mark", t.Marks, count, func(m Mark) (NodeID, bool) { return m.Node, true }),
		validateTable("fact", t.Facts, count, func(f Fact) (NodeID, bool) {
			return f.Node, !slices.ContainsFunc(f.Values, func(value float64) bool { return !finite(value) })
		}),
	)
}

func (t *Tree) validateNodes() error {
	path := make([]NodeID, 0, 64)
	onPath := make([]bool, len(t.Nodes))
	for i := range t.Nodes {
		node := &t.Nodes[i]
		if !node.Box.Finite() {
			return fmt.Errorf("node %d has a box that is not finite: %v", i, node.Box)
		}
		for len(path) > 0 && path[len(path)-1] != node.Parent {
			onPath[path[len(path)-1]] = false
			path = path[:len(path)-1]
		}
		if i > 0 && len(path) == 0 {
			return fmt.Errorf("node %d has parent %d, which makes a cycle or breaks depth-first order", i, node.Parent)
		}
		if c := node.Container; c != Screen && (c < 0 || int(c) >= i || !onPath[c]) {
			return fmt.Errorf("node %d has container %d, which is not one of its ancestors", i, c)
		}
		if len(path) > MaxDepth {
			return fmt.Errorf("node %d is nested deeper than the limit of %d levels", i, MaxDepth)
		}
		path = append(path, NodeID(i))
		onPath[i] = true
	}
	return nil
}

func validateTable[T any](name string, rows []T, nodes int, check func(T) (NodeID, bool)) error {
	previous := Root
	for i, row := range rows {
		node, valid := check(row)
		switch {
		case node < 0 || int(node) >= nodes:
			return fmt.Errorf("%s %d names node %d, which does not exist", name, i, node)
		case node < previous:
			return fmt.Errorf("%s %d is not in node order", name, i)
		case !valid:
			return fmt.Errorf("%s %d holds a value that is out of range or not finite", name, i)
		}
		previous = node
	}
	return nil
}

// Finite reports whether no coordinate is NaN or infinite.
func (r Rect) Finite() bool { return finite(r[X].Lo + r[X].Hi + r[Y].Lo + r[Y].Hi) }

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func (in Insets) finite() bool { return finite(in[X][Low] + in[X][High] + in[Y][Low] + in[Y][High]) }

func (in Insets) distances() bool {
	return in.finite() && min(in[X][Low], in[X][High], in[Y][Low], in[Y][High]) >= 0
}

package recording

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	deviceNames = []string{string(matrix.Phone), string(matrix.Tablet), string(matrix.Desktop)}
	chromeKinds = []string{string(matrix.URLBar), string(matrix.SystemInsets), string(matrix.Keyboard)}
)

func (h cellHeading) cell() (matrix.Cell, error) {
	var r reader
	v := matrix.Viewport(h.Viewport)
	cell := matrix.NewCell(v).With(h.Variant)
	cell.State = cmp.Or(h.State, cell.State)
	r.require(v.ID != "" && v.Width > 0 && v.Height > 0, "its viewport needs an id, a width and a height")
	r.choice("device", string(v.Device), deviceNames)
	r.require(cell.TextScale > 0, "its text scale is negative")
	r.require(cell.VariantName == "" || slices.Contains(matrix.VariantNames(), cell.VariantName), "%q is not a variant", cell.VariantName)
	if c := h.Chrome; c != nil && (c.ID != cell.Chrome.ID || c.Kind != matrix.NoChrome) {
		r.require(c.ID != "" && c.ID != cell.Chrome.ID, "its chrome needs an id of its own")
		r.choice("kind of chrome", string(c.Kind), chromeKinds)
		cell.Chrome = matrix.Chrome{ID: c.ID, Kind: c.Kind, Insets: r.distances("insets", c.Insets)}
	}
	return cell, r.err
}

func (c *recordedCell) measurement(info contract.Info) (*contract.Measurement, error) {
	tree, err := c.tree(info)
	if err != nil {
		return nil, err
	}
	var r reader
	if c.Page != nil {
		tree.Page = r.rect("page", c.Page)
	}
	m := &contract.Measurement{Tree: tree, Overlay: r.distances("overlay", c.Overlay), Pannable: c.Pannable, Fit: contract.Fit(c.Fit), Scripted: c.Scripted}
	for _, n := range c.Notices {
		m.Notices = append(m.Notices, contract.Notice(n))
	}
	for i, a := range c.Animations {
		r.require(c.has(a.Node), "animation %d names node %d, which does not exist", i, a.Node)
		r.require(a.Duration > 0, "animation %d has no positive duration", i)
		r.numbers("delay and duration", []float64{a.Delay, a.Duration}, 2)
		r.require(!slices.ContainsFunc(a.Keyframes, func(at float64) bool { return at < 0 || at > 1 }), "animation %d has a keyframe outside 0 to 1", i)
		m.Animations = append(m.Animations, matrix.Animation(a))
	}
	if r.err != nil {
		return nil, r.err
	}
	return m, tree.Validate()
}

func (c *recordedCell) has(id geometry.NodeID) bool { return id >= 0 && int(id) < len(c.nodes) }

func (c *recordedCell) tree(info contract.Info) (*geometry.Tree, error) {
	tree := &geometry.Tree{Nodes: make([]geometry.Node, len(c.nodes))}
	// path holds the screen, and then the last node at each depth.
	path := []geometry.NodeID{geometry.Screen}
	for i, n := range c.nodes {
		var r reader
		id := geometry.NodeID(i)
		if n.Depth < min(i, 1) || n.Depth >= len(path) {
			return nil, fmt.Errorf("node %d has depth %d: the first node has 0, and each other from 1 to one more than the node before", i, n.Depth)
		}
		path = append(path[:n.Depth+1], id)
		parent := path[n.Depth]
		node := geometry.Node{Box: r.rect("box", n.Box), Flags: r.flags(n.Flags), Parent: parent, Container: parent}
		if n.Container != nil {
			if *n.Container < -1 || *n.Container >= n.Depth {
				return nil, fmt.Errorf("node %d has container %d, which is neither -1 nor the depth of an ancestor", i, *n.Container)
			}
			node.Container = path[*n.Container+1]
		}
		if n.Key != "" {
			if node.Key, _ = strconv.ParseUint(n.Key, 16, 64); node.Key == 0 || len(n.Key) > 16 {
				r.require(false, "its key must be up to 16 hexadecimal digits, not all 0")
			}
		}
		tree.Nodes[i] = node
		r.addTables(tree, id, n, info)
		if r.checkProbes(n); r.err != nil {
			return nil, fmt.Errorf("node %d: %w", i, r.err)
		}
	}
	if len(tree.Nodes) > 0 {
		tree.Page = tree.Nodes[geometry.Root].Box
	}
	return tree, nil
}

func (r *reader) addTables(tree *geometry.Tree, id geometry.NodeID, n *node, info contract.Info) {
	if c := n.Clip; c != nil {
		overflow := [2]geometry.Overflow{r.overflow(c.X), r.overflow(c.Y)}
		tree.Clips = append(tree.Clips, geometry.Clip{Node: id, Border: r.insets("border", c.Border), Overflow: overflow, Range: r.distances("range", c.Range)})
	}
	if n.Sticky != nil {
		tree.Stickies = append(tree.Stickies, geometry.Sticky{Node: id, Travel: r.distances("sticky", n.Sticky)})
	}
	if n.Padding != nil {
		tree.Paddings = append(tree.Paddings, geometry.Padding{Node: id, Insets: r.insets("padding", n.Padding)})
	}
	if n.Shift != nil {
		tree.Shifts = append(tree.Shifts, geometry.Shift{Node: id, By: geometry.Point(r.numbers("shift", n.Shift, 2))})
	}
	if len(n.Marks) > 0 {
		for _, kind := range slices.Sorted(maps.Keys(n.Marks)) {
			tree.Marks = append(tree.Marks, geometry.Mark{Node: id, Kind: kind, Value: n.Marks[kind]})
		}
	}
	if len(n.Facts) > 0 {
		for _, kind := range slices.Sorted(maps.Keys(n.Facts)) {
			tree.Facts = append(tree.Facts, geometry.Fact{Node: id, Kind: kind, Values: n.Facts[kind]})
		}
	}
	if n.Name != "" && !info.Can(contract.Inspection) {
		tree.Marks = append(tree.Marks, geometry.Mark{Node: id, Kind: geometry.MarkName, Value: n.Name})
	}
}

func (r *reader) checkProbes(n *node) {
	for edge, result := range n.Tried {
		r.choice("edge", edge, edgeNames)
		r.choice("result of scrolling", result, resultNames)
	}
	if n.Style == nil {
		return
	}
	r.require(min(n.Style.FontSize, n.Style.RootFontSize) >= 0, "it has a negative font size")
	for _, d := range n.Style.Declared {
		r.require(d == nil || min(d.Line, d.Column) >= 0, "it has a declaration at a negative line or column")
	}
}

func (c *recordedCell) checkAnswers() error {
	var r reader
	hasAll := func(nodes []geometry.NodeID) bool {
		return !slices.ContainsFunc(nodes, func(id geometry.NodeID) bool { return !c.has(id) })
	}
	for i, l := range c.Looks {
		r.require(c.has(l.Node) && hasAll(l.Bars), "it names a node that does not exist")
		r.numbers("at", l.At, 2)
		view := r.view(l)
		for _, bar := range slices.Concat(view.Over, view.Under) {
			r.require(slices.Contains(l.Bars, bar.Node), "node %d is not one of its bars", bar.Node)
		}
		if r.err != nil {
			return fmt.Errorf("look %d: %w", i, r.err)
		}
	}
	for i, t := range c.Takes {
		// A repeated sample was checked where it was first written, and answers only a question about this cell's own nodes.
		if t.Again != nil {
			continue
		}
		r.require(hasAll(t.Nodes), "it names a node that does not exist")
		r.require(!slices.ContainsFunc(t.Animations, func(a int) bool { return a < 0 || a >= len(c.Animations) }), "it names an animation that does not exist")
		for _, p := range r.frames(t) {
			r.require(slices.EqualFunc(p.Nodes, t.Nodes, func(a contract.Placed, id geometry.NodeID) bool { return a.Node == id }), "a pose does not have the take's nodes, in order")
		}
		if r.err != nil {
			return fmt.Errorf("take %d: %w", i, r.err)
		}
	}
	return c.checkExperiments()
}

func (r *reader) view(l look) contract.View {
	return contract.View{Box: r.rect("box", l.Box), Over: r.placed(l.Over), Under: r.placed(l.Under)}
}

func (r *reader) frames(t sample) []contract.Pose {
	frames := make([]contract.Pose, len(t.Poses))
	for i, p := range t.Poses {
		extent := r.numbers("extent", p.Extent, 2)
		frames[i] = contract.Pose{Nodes: r.placed(p.Nodes), Extent: geometry.Span{Lo: extent[0], Hi: extent[1]}}
	}
	return frames
}

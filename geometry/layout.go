package geometry

// Rounding is the largest difference in length that is treated as a rounding error.
const Rounding = 1.0

// shutBelow is the size up to which an opening shows nothing that could be read.
const shutBelow = 2.0

// Window is what the chain of containers above a node lets the user see of it.
type Window struct {
	// Visible is the area that shows now.
	Visible Rect
	// Reach is the area whose points some scroll position brings into view.
	Reach Rect
	// Travel is how far all the scrollers in the chain can go towards each edge.
	Travel Insets
	// Clipper is the nearest node that clips on each axis, or Screen.
	Clipper [2]NodeID
	// Scroller is the nearest node that offers to scroll, or Screen.
	Scroller NodeID
	// Fixed is the node that fixes the chain to the viewport. It is Root for all that moves with the page.
	Fixed NodeID
	// Shut is set when some opening in the chain is collapsed to 2 px or less.
	Shut bool

	clippers [2][2]NodeID
	// port and portCutters are Reach and clippers before Scroller's range was added.
	port         Rect
	portClippers [2][2]NodeID
}

// Cutter is the clipping ancestor that sets one edge of Reach, or Screen. If several share that edge, it is the innermost.
func (w *Window) Cutter(e Edge) NodeID { return w.clippers[e.Axis][e.End] }

// Way is one scroll direction of one scroller.
type Way struct {
	Node    NodeID
	Towards Edge
}

// Layout is a tree with its clipping and scrolling worked out.
type Layout struct {
	*Tree
	windows  []Window
	windowOf []int32
	ends     []NodeID
}

// Resolve works out every node's Window in one pass over a valid tree. Screen is the part of the viewport that
// the user can see; blocked lists the directions in which real input did not move a scroller.
func Resolve(tree *Tree, screen Rect, blocked map[Way]bool) *Layout {
	count := len(tree.Nodes)
	l := &Layout{Tree: tree, windowOf: make([]int32, count), ends: make([]NodeID, count)}
	unclipped := Window{
		Visible: screen, Reach: screen, Clipper: [2]NodeID{Screen, Screen}, Scroller: Screen,
		clippers: [2][2]NodeID{{Screen, Screen}, {Screen, Screen}},
	}
	inside := make([]int32, count)
	clips, stickies := tree.Clips, tree.Stickies
	for i := range tree.Nodes {
		id, node := NodeID(i), &tree.Nodes[i]
		var window int32
		if node.Container == Screen {
			unclipped.Fixed = id
			window = l.add(unclipped)
		} else {
			window = inside[node.Container]
		}
		for ; len(stickies) > 0 && stickies[0].Node == id; stickies = stickies[1:] {
			window = l.add(l.stuck(l.windows[window], stickies[0], blocked))
		}
		l.windowOf[i] = window
		for ; len(clips) > 0 && clips[0].Node == id; clips = clips[1:] {
			window = l.add(l.windows[window].through(clips[0], node.Box, blocked))
		}
		inside[i] = window
	}
	for i := count - 1; i >= 0; i-- {
		l.ends[i] = max(l.ends[i], NodeID(i+1))
		if parent := tree.Nodes[i].Parent; parent != Screen {
			l.ends[parent] = max(l.ends[parent], l.ends[i])
		}
	}
	return l
}

func (l *Layout) add(w Window) int32 {
	l.windows = append(l.windows, w)
	return int32(len(l.windows) - 1)
}

// through is the window for what a clipping node contains.
func (w Window) through(clip Clip, box Rect, blocked map[Way]bool) Window {
	opening := box.Inset(clip.Border)
	for _, axis := range Axes {
		if clip.Overflow[axis] == Spills {
			continue
		}
		w.Clipper[axis] = clip.Node
		w.Shut = w.Shut || opening[axis].Len() <= shutBelow
		for _, end := range [2]End{Low, High} {
			if opening[axis].Past(w.Reach[axis], end) <= Rounding {
				w.clippers[axis][end] = clip.Node
			}
		}
		w.Visible[axis] = w.Visible[axis].Intersect(opening[axis])
		w.Reach[axis] = w.Reach[axis].Intersect(opening[axis])
	}
	if clip.Overflow[X] != Scrolls && clip.Overflow[Y] != Scrolls {
		return w
	}
	w.Scroller, w.port, w.portClippers = clip.Node, w.Reach, w.clippers
	for _, edge := range Edges {
		if w.port[edge.Axis].Len() > 0 && !blocked[Way{clip.Node, edge}] {
			distance := clip.Room(edge)
			w.Reach = w.Reach.extend(edge, distance)
			w.Travel[edge.Axis][edge.End] += distance
		}
	}
	return w
}

// stuck takes back the part of the scroller's range that a sticky node does not follow.
func (l *Layout) stuck(w Window, sticky Sticky, blocked map[Way]bool) Window {
	scroller, found := l.ClipOf(w.Scroller)
	if !found {
		return w
	}
	for _, edge := range Edges {
		lost := scroller.Room(edge) - sticky.Travel.At(edge)
		if lost <= 0 || blocked[Way{w.Scroller, edge}] {
			continue
		}
		w.Travel[edge.Axis][edge.End] = max(0, w.Travel.At(edge)-lost)
		if excess := w.Reach.Past(w.port, edge) - sticky.Travel.At(edge); excess > 0 {
			w.Reach = w.Reach.extend(edge, -excess)
			w.clippers[edge.Axis][edge.End] = w.portClippers[edge.Axis][edge.End]
		}
	}
	return w
}

func (r Rect) extend(e Edge, distance float64) Rect {
	if e.End == Low {
		r[e.Axis].Lo -= distance
	} else {
		r[e.Axis].Hi += distance
	}
	return r
}

// Window is the node's window. It is shared with other nodes, and must not be changed.
func (l *Layout) Window(id NodeID) *Window { return &l.windows[l.windowOf[id]] }

// After is the first node that follows a node and all its descendants.
func (l *Layout) After(id NodeID) NodeID { return l.ends[id] }

// Holds reports whether a node is the given ancestor or lies below it.
func (l *Layout) Holds(ancestor, id NodeID) bool {
	return ancestor == Screen || ancestor <= id && id < l.ends[ancestor]
}

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
)

// groupTraps gathers the traps that pass the filter by their cause, in the order of the tree.
func (s *scene) groupTraps(filter func(trap) bool) (groups [][]trap) {
	type cause struct {
		node, fixed nodeID
		kind        trapKind
		edge        geometry.Edge
		doubt       string
	}
	groupOf := map[cause]int{}
	for _, t := range s.traps() {
		if t.kind == putAway || !filter(t) {
			continue
		}
		if s.is(t.node, geometry.Covered) {
			t.doubt = "a full-screen layer lies over it, which may be a modal"
		}
		key := cause{t.cause, t.window.Fixed, t.kind, t.edge, t.doubt}
		at, known := groupOf[key]
		if !known {
			at, groupOf[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], t)
	}
	return groups
}

// causeOf names what a trap shares with those in other cells.
func (s *scene) causeOf(t trap) string {
	return fmt.Sprint("cause ", s.key(max(t.cause, root)), s.key(t.window.Fixed), t.kind, t.edge)
}

func nodesOf(traps []trap) []nodeID {
	nodes := make([]nodeID, len(traps))
	for i, t := range traps {
		nodes[i] = t.node
	}
	return nodes
}

func furthest(traps []trap) (by float64) {
	for _, t := range traps {
		by = max(by, t.by)
	}
	return by
}

func (s *scene) input() string {
	if s.cell.Viewport.Mobile() {
		return "a finger"
	}
	return "the wheel"
}

// trapFault starts the fault for a group of traps: its figure, its doubt, the likely declaration and the fix.
func (s *scene) trapFault(group []trap) fault {
	t := group[0]
	f := fault{node: t.node, cause: s.causeOf(t), doubt: t.doubt, amount: t.by, unit: "px"}
	f.shown = Evidence{Victim: t.node, Edge: t.edge, By: t.by + s.box(t.node).Past(s.ink(t.node), t.edge), Scrolled: true}
	overflow := [2]string{"overflow-x", "overflow-y"}[t.edge.Axis]
	switch t.kind {
	case underBar:
		f.shown.Against = t.cause
		f.hint = "leave room for the bar at the end of the page (padding of its height), or make it position: sticky"
		f.suspects = []suspect{suspecting(t.cause, "position")}
		if s.takesInputUnseen(t.cause) {
			f.hint = "give the invisible box pointer-events: none, or hide it with visibility: hidden or display: none"
		} else if !s.hugsEdge(t.cause) || s.box(t.cause).Width() < s.Page.Width()/2 {
			f.hint = "move one of the two, or leave room at the end of the page for the box that floats over it"
		}
	case deadScroller:
		f.shown = Evidence{Victim: t.cause}
		f.hint = "let the input through: check touch-action, pointer-events, and wheel or touchmove handlers that call preventDefault()"
		f.suspects = []suspect{suspecting(t.cause, "touch-action", "pointer-events")}
	case beyondScroller:
		f.hint = "keep the scroller within the space that is visible (flex: 1 with min-height: 0, in place of height: 100%)"
		f.suspects = []suspect{suspecting(t.cause, [2]string{"width", "height"}[t.edge.Axis])}
		if t.cause == t.cutter {
			f.hint = "centre it with margin: auto or safe center, which give way when it does not fit"
			f.suspects = []suspect{suspecting(t.cause, "align-items", "justify-content", "align-content"), suspecting(s.Nodes[s.outermostCut(t.cut)].Parent, "align-items", "justify-content")}
		}
	default:
		f.hint = "let it scroll (" + overflow + ": auto on the box that crops it), or make it fit"
		f.suspects = s.overflowSuspects(s.outermostCut(t.cut), t.edge, t.window.Reach[t.edge.Axis].Len())
		if t.cutter > root {
			f.suspects = append([]suspect{suspecting(t.cutter, overflow)}, f.suspects...)
		} else if t.cutter == root && len(s.Nodes) > 2 && t.edge == s.farEdge(root, t.edge.Axis) {
			f.suspects = append([]suspect{suspecting(root+1, overflow), suspecting(root+2, overflow)}, f.suspects...)
		}
	}
	return f
}

// reportControls reports the first control of each group, for unreachable-control and unreachable-submit.
func (s *scene) reportControls(noun string, filter func(trap) bool) {
	for _, group := range s.groupTraps(filter) {
		if group[0].kind == squeezed {
			s.report(s.squeezedFault(group))
			continue
		}
		t, f := group[0], s.trapFault(group)
		f.peers, f.related = nodesOf(group[1:]), []nodeID{t.cause}
		where := fmt.Sprintf("%s past the %s edge of the viewport", px(t.by), t.edge)
		if !t.pastViewport {
			where = fmt.Sprintf("%s past the %s edge of the box that crops it", px(t.by), t.edge)
		}
		switch t.kind {
		case underBar:
			f.message = fmt.Sprintf("at every scroll position, %s stays under %s", noun, s.nameCover(t.cause))
		case deadScroller:
			f.message = fmt.Sprintf("%s lies %s out of view, in a scroller that %s does not move", noun, px(t.by), s.input())
		default:
			f.message = fmt.Sprintf("at every scroll position, %s stays %s", noun, where)
			f.related = append(f.related, s.outermostCut(t.cut))
		}
		s.report(f)
	}
}

func (s *scene) nameCover(id nodeID) string {
	if s.takesInputUnseen(id) {
		return s.describe(id)[0].Selector + ", which is invisible and takes its clicks"
	}
	return "the fixed or sticky " + s.describe(id)[0].Selector
}

package audits

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// trap is text or a control that a user cannot bring wholly into view.
type trap struct {
	cut
	kind trapKind
	// cause is the scroller, the cropping box or the bar.
	cause nodeID
	// doubt says why it may be a design.
	doubt string
	// pastViewport is set when it is the screen, and not just a box on it, that has no room for the node.
	pastViewport bool
}

type trapKind int

const (
	// putAway is by design. It is kept so that chrome is not blamed for it.
	putAway trapKind = iota
	noScroller
	deadScroller
	// beyondScroller lies before a scroller's origin, or in an end of it that is itself out of sight.
	beyondScroller
	underBar
	// squeezed lies in a panel that is open, and has no room.
	squeezed
)

// findTraps serves category E in cells with no chrome, and B in the others.
func (s *scene) findTraps() (traps []trap) {
	blocked := s.findBlockedWays()
	layout := s.Layout
	if len(blocked) > 0 || s.measurement.Overlay != (geometry.Insets{}) {
		layout = geometry.Resolve(s.Tree, s.box(root).Inset(s.measurement.Overlay), blocked)
	}
	judged, bars := geometry.Text|geometry.Control, s.findBars()
	if s.cell.Chrome.Kind != matrix.NoChrome {
		judged = geometry.Control
	}
	for id := range s.drawn(judged) {
		if s.is(id, geometry.Inert|geometry.Moving) || s.isWithin(id, geometry.Decorative) || !s.concernsChrome(id) {
			continue
		}
		if t, trapped := s.trapByCut(layout, id, blocked); trapped {
			traps = append(traps, t)
		} else if t, trapped := bars.trap(layout, id); trapped {
			traps = append(traps, t)
		} else if t, trapped := bars.trapByBlocker(id); trapped {
			traps = append(traps, t)
		}
	}
	if s.cell.Chrome.Kind != matrix.NoChrome {
		return traps
	}
	squeezed := s.findSqueezed()
	return append(slices.DeleteFunc(traps, func(t trap) bool {
		return slices.ContainsFunc(squeezed, func(other trap) bool { return s.Holds(other.cause, t.node) })
	}), squeezed...)
}

// concernsChrome leaves out, in a chrome state, the controls that the chrome cannot be blamed for.
func (s *scene) concernsChrome(id nodeID) bool {
	switch {
	case s.cell.Chrome.Kind == matrix.NoChrome:
		return true
	case s.judge.plain.trapped[s.key(id)]:
		return false
	case s.cell.Chrome.Kind != matrix.Keyboard || s.is(id, geometry.TextField):
		return true
	}
	for form := range s.Lineage(id, root) {
		if s.is(form, geometry.Form) {
			return s.is(id, geometry.Submit) && slices.ContainsFunc(s.Nodes[form:s.After(form)], func(node geometry.Node) bool { return node.Is(geometry.TextField) })
		}
	}
	return false
}

// findBlockedWays tries each way in which a scroller has text or a control to bring in.
func (s *scene) findBlockedWays() map[geometry.Way]bool {
	blocked := map[geometry.Way]bool{}
	for _, clip := range s.Clips {
		for _, edge := range geometry.Edges {
			way := geometry.Way{Node: clip.Node, Towards: edge}
			if clip.Room(edge) > rounding && s.isNeeded(way) && s.tryScroll(clip.Node, edge) == contract.Stuck {
				blocked[way] = true
			}
		}
	}
	return blocked
}

func (s *scene) isNeeded(way geometry.Way) bool {
	if way.Node != root && (!s.isShown(way.Node) || s.is(way.Node, geometry.Inert|geometry.Covered)) {
		return false
	}
	opening, fixed := s.Opening(way.Node), s.Window(way.Node).Fixed
	for id := s.After(way.Node) - 1; id > way.Node; id-- {
		if s.is(id, geometry.Text|geometry.Control) && !s.is(id, geometry.Inert|geometry.Covered) && s.Window(id).Fixed == fixed &&
			s.box(id).Past(opening, way.Towards) > rounding && s.isShown(id) && s.isScrolledBy(id, way) {
			return true
		}
	}
	return false
}

// isScrolledBy reports whether the way's scroller is the nearest that can carry the node that way.
func (s *scene) isScrolledBy(id nodeID, way geometry.Way) bool {
	for scroller := s.Window(id).Scroller; scroller != way.Node; scroller = s.Window(scroller).Scroller {
		if scroller == screen {
			return false
		}
		if s.box(scroller).Past(s.Opening(way.Node), way.Towards) <= rounding {
			return false
		}
	}
	return true
}

func (s *scene) trapByCut(layout *geometry.Layout, id nodeID, blocked map[geometry.Way]bool) (trap, bool) {
	if s.box(id).Within(layout.Window(id).Reach, rounding) {
		return trap{}, false
	}
	cuts := cutsOf(layout, id, s.ink(id))
	// Padding may be lost to chrome, or to a rounded card, with no harm.
	cuts = slices.DeleteFunc(cuts, func(c cut) bool {
		atViewport := s.cell.Chrome.Kind == matrix.NoChrome && s.isPastViewport(c)
		lost, _ := s.loses(c)
		return !lost || !atViewport && s.substance(id).Past(c.window.Reach, c.edge) <= rounding
	})
	if len(cuts) == 0 {
		return trap{}, false
	}
	first := cuts[0]
	cuts, why := s.excuseUnderChrome(cuts)
	if len(cuts) == 0 {
		return trap{cut: first}, true
	}
	t := s.classify(cuts[0], blocked)
	_, doubt := s.loses(t.cut)
	t.doubt = cmp.Or(t.doubt, why.doubt, doubt)
	return s.proven(t), true
}

// proven sets aside a trap that an experiment does not bear out.
func (s *scene) proven(t trap) trap {
	if t.kind == putAway {
		return t
	}
	if s.isLockedByPopup(t) {
		return trap{cut: t.cut}
	}
	stuck := screen
	if t.kind == deadScroller {
		stuck = t.cause
	}
	tried := s.prove(t.cut, stuck)
	if tried.reachable {
		return trap{cut: t.cut}
	}
	t.doubt = cmp.Or(t.doubt, tried.doubt)
	return t
}

func (s *scene) classify(c cut, blocked map[geometry.Way]bool) trap {
	t := trap{cut: c, kind: noScroller, cause: c.cutter, pastViewport: s.isPastViewport(c)}
	if s.cell.Chrome.Kind != matrix.NoChrome {
		t.by = s.substance(c.node).Past(c.window.Reach, c.edge)
	}
	for scroller := c.window.Scroller; scroller != screen && s.Holds(c.cutter, scroller); scroller = s.Window(scroller).Scroller {
		clip, _ := s.ClipOf(scroller)
		if blocked[geometry.Way{Node: scroller, Towards: c.edge}] {
			t.kind, t.cause = deadScroller, scroller
			return t
		}
		hasRoom := clip.Range[c.edge.Axis] != [2]float64{} || scroller == c.cutter && c.edge != s.farEdge(scroller, c.edge.Axis)
		if scroller != root && t.kind == noScroller && clip.Overflow[c.edge.Axis] == geometry.Scrolls && hasRoom {
			t.kind, t.cause = beyondScroller, scroller
		}
	}
	switch {
	case s.isCarriedIn(c):
		t.kind = putAway
	case t.kind == beyondScroller:
	case !t.pastViewport && !s.is(c.node, geometry.Control):
		t.kind = putAway
	case s.mayScrollByScript(c) && s.tryScroll(c.cutter, c.edge) == contract.Moved:
		t.kind = putAway
	case s.mayScrollByScript(c) && s.judge.info.Can(contract.RealInput) && s.tryScroll(c.cutter, c.edge) == contract.Untried:
		t.doubt = "real input could not be tried on the box that crops it, which a script may scroll"
	case c.edge.Axis == geometry.X && !s.isWholePage(c.cutter) && s.outgrowsItsControl(c):
		t.doubt = "it is a label that is longer than its control, and the control is in full view"
	case t.pastViewport || s.cell.Chrome.Kind != matrix.NoChrome:
	case c.edge.Axis == geometry.Y && (s.is(c.node, geometry.Inline) || s.is(c.cutter, geometry.Masked)):
		t.doubt = "it may be part of an excerpt that is cut short on purpose"
	case s.is(c.node, geometry.Inline) && c.splits(s.box(c.node)):
		t.doubt = "it may be a label that is cut short on purpose, and the rest of it can be pressed"
	}
	return t
}

// outgrowsItsControl reports whether cut text runs out of a control that is itself whole, as an event in a calendar does.
func (s *scene) outgrowsItsControl(c cut) bool {
	for id := range s.Lineage(c.node, c.cutter) {
		if s.is(id, geometry.Control) {
			return id != c.node && s.box(id).Within(c.window.Reach, rounding)
		}
	}
	return false
}

// mayScrollByScript finds the boxes to try where a renderer can try only a box, and cannot watch the node that is cut.
// One that the browser itself scrolls that way has been tried already.
func (s *scene) mayScrollByScript(c cut) bool {
	clip, found := s.ClipOf(c.cutter)
	return found && !s.experiments() && clip.Overflow[c.edge.Axis] == geometry.Crops && c.edge == s.farEdge(c.cutter, c.edge.Axis)
}

func (s *scene) isPastViewport(c cut) bool {
	rect := s.ink(c.node)
	if s.isWholePage(c.cutter) {
		return true
	}
	if rect.Past(s.Page, c.edge) <= rounding {
		return false
	}
	if c.edge.Axis == geometry.X {
		// A small box crops its own text wherever it lies.
		if opening := s.Opening(c.cutter); opening.Width() < s.Page.Width()/2 && opening.Past(s.Page, c.edge) <= rounding {
			return false
		}
		// In a sideways scroller, the viewport's side is not where it lies now.
		return s.Window(c.cutter).Travel.At(c.edge) <= rounding || s.Window(c.cutter).Scroller == root
	}
	pageIsStill := s.Window(c.cutter).Travel.At(c.edge) <= rounding
	height := s.Opening(c.cutter).Height()
	return pageIsStill && s.isScreenHigh(c) || height >= s.Page.Height()-rounding && height <= s.Page.Height()+rounding
}

// isCarriedIn reports whether a loop moves the node along the axis on which it is cut, as a marquee does.
func (s *scene) isCarriedIn(c cut) bool {
	for id := range s.Lineage(c.node, c.cutter) {
		if span, moves := s.sweptBy(id); moves && span[c.edge.Axis].Len()-s.box(id)[c.edge.Axis].Len() >= min(c.by, c.window.Visible[c.edge.Axis].Len()/4) {
			return true
		}
	}
	return false
}

// sweptBy is the area that a node's own loops carry it over.
func (s *scene) sweptBy(id nodeID) (swept geometry.Rect, moves bool) {
	if len(s.animating()[id]) == 0 || len(s.loopsOn(id)) == 0 {
		return swept, false
	}
	swept, known := s.swept[id]
	if !known {
		swept = s.box(id)
		for _, poses := range s.sample([]contract.Take{s.plan(s.loopsOn(id), []nodeID{id}).take}) {
			for _, pose := range poses {
				swept = swept.Union(pose.Nodes[0].Box)
			}
		}
		s.swept[id] = swept
	}
	return swept, true
}

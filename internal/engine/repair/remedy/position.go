package remedy

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/geometry"
)

// release frees a fixed box from the ancestor that has become its containing block.
func release(p *proposals, e *Element) {
	for id := range p.Layout.Lineage(p.Evidence.Victim, geometry.Root) {
		if property, captured := p.Layout.MarkOf(id, geometry.MarkCaptured); captured && p.Layout.Nodes[id].Container == e.ID && e.declares(property) {
			none := map[bool]string{true: "auto", false: "none"}[property == "will-change"]
			p.add(e, 0, property, property+": "+none)
		}
	}
}

// place moves a box that is placed by coordinates.
func place(p *proposals, e *Element) {
	if !e.Is(geometry.OutOfFlow) || !p.holdsVictim(e) || p.cover() != geometry.Root || p.isDecorative() || p.Evidence.By == 0 || p.Sample != "" {
		return
	}
	edge := p.Evidence.Edge
	if isParked := e.Box.Intersect(p.Layout.Page)[geometry.X].Len() == 0; isParked {
		// It is off screen on purpose, and must stay so. A fixed box does not widen the page.
		if e.has("position", "absolute") {
			p.add(e, 0, "position", "position: fixed").Unseen = true
		}
		return
	}
	// An ornament that is moved may land on text.
	if !p.holdsContent(e.ID) {
		return
	}
	near, far := edge.String(), opposite(edge).String()
	if e.isAnchoredAt(far) && !e.isAnchoredAt(near) && edge.Axis == geometry.X {
		p.add(e, 0.8, far, near+": 0", far+": auto")
	}
	if e.declares(near) && e.px(near) < 0 {
		p.add(e, 0.7, near, near+": 0")
	}
}

// clipOrnament cuts off the part of an ornament that passes the side of the page.
func clipOrnament(p *proposals, e *Element) {
	culprit := p.Evidence.Culprit
	if !p.is("viewport-overflow") || !p.runsAlong(geometry.X) || p.holdsContent(culprit) && p.Sample == "" || e.ID == culprit || !p.holdsVictim(e) || e.Is(geometry.Body) {
		return
	}
	if page := p.Layout.Page; e.Box.Width() <= page.Width()+geometry.Rounding && e.Box.Width() > page.Width()/2 {
		// The wider the box, the less is cut that could be seen.
		p.add(e, 3+10*(1-e.Box.Width()/page.Width()), "overflow-x", "overflow-x: clip").Unseen = true
	}
}

// uncover parts two boxes of which one lies over the other.
func uncover(p *proposals, e *Element) {
	if p.cover() == geometry.Root {
		return
	}
	cover := p.floating(p.cover())
	if e.ID == p.cover() {
		letClicksThrough(p, e)
	}
	if p.holdsCover(e) {
		moveCover(p, e)
		return
	}
	if !p.holdsVictim(e) || p.Layout.Holds(e.ID, p.cover()) && !e.Is(geometry.Body) && e.ID != cover.Parent {
		return
	}
	if e.Is(geometry.OutOfFlow) && !cover.Is(geometry.OutOfFlow) {
		for _, level := range []int{10, 50, 1000} {
			if own, _ := strconv.Atoi(e.Computed["z-index"]); own < level {
				p.add(e, 0.5, "z-index", fmt.Sprint("z-index: ", level)).Unseen = true
			}
		}
	} else if e.Is(geometry.OutOfFlow) {
		dodge(p, e, cover.Box)
	} else if cover.Is(geometry.OutOfFlow) && !e.Is(geometry.Inline|geometry.Control) {
		makeRoom(p, e, cover.Box)
	}
}

// floating is the nearest box at or above a node that is placed by coordinates and does not hold the victim, or else the node.
func (f Fault) floating(id geometry.NodeID) geometry.Node {
	for each := range f.Layout.Lineage(id, geometry.Root) {
		if node := f.Layout.Nodes[each]; node.Is(geometry.OutOfFlow) && !f.Layout.Holds(each, f.Evidence.Victim) {
			return node
		}
	}
	return f.Layout.Nodes[id]
}

// letClicksThrough is for a tint or an empty layer that takes the clicks of what lies beneath it.
func letClicksThrough(p *proposals, e *Element) {
	if e.Is(geometry.OutOfFlow) && !e.Is(geometry.Control) && (!e.Is(geometry.Painted) || !p.holdsContent(e.ID)) {
		p.add(e, 0.5, "pointer-events", "pointer-events: none").Unseen = true
	}
	for overlay := range slices.Chunk(p.Layout.FactOf(e.ID, geometry.FactOverlays), 5) {
		pseudo := &Element{Node: e.Node, ID: e.ID, distance: e.distance}
		pseudo.Selector, pseudo.Pseudo = e.Selector, map[float64]string{1: "::before", 2: "::after"}[overlay[0]]
		p.add(pseudo, 0.5, "", "pointer-events: none").Unseen = true
	}
}

func moveCover(p *proposals, e *Element) {
	if !e.Is(geometry.OutOfFlow) {
		if e.declares("z-index") {
			p.add(e, 0.2, "z-index", "z-index: auto").Unseen = true
		}
		return
	}
	// A bar lies against an edge, where a toast stands off from it.
	if isBar := e.Box.Width() >= 0.9*e.parent.Box.Width() && !e.declares("top") && !e.declares("bottom"); !isBar {
		dodge(p, e, p.victim().Box)
	} else if e.has("position", "fixed") {
		p.add(e, 1, "position", "position: sticky")
	} else {
		p.add(e, 3, "position", "position: static")
	}
}

// dodge moves a small box to the other side, or past another box.
func dodge(p *proposals, e *Element, other geometry.Rect) {
	const gap = 8
	for _, edge := range geometry.Edges {
		side, far := edge.String(), opposite(edge).String()
		// Up or down, a box that belongs to another would leave it.
		if !e.isAnchoredAt(side) || e.isAnchoredAt(far) || edge.Axis == geometry.Y && e.Container > geometry.Root {
			continue
		}
		if edge.Axis == geometry.X {
			p.add(e, 2.2, side, far+": "+e.value(side), side+": auto")
			continue
		}
		overlap := e.Box.Past(other, edge) + other[edge.Axis].Len()
		p.add(e, 2, side, side+": "+px(e.px(side)+overlap+gap))
		p.add(e, 3, side, far+": "+e.value(side), side+": auto")
	}
}

// makeRoom pads a box on the side where a bar, a rail or a button lies over it.
func makeRoom(p *proposals, e *Element, cover geometry.Rect) {
	edge := geometry.Bottom
	if middle := e.Box[geometry.X].Lo + e.Box.Width()/2; cover[geometry.X].Hi <= middle {
		edge = geometry.Left
	} else if cover[geometry.X].Lo >= middle {
		edge = geometry.Right
	} else if cover[geometry.Y].Lo <= geometry.Rounding {
		edge = geometry.Top
	}
	side, depth := edge.String(), cover.Height()
	if edge.Axis == geometry.X {
		depth = e.Box.Width() - e.Box.Past(cover, opposite(edge))
	}
	if margin := "margin-" + side; e.declares(margin) && e.px(margin) > 0 && edge.Axis == geometry.X {
		p.add(e, 1, margin, margin+": "+px(e.px(margin)+depth))
	}
	padding, room := "padding-"+side, max(e.px("padding-"+side), depth+8)
	if e.Is(geometry.Body) || e.declares(padding) || e.scrolls(geometry.Y) || edge.Axis == geometry.X && e.distance <= 1 {
		p.add(e, 1.8, padding, padding+": "+px(room))
		if size := e.px("font-size"); size > 0 {
			// What lies over it may grow with the text.
			p.add(e, 1.85, padding, fmt.Sprintf("%s: %gem", padding, math.Ceil(2*room/size)/2))
		}
	}
}

// Package remedy proposes changes of style that might remove a finding, the likeliest and least intrusive first. It
// knows CSS, and tries nothing.
package remedy

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Fault is a finding in one layout.
type Fault struct {
	audits.Finding
	Cell   matrix.Cell
	Layout *geometry.Layout
	// Others are the nodes of the finding's related elements.
	Others []geometry.NodeID
}

// element is the node itself, or for text, the element that holds it.
func (f Fault) element(id geometry.NodeID) geometry.NodeID {
	if id > geometry.Root && f.Layout.Nodes[id].Is(geometry.Text) {
		return f.Layout.Nodes[id].Parent
	}
	return id
}

// Subjects are the nodes that the finding is about.
func (f Fault) Subjects() []geometry.NodeID {
	nodes := []geometry.NodeID{f.Evidence.Culprit, f.Evidence.Victim, f.Evidence.Against}
	return slices.Compact(slices.DeleteFunc(nodes, func(id geometry.NodeID) bool { return id <= geometry.Root }))
}

// Watched lists the nodes of which one must move, if a change of geometry is to remove the finding.
func (f Fault) Watched() (nodes []geometry.NodeID) {
	for _, subject := range f.Subjects() {
		nodes = slices.AppendSeq(nodes, f.Layout.Lineage(subject, geometry.Root))
		// What overflows a box leaves the box itself as it is.
		inner := slices.DeleteFunc(f.descendants(subject), func(id geometry.NodeID) bool {
			return f.Layout.Nodes[id].Parent != subject && !f.Layout.Nodes[id].Is(geometry.Text)
		})
		nodes = append(nodes, f.largest(inner, maxDescendants)...)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func (f Fault) is(rules ...string) bool { return slices.Contains(rules, f.Rule) }

func (f Fault) isDecorative() bool {
	return strings.HasPrefix(f.Rule, "decorative-") || f.is("clamp-floor")
}

func (f Fault) victim() *geometry.Node { return &f.Layout.Nodes[f.Evidence.Victim] }

func (f Fault) holdsVictim(e *Element) bool { return f.Layout.Holds(e.ID, f.Evidence.Victim) }

// cover is the box that lies over the victim, or the root if none does.
func (f Fault) cover() geometry.NodeID {
	if f.is("content-covered", "text-overlap", "unreachable-control", "unreachable-submit", "control-under-chrome", "focus-obscured") {
		return max(geometry.Root, f.element(f.Evidence.Against))
	}
	return geometry.Root
}

// Cover is the element that lies over the victim, if one does.
func (f Fault) Cover() (geometry.NodeID, bool) { return f.cover(), f.cover() != geometry.Root }

// holdsCover is false for an ancestor that the victim shares.
func (f Fault) holdsCover(e *Element) bool {
	return f.cover() != geometry.Root && f.Layout.Holds(e.ID, f.cover()) && !f.holdsVictim(e)
}

// runsAlong reports whether the fault may be one of room on an axis.
func (f Fault) runsAlong(axis geometry.Axis) bool {
	evidence := f.Evidence
	switch {
	case f.isDecorative() || f.is("static-vh", "target-size") || f.cover() != geometry.Root && !f.is("content-covered", "text-overlap"):
		return false
	case f.is("lone-wrap"):
		return axis == geometry.X
	case evidence.By > 0 && evidence.Against <= geometry.Root:
		return evidence.Edge.Axis == axis
	}
	return true
}

// victimFloatsIn reports whether the victim is in a popup, or another box that is placed by coordinates, within an element.
func (f Fault) victimFloatsIn(e *Element) bool {
	if !f.holdsVictim(e) {
		return false
	}
	for id := range f.Layout.Lineage(f.Evidence.Victim, e.ID) {
		if f.Layout.Nodes[id].Is(geometry.OutOfFlow) {
			return true
		}
	}
	return false
}

// inTable reports whether a node is a table or lies in one.
func (f Fault) inTable(id geometry.NodeID) bool {
	for each := range f.Layout.Lineage(id, geometry.Root) {
		if f.Layout.Nodes[each].Is(geometry.Table) {
			return true
		}
	}
	return false
}

// IsRelievedIn is false for squeezed text that has gained just enough room to get past the rule.
func (f Fault) IsRelievedIn(after *geometry.Tree) bool {
	const leastGain = 1.5
	victim := f.victim()
	hasLines := func(id geometry.NodeID) bool { return len(f.Layout.FactOf(id, geometry.FactLines)) > 0 }
	if !f.is("content-squashed") || !slices.ContainsFunc(append(f.descendants(f.Evidence.Victim), f.Evidence.Victim), hasLines) {
		return true
	}
	return slices.ContainsFunc(after.Nodes, func(now geometry.Node) bool {
		return now.Key == victim.Key && now.Box.Width() >= leastGain*victim.Box.Width()
	})
}

func (f Fault) holdsContent(id geometry.NodeID) bool {
	return slices.ContainsFunc(f.Layout.Nodes[id:f.Layout.After(id)], func(node geometry.Node) bool {
		return node.Is(geometry.Text | geometry.Control | geometry.Image)
	})
}

func (f Fault) hasChild(e *Element, flags geometry.Flags) bool {
	for child := range f.Layout.Children(e.ID) {
		if f.Layout.Nodes[child].Is(flags) {
			return true
		}
	}
	return false
}

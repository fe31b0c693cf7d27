// Package remedy proposes changes of style that might remove a finding, the likeliest and least intrusive first. It
// knows CSS, and tries nothing.
package remedy

import (
	"cmp"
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

// Bounds on the elements that are searched.
const (
	maxAncestors     = 16
	maxSiblingLevels = 3
	maxSiblings      = 4
	maxDescendants   = 8
	maxOthers        = 3
	maxElements      = 64
)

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

// Neighbours lists the elements whose styles may have caused the finding, nearest first: its own, their ancestors, their
// siblings and what they hold. Their Style is yet to be filled in.
func (f Fault) Neighbours() []*Element {
	distances := map[geometry.NodeID]int{}
	add := func(id geometry.NodeID, distance int) {
		if id = f.element(id); id > geometry.Root {
			if known, found := distances[id]; !found || distance < known {
				distances[id] = distance
			}
		}
	}
	subjects := f.Subjects()
	for i, subject := range slices.Concat(subjects, f.Others[:min(len(f.Others), maxOthers)]) {
		level, isOther := 0, i >= len(subjects)
		if isOther {
			level = 2
		}
		for id := range f.Layout.Lineage(f.element(subject), geometry.Root) {
			if level < maxAncestors || f.Layout.Nodes[id].Is(geometry.Body) {
				add(id, level)
			}
			if parent := f.Layout.Nodes[id].Parent; level < maxSiblingLevels && !isOther {
				for _, sibling := range f.largest(slices.Collect(f.Layout.Children(parent)), maxSiblings) {
					add(sibling, level+2)
				}
			}
			level++
		}
		if !isOther {
			f.addContent(subject, add)
		}
	}
	return f.elementsOf(distances)
}

// addContent adds the largest boxes in a node, and the largest of those that have a size of their own.
func (f Fault) addContent(subject geometry.NodeID, add func(geometry.NodeID, int)) {
	inner := f.descendants(subject)
	rigid := slices.DeleteFunc(slices.Clone(inner), func(id geometry.NodeID) bool {
		return !f.Layout.Nodes[id].Is(geometry.Text | geometry.Image | geometry.Control | geometry.Table)
	})
	for _, id := range slices.Concat(f.largest(inner, maxDescendants), f.largest(rigid, maxDescendants/2)) {
		add(id, 2)
		add(f.Layout.Nodes[f.element(id)].Parent, 3)
	}
}

func (f Fault) descendants(id geometry.NodeID) (nodes []geometry.NodeID) {
	for inner := id + 1; inner < f.Layout.After(id); inner++ {
		nodes = append(nodes, inner)
	}
	return nodes
}

func (f Fault) largest(nodes []geometry.NodeID, most int) []geometry.NodeID {
	axis := f.Evidence.Edge.Axis
	slices.SortStableFunc(nodes, func(a, b geometry.NodeID) int {
		return cmp.Compare(f.Layout.Nodes[b].Box[axis].Len(), f.Layout.Nodes[a].Box[axis].Len())
	})
	return nodes[:min(len(nodes), most)]
}

func (f Fault) elementsOf(distances map[geometry.NodeID]int) (elements []*Element) {
	byNode := map[geometry.NodeID]*Element{}
	for id, distance := range distances {
		elements = append(elements, &Element{Node: f.Layout.Nodes[id], ID: id, distance: distance})
	}
	slices.SortFunc(elements, func(a, b *Element) int { return cmp.Or(a.distance-b.distance, int(a.ID-b.ID)) })
	elements = elements[:min(len(elements), maxElements)]
	for _, e := range elements {
		byNode[e.ID] = e
	}
	for _, e := range elements {
		e.parent = cmp.Or(byNode[e.Parent], &Element{})
	}
	return elements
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

func (f Fault) hasChild(e *Element, flags geometry.Flags) bool {
	for child := range f.Layout.Children(e.ID) {
		if f.Layout.Nodes[child].Is(flags) {
			return true
		}
	}
	return false
}

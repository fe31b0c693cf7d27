package remedy

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// Bounds on the elements that are searched.
const (
	maxAncestors     = 16
	maxSiblingLevels = 3
	maxSiblings      = 4
	maxDescendants   = 8
	maxOthers        = 3
	maxElements      = 64
)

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

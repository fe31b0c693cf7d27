// Package decorative finds the shapes that a page marks with data-kds-decorative, their containers and limits, and
// the collisions between them.
package decorative

import (
	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// Precision is how far a browser's own arithmetic can leave a length from its exact value: it lays out in 64ths of a
// pixel, and a figure here is made of up to three such lengths.
const Precision = 3.0 / 64

// Shape is a decorative that takes part in the layout.
type Shape struct {
	Node geometry.NodeID
	// Container is geometry.Root when it is the page.
	Container geometry.NodeID
	// AtRest is set when it can be seen with no animation under way.
	AtRest     bool
	Animations []int
}

// Shapes lists those of a cell, in the order of the tree.
func Shapes(v *visibility.View, animations *animation.Sampler) (shapes []Shape) {
	for i := range v.Nodes {
		id := geometry.NodeID(i)
		if !v.Nodes[i].Is(geometry.Decorative) || v.Window(id).Shut {
			continue
		}
		shape := Shape{Node: id, AtRest: !v.Is(id, geometry.Hidden) && !v.Box(id).Empty(), Animations: animations.On(id)}
		for ancestor := range v.Lineage(v.Nodes[id].Parent, geometry.Root) {
			if v.Is(ancestor, geometry.Positioned) {
				shape.Container = ancestor
				break
			}
		}
		if shape.AtRest || len(shape.Animations) > 0 {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// ContainerBox is a container's rectangle at rest.
func ContainerBox(v *visibility.View, container geometry.NodeID) geometry.Rect {
	if container != geometry.Root {
		return v.Box(container)
	}
	return geometry.Rect{v.Page[geometry.X], v.Extent()[geometry.Y]}
}

// ByContainer groups the shapes that show at rest.
func ByContainer(shapes []Shape) (groups [][]geometry.NodeID) {
	positions := map[geometry.NodeID]int{}
	for _, shape := range shapes {
		if !shape.AtRest {
			continue
		}
		at, known := positions[shape.Container]
		if !known {
			at, positions[shape.Container] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], shape.Node)
	}
	return groups
}

package picture

import (
	"image/color"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// stroke is one box of a wireframe.
type stroke struct {
	box        geometry.Rect
	fill, line color.Color
}

// buildWireframe scrolls the tree by arithmetic, as a renderer would for the shot, and lists what then shows.
func buildWireframe(tree *geometry.Tree, shot contract.Shot) (contract.Photo, []stroke) {
	scrolled := scrollTo(tree, shot.Nodes[victim], shot.At)
	// Each node is moved by its containers' scrolling, and clipped to their visible areas.
	shifts, openings := make([]geometry.Point, len(tree.Nodes)), make([]geometry.Rect, len(tree.Nodes))
	strokes := []stroke{{box: tree.Page, fill: color.White}}
	for i, node := range tree.Nodes {
		openings[i] = tree.Page
		if holder := node.Container; holder != geometry.Screen {
			shifts[i], openings[i] = shifts[holder], openings[holder]
			clip, _ := tree.ClipOf(holder)
			for _, axis := range geometry.Axes {
				shifts[i][axis] -= scrolled[holder][axis]
				if clip.Overflow[axis] != geometry.Spills {
					openings[i][axis] = openings[i][axis].Intersect(tree.Opening(holder).Shift(shifts[holder])[axis])
				}
			}
		}
		if shown := node.Box.Shift(shifts[i]).Intersect(openings[i]); !shown.Empty() && !node.Is(geometry.Hidden) {
			strokes = append(strokes, strokeFor(node, shown))
		}
	}
	photo := contract.Photo{Area: tree.Page, Screen: tree.Page}
	for _, id := range shot.Nodes {
		photo.Nodes = append(photo.Nodes, contract.Placed{Node: id, Box: tree.Nodes[id].Box.Shift(shifts[id])})
	}
	return photo, strokes
}

// scrollTo says how far each scroller goes to bring a node towards a point.
func scrollTo(tree *geometry.Tree, id geometry.NodeID, at geometry.Point) map[geometry.NodeID]geometry.Point {
	scrolled, box := map[geometry.NodeID]geometry.Point{}, tree.Nodes[id].Box
	for holder := tree.Nodes[id].Container; holder != geometry.Screen; holder = tree.Nodes[holder].Container {
		clip, _ := tree.ClipOf(holder)
		var by geometry.Point
		for _, axis := range geometry.Axes {
			wanted := at[axis]
			if opening := tree.Opening(holder)[axis]; holder != geometry.Root {
				wanted = max(opening.Lo, min(wanted, opening.Hi-box[axis].Len()))
			}
			by[axis] = max(-clip.Room(geometry.Edge{Axis: axis, End: geometry.Low}), min(box[axis].Lo-wanted, clip.Room(geometry.Edge{Axis: axis, End: geometry.High})))
			box[axis] = box[axis].Shift(-by[axis])
		}
		scrolled[holder] = by
	}
	return scrolled
}

func strokeFor(node geometry.Node, shown geometry.Rect) stroke {
	switch {
	case node.Is(geometry.Text):
		return stroke{box: shown.Inset(geometry.NewInsets(2, 0, 2, 0)), fill: color.NRGBA{71, 85, 105, 70}}
	case node.Is(geometry.Control):
		return stroke{shown, color.NRGBA{219, 234, 254, 255}, color.NRGBA{59, 130, 246, 255}}
	case node.Is(geometry.Image | geometry.Decorative):
		return stroke{shown, color.NRGBA{20, 184, 166, 60}, color.NRGBA{13, 148, 136, 255}}
	case node.Is(geometry.Painted):
		return stroke{shown, color.NRGBA{241, 245, 249, 255}, color.NRGBA{148, 163, 184, 255}}
	}
	return stroke{box: shown, line: color.NRGBA{148, 163, 184, 90}}
}

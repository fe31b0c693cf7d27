// Package target finds the controls that are too small for a pointer, and too close to another.
package target

import (
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Sizes in px.
const (
	// MinSize is the least width and height of a target, and the diameter of the circle that a smaller one needs.
	MinSize = 24.0
	// tolerance allows for the fractions of a pixel in which browsers lay out.
	tolerance = 0.05
	// labelGap is the widest gap across which a field and its label are one target.
	labelGap = 12.0
)

// Target is a control that takes clicks.
type Target struct {
	contract.PointerTarget
	Node geometry.NodeID
	// Spots are the boxes around its groups of adjacent areas, the largest first.
	Spots []geometry.Rect
	// owners are the nodes whose clicks go to it.
	owners []geometry.NodeID
	// surface is what its neighbours have to keep clear of.
	surface []geometry.Rect
	// plane is equal for targets that keep their distance as the page scrolls.
	plane geometry.NodeID
}

// IsSmall reports whether no spot has the least size.
func (t *Target) IsSmall() bool { return !slices.ContainsFunc(t.Spots, IsLarge) }

// IsLarge reports whether a box has the least size.
func IsLarge(box geometry.Rect) bool { return min(box.Width(), box.Height()) >= MinSize-tolerance }

// All lists the targets that are in reach, by the tree alone. A hit test may yet find one covered.
func All(v *visibility.View, prober *probe.Prober) (targets []*Target, answered bool) {
	var nodes []geometry.NodeID
	for id := range geometry.NodeID(len(v.Nodes)) {
		if v.Is(id, geometry.Control) && !v.Is(id, geometry.Inert) {
			nodes = append(nodes, id)
		}
	}
	if len(nodes) == 0 {
		return nil, true
	}
	described, answered := probe.Ask(prober, contract.Targets, nodes)
	if !answered || len(described) != len(nodes) {
		return nil, false
	}
	// around holds the targets that the next one may lie in.
	var around []*Target
	for i, id := range nodes {
		t := &Target{PointerTarget: described[i], Node: id, owners: append([]geometry.NodeID{id}, described[i].Labels...), plane: planeOf(v, id)}
		if t.keepUsableAreas(v); t.Disabled || len(t.Areas) == 0 {
			continue
		}
		around = slices.DeleteFunc(around, func(outer *Target) bool { return !v.Holds(outer.Node, id) })
		if last := len(around) - 1; last >= 0 && isPartOf(v, t, around[last]) {
			outer := around[last]
			outer.Areas, outer.surface, outer.owners = append(outer.Areas, t.Areas...), append(outer.surface, t.surface...), append(outer.owners, t.owners...)
			continue
		}
		targets, around = append(targets, t), append(around, t)
	}
	for _, t := range targets {
		t.Spots = spotsOf(t.Areas)
	}
	return targets, true
}

// keepUsableAreas drops what is hidden or out of reach. A field that is transparent over its own drawing still takes clicks.
func (t *Target) keepUsableAreas(v *visibility.View) {
	id := t.Node
	isUsable := v.Is(id, geometry.TakesInput) && !v.Window(id).Shut && (!v.Is(id, geometry.Hidden) || t.Field && !v.Is(v.Nodes[id].Parent, geometry.Hidden))
	var kept []geometry.Rect
	for i, area := range t.Areas {
		reach, usable := v.Window(id).Reach, isUsable
		if at := slices.IndexFunc(t.Labels, func(label geometry.NodeID) bool { return !v.Box(label).Intersect(area).Empty() }); i > 0 && at >= 0 {
			reach, usable = v.Window(t.Labels[at]).Reach, !v.Window(t.Labels[at]).Shut
		}
		if seen := area.Intersect(reach); !usable || min(seen.Width(), seen.Height()) <= visibility.Tiny {
			continue
		}
		// A slide that peeks in is judged at its full size.
		kept = append(kept, area)
		pieces := []geometry.Rect{area}
		if i == 0 && len(t.Lines) > 0 {
			pieces = t.Lines
		}
		for _, piece := range pieces {
			t.surface = append(t.surface, piece.Intersect(reach))
		}
	}
	t.Areas, t.surface = kept, slices.DeleteFunc(t.surface, geometry.Rect.Empty)
}

// isPartOf reports whether a control within another does the same thing, as a button in a link or a checkbox in an option does.
func isPartOf(v *visibility.View, inner, outer *Target) bool {
	const content = geometry.Text | geometry.Image | geometry.Control
	// A card that is one link often ends in a button such as "Shop now", which only looks the part.
	isCaption := outer.Link && !inner.Field && v.HoldsAny(inner.Node, geometry.Text) && v.CountIn(outer.Node, geometry.Control) == 1
	return isCaption || inner.Untabbable || v.Is(inner.Node, geometry.Ornament) || v.CountIn(outer.Node, content) <= 1+v.CountIn(inner.Node, content)
}

// planeOf is the nearest box that moves a node against others: a sticky one, or a scroller that has room.
func planeOf(v *visibility.View, id geometry.NodeID) geometry.NodeID {
	for each := id; each != geometry.Screen; each = v.Nodes[each].Container {
		clip, _ := v.ClipOf(each)
		scrolls := each != id && slices.ContainsFunc(geometry.Edges[:], func(edge geometry.Edge) bool { return clip.Room(edge) > geometry.Rounding })
		if scrolls || v.Floats(each) && !v.Is(each, geometry.OutOfFlow) {
			return each
		}
	}
	return geometry.Screen
}

func spotsOf(areas []geometry.Rect) (spots []geometry.Rect) {
	for _, area := range areas {
		spots = slices.DeleteFunc(spots, func(spot geometry.Rect) bool {
			adjacent := !grown(spot, labelGap).Intersect(area).Empty()
			if adjacent {
				area = area.Union(spot)
			}
			return adjacent
		})
		spots = append(spots, area)
	}
	slices.SortStableFunc(spots, func(a, b geometry.Rect) int { return int(math.Round(b.Area() - a.Area())) })
	return spots
}

// owns reports whether a click on a node goes to the target, and to no control within it.
func (t *Target) owns(v *visibility.View, hit geometry.NodeID) bool {
	if hit == geometry.Screen {
		return false
	}
	for id := range v.Lineage(hit, geometry.Root) {
		if slices.Contains(t.owners, id) {
			return true
		} else if v.Is(id, geometry.Control) {
			break
		}
	}
	return false
}

func grown(box geometry.Rect, by float64) geometry.Rect {
	return box.Inset(geometry.NewInsets(-by, -by, -by, -by))
}

func centreOf(box geometry.Rect) geometry.Point {
	return geometry.Point{(box[geometry.X].Lo + box[geometry.X].Hi) / 2, (box[geometry.Y].Lo + box[geometry.Y].Hi) / 2}
}

func nearestIn(box geometry.Rect, to geometry.Point) geometry.Point {
	for axis, span := range box {
		to[axis] = min(max(to[axis], span.Lo), span.Hi)
	}
	return to
}

func distance(a, b geometry.Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

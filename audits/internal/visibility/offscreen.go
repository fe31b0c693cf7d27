package visibility

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

// OffsetTowards is how far a box was moved towards an edge. Centring it by half its size does not count.
func (v *View) OffsetTowards(id geometry.NodeID, edge geometry.Edge) float64 {
	shift := v.ShiftOf(id)[edge.Axis]
	if math.Abs(math.Abs(shift)-v.Box(id)[edge.Axis].Len()/2) <= geometry.Rounding {
		return 0
	}
	if edge.End == geometry.Low {
		return -shift
	}
	return shift
}

// offscreenIntent looks for a box, around the node, that was moved out of sight on purpose.
func (v *View) offscreenIntent(c Clipping) (intent Intent) {
	whollyHidden, atFarEdge := c.HidesAll(v.Box(c.Node)), c.Edge == v.FarEdge(c.Clipper, c.Edge.Axis)
	for id := range v.Lineage(c.Node, c.Clipper) {
		box := v.Box(id)
		past, size, offset := box.Past(c.Window.Reach, c.Edge), box[c.Edge.Axis].Len(), v.OffsetTowards(id, c.Edge)
		gap := past - size
		switch {
		case past <= geometry.Rounding && !box.Empty():
		case !whollyHidden || !c.HidesAll(box):
			if size >= MinPanelSize && offset >= past-geometry.Rounding && past > min(size/2, 2*MinPanelSize) {
				if whollyHidden {
					return Intent{IgnoreReason: Offscreen}
				}
				intent.WarningReason = "it may belong to a panel that is meant to show only in part"
			}
		case offset > max(gap, geometry.Rounding), gap >= FarAway && !atFarEdge:
			return Intent{IgnoreReason: Offscreen}
		case !v.Is(id, geometry.OutOfFlow):
		case !atFarEdge || gap <= Tiny || gap >= FarAway:
			if !v.liesInClippedContainer(id, c) {
				return Intent{IgnoreReason: Offscreen}
			}
		case !v.Is(id, geometry.Control) && !v.liesInClippedContainer(id, c):
			intent.WarningReason = "it may be off screen on purpose"
		}
	}
	return intent
}

// liesInClippedContainer reports whether a positioned box is out of sight only because its container is.
func (v *View) liesInClippedContainer(id geometry.NodeID, c Clipping) bool {
	container := v.Nodes[id].Container
	return container > geometry.Root && container != c.Clipper && v.Box(id).Within(v.Box(container), geometry.Rounding)
}

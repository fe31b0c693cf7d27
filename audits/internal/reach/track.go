package reach

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// trackOf is the part of the screen over which scrolling can carry a rectangle.
func (b bars) trackOf(rect geometry.Rect, window *geometry.Window) geometry.Rect {
	bounds := b.Unobscured()
	for _, axis := range geometry.Axes {
		rect[axis].Lo -= window.Travel[axis][geometry.High]
		rect[axis].Hi += window.Travel[axis][geometry.Low]
		// A scroller that stays where it is shows its content only through its own opening.
		if scroller := window.Scroller; scroller > geometry.Root && b.Window(scroller).Travel[axis] == [2]float64{} {
			bounds[axis] = bounds[axis].Intersect(b.Opening(scroller)[axis])
		}
	}
	return rect.Intersect(bounds)
}

// hasClearPlace looks along each axis of the track for a gap between the bars. A control that is larger than the
// room between them only needs to be carried past it from end to end.
func (b bars) hasClearPlace(rect, track geometry.Rect, inTheWay []geometry.NodeID) bool {
	for _, axis := range geometry.Axes {
		widest := b.widestGap(track, axis, inTheWay)
		if widest >= rect[axis].Len()-geometry.Rounding || axis == geometry.Y && rect.Height() > b.Page.Height()/2 && widest >= b.Page.Height()/4 {
			return true
		}
	}
	return false
}

func (b bars) widestGap(track geometry.Rect, axis geometry.Axis, inTheWay []geometry.NodeID) (widest float64) {
	slices.SortFunc(inTheWay, func(p, q geometry.NodeID) int { return cmp.Compare(b.Box(p)[axis].Lo, b.Box(q)[axis].Lo) })
	from := track[axis].Lo
	for _, bar := range inTheWay {
		widest = max(widest, b.Box(bar)[axis].Lo-from)
		from = max(from, b.Box(bar)[axis].Hi)
	}
	return max(widest, track[axis].Hi-from)
}

// freeShare is the largest part of a control that some scroll position leaves clear. Padding counts, as it takes presses.
func (b bars) freeShare(box geometry.Rect, window *geometry.Window, inTheWay []geometry.NodeID) float64 {
	track := b.trackOf(box, window)
	return max(b.widestGap(track, geometry.X, inTheWay)/box.Width(), b.widestGap(track, geometry.Y, inTheWay)/box.Height())
}

// placesOn spreads places for a box's corner over each axis on which the track is longer than the box.
func placesOn(track, box geometry.Rect) (places []geometry.Point) {
	along := func(axis geometry.Axis, shares ...float64) []float64 {
		slack := track[axis].Len() - box[axis].Len()
		if slack <= geometry.Rounding {
			return []float64{track[axis].Lo}
		}
		for i := range shares {
			shares[i] = track[axis].Lo + shares[i]*slack
		}
		return shares
	}
	for _, x := range along(geometry.X, 1, 0, 0.5) {
		for _, y := range along(geometry.Y, 0.5, 0, 1, 0.25, 0.75) {
			places = append(places, geometry.Point{x, y})
		}
	}
	return places
}

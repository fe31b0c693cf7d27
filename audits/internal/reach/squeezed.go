package reach

import (
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// findSqueezed finds the controls of a drawer or menu that is open, and has been left no room to show them.
func findSqueezed(v *visibility.View) (all []Unreachable) {
	last := geometry.Screen
	for _, mark := range v.Marks {
		panel := mark.Node
		if mark.Kind != geometry.MarkOpen && mark.Kind != geometry.MarkCaptured || last != geometry.Screen && v.Holds(last, panel) || !isInPlace(v, panel) {
			continue
		}
		for id := panel + 1; id < v.After(panel); id++ {
			box := v.Box(id)
			if v.Is(id, geometry.Control) && !v.Is(id, geometry.Hidden|geometry.Inert) && min(box.Width(), box.Height()) > visibility.Tiny && isSqueezedOut(v, id, panel) {
				hidden := visibility.Clipping{Node: id, Edge: geometry.Bottom, By: box.Height(), Clipper: panel, Window: v.Window(panel), Layout: v.Layout}
				all, last = append(all, Unreachable{Clipping: hidden, Kind: Squeezed, Cause: panel}), panel
			}
		}
	}
	return all
}

// isInPlace reports whether a panel has been neither hidden nor moved away, whatever its height.
func isInPlace(v *visibility.View, panel geometry.NodeID) bool {
	box, reach := v.Box(panel), v.Window(panel).Reach
	return !v.Is(panel, geometry.Hidden|geometry.Inert|geometry.Moving|geometry.Masked) && !v.Window(panel).Shut && v.ShiftOf(panel)[geometry.Y] >= 0 &&
		box.Width() > visibility.Tiny && box[geometry.X].Intersect(v.Page[geometry.X]).Len() >= min(box.Width(), v.Page.Width())*0.9 &&
		box.Past(reach, geometry.Top) <= geometry.Rounding && box[geometry.Y].Lo <= reach[geometry.Y].Hi
}

// isSqueezedOut leaves alone a closed section of the panel, which clips and does not scroll.
func isSqueezedOut(v *visibility.View, id, panel geometry.NodeID) bool {
	_, captured := v.MarkOf(panel, geometry.MarkCaptured)
	for clipper := v.Window(id).Clipper[geometry.Y]; clipper >= panel; clipper = v.Window(clipper).Clipper[geometry.Y] {
		clip, _ := v.ClipOf(clipper)
		opening := v.Opening(clipper)
		isTooShort := captured && v.Box(panel).Height() < v.Page.Height()/3 && v.ContentBox(id).Past(opening, geometry.Bottom) > geometry.Rounding
		switch {
		case clipper != panel && clip.Overflow[geometry.Y] != geometry.Scrolls:
			if opening.Height() <= visibility.Tiny {
				return false
			}
		case opening.Height() <= visibility.Tiny || isTooShort:
			return true
		}
	}
	return false
}

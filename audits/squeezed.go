package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
)

// findSqueezed finds the controls of a drawer or menu that is open, and has been left no room to show them.
func (s *scene) findSqueezed() (traps []trap) {
	last := screen
	for _, mark := range s.Marks {
		panel := mark.Node
		if mark.Kind != geometry.MarkOpen && mark.Kind != geometry.MarkCaptured || last != screen && s.Holds(last, panel) || !s.isInPlace(panel) {
			continue
		}
		_, captured := s.MarkOf(panel, geometry.MarkCaptured)
		for id := panel + 1; id < s.After(panel); id++ {
			if s.is(id, geometry.Control) && !s.is(id, geometry.Hidden|geometry.Inert) && min(s.box(id).Width(), s.box(id).Height()) > speck && s.isSqueezedOut(id, panel, captured) {
				c := cut{node: id, edge: geometry.Bottom, by: s.box(id).Height(), cutter: panel, window: s.Window(panel), layout: s.Layout}
				traps, last = append(traps, trap{cut: c, kind: squeezed, cause: panel}), panel
			}
		}
	}
	return traps
}

// isInPlace reports whether a panel has been neither hidden nor moved away, whatever its height.
func (s *scene) isInPlace(panel nodeID) bool {
	box, reach := s.box(panel), s.Window(panel).Reach
	return !s.is(panel, geometry.Hidden|geometry.Inert|geometry.Moving|geometry.Masked) && !s.Window(panel).Shut && s.ShiftOf(panel)[geometry.Y] >= 0 &&
		box.Width() > speck && box[geometry.X].Intersect(s.Page[geometry.X]).Len() >= min(box.Width(), s.Page.Width())*0.9 &&
		box.Past(reach, geometry.Top) <= rounding && box[geometry.Y].Lo <= reach[geometry.Y].Hi
}

// isSqueezedOut leaves alone a closed section of the panel, which crops and does not scroll.
func (s *scene) isSqueezedOut(id, panel nodeID, captured bool) bool {
	for clipper := s.Window(id).Clipper[geometry.Y]; clipper >= panel; clipper = s.Window(clipper).Clipper[geometry.Y] {
		clip, _ := s.ClipOf(clipper)
		opening := s.Opening(clipper)
		isSlit := captured && s.box(panel).Height() < s.Page.Height()/3 && s.substance(id).Past(opening, geometry.Bottom) > rounding
		switch {
		case clipper != panel && clip.Overflow[geometry.Y] != geometry.Scrolls:
			if opening.Height() <= speck {
				return false
			}
		case opening.Height() <= speck || isSlit:
			return true
		}
	}
	return false
}

func (s *scene) squeezedFault(group []trap) fault {
	panel := group[0].cause
	f := fault{
		node: panel, related: nodesOf(group), cause: s.causeOf(group[0]), doubt: group[0].doubt, amount: furthest(group), unit: "px",
		message:  fmt.Sprintf("this panel is open, but is only %s high, so its controls do not show", px(s.box(panel).Height())),
		hint:     "give the open panel room for its content",
		suspects: []suspect{suspecting(panel, "max-height", "height")},
	}
	if property, captured := s.MarkOf(panel, geometry.MarkCaptured); captured {
		holder := max(s.Nodes[panel].Container, root)
		f.related, f.suspects = append([]nodeID{holder}, f.related...), []suspect{suspecting(holder, property)}
		f.message += fmt.Sprintf(": it is fixed, and the %s of %s makes that box its viewport", property, s.describe(holder)[0].Selector)
		f.hint = fmt.Sprintf("move the panel out of that box, or move the %s to a pseudo-element", property)
	}
	return f
}

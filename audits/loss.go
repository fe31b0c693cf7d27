package audits

import (
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// borderWidth is the most that a control can lose of its outline with nobody the worse.
const borderWidth = 4.0

// loses reports whether a cut takes glyphs, a picture or the usable part of a control. It doubts one that takes only
// the padding of a control that is painted.
func (s *scene) loses(c cut) (lost bool, doubt string) {
	id, reach := c.node, c.window.Reach
	if !s.is(id, geometry.Control) {
		return true, ""
	}
	substance := s.substance(id)
	by := substance.Past(reach, c.edge)
	glyphs, hasGlyphs := s.glyphsOf(id)
	switch {
	case by <= rounding:
		return s.box(id).Past(reach, c.edge) > borderWidth, "only its padding is cut"
	case c.edge.Axis == geometry.X && s.measurement.Overlay.At(c.edge) > 0 && substance.Width() > reach.Width() && s.box(id).Past(s.Page, c.edge) <= rounding:
		// Side insets take the ends of a row that spans the screen, and a finger has all the rest.
		return !hasGlyphs || glyphs.Past(reach, c.edge) > rounding, "it spans the screen, so most of it can still be pressed"
	case !hasGlyphs || glyphs.Past(reach, c.edge) > rounding || by > substance[c.edge.Axis].Len()/2 && c.edge.Axis == geometry.Y:
		return true, ""
	}
	// What chrome takes is judged by the control's whole box, where a finger may land.
	return by > borderWidth && (s.is(id, geometry.Painted) || s.cell.Chrome.Kind != matrix.NoChrome && s.rule.Category == matrix.Overlap), ""
}

// coversSomething reports whether a part of a control is more than an empty sliver of its box.
func (s *scene) coversSomething(control nodeID, part geometry.Rect) bool {
	if glyphs, found := s.glyphsOf(control); found && min(part.Width(), part.Height()) <= borderWidth {
		part = part.Intersect(glyphs)
	}
	return min(part.Width(), part.Height()) > rounding
}

// glyphsOf bounds the words and icons of a control. An empty element in it is taken for an icon.
func (s *scene) glyphsOf(control nodeID) (glyphs geometry.Rect, found bool) {
	for id := control + 1; id < s.After(control); id++ {
		if s.After(id) > id+1 && !s.is(id, geometry.Image) || !s.isDrawn(id) {
			continue
		}
		if rect := s.substance(id); found {
			glyphs = glyphs.Union(rect)
		} else {
			glyphs, found = rect, true
		}
	}
	return glyphs, found
}

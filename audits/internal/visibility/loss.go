package visibility

import (
	"github.com/koder-dev/koder-audit/geometry"
)

// borderWidth is the most that a control can lose of its outline without harm.
const borderWidth = 4.0

// Loses reports whether a clipping takes text, a picture or the usable part of a control. It gives a reason to only
// warn if little is lost.
func (v *View) Loses(c Clipping) (lost bool, warningReason string) {
	return v.loses(c, v.Is(c.Node, geometry.Painted))
}

// LosesTouchArea is Loses, except that under chrome all of a control's box counts, since a finger may land anywhere on it.
func (v *View) LosesTouchArea(c Clipping) (lost bool, warningReason string) {
	return v.loses(c, v.Is(c.Node, geometry.Painted) || v.HasChrome())
}

func (v *View) loses(c Clipping, wholeBoxCounts bool) (lost bool, warningReason string) {
	id, reach := c.Node, c.Window.Reach
	if !v.Is(id, geometry.Control) {
		return true, ""
	}
	content := v.ContentBox(id)
	by := content.Past(reach, c.Edge)
	glyphs, hasGlyphs := v.glyphsOf(id)
	switch {
	case by <= geometry.Rounding || by <= Tiny && v.Is(id, geometry.TextField) && !v.HasChrome():
		return v.Box(id).Past(reach, c.Edge) > borderWidth, "only its padding is cut off"
	case c.Edge.Axis == geometry.X && v.Measurement.Overlay.At(c.Edge) > 0 && content.Width() > reach.Width() && v.Box(id).Past(v.Page, c.Edge) <= geometry.Rounding:
		// Side insets hide only the ends of a control that spans the screen.
		return !hasGlyphs || glyphs.Past(reach, c.Edge) > geometry.Rounding, "it spans the screen, so most of it can still be pressed"
	case !hasGlyphs || glyphs.Past(reach, c.Edge) > geometry.Rounding || by > content[c.Edge.Axis].Len()/2 && c.Edge.Axis == geometry.Y:
		return true, ""
	}
	return by > borderWidth && wholeBoxCounts, ""
}

// IsUsefulPart reports whether a part of a control is more than an empty sliver of its box.
func (v *View) IsUsefulPart(control geometry.NodeID, part geometry.Rect) bool {
	if glyphs, found := v.glyphsOf(control); found && min(part.Width(), part.Height()) <= borderWidth {
		part = part.Intersect(glyphs)
	}
	return min(part.Width(), part.Height()) > geometry.Rounding
}

// glyphsOf bounds the words and icons of a control. An empty element in it is taken for an icon.
func (v *View) glyphsOf(control geometry.NodeID) (glyphs geometry.Rect, found bool) {
	for id := control + 1; id < v.After(control); id++ {
		if v.After(id) > id+1 && !v.Is(id, geometry.Image) || !v.IsDrawn(id) {
			continue
		}
		if rect := v.ContentBox(id); found {
			glyphs = glyphs.Union(rect)
		} else {
			glyphs, found = rect, true
		}
	}
	return glyphs, found
}

package picture

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// drawFinding outlines the elements, and marks the overshoot with its figure.
func (s *Capture) drawFinding(c *canvas) {
	evidence, over := s.finding.Evidence, s.overshoot()
	pull, arrow := c.pullIn(over)
	place := func(node int) image.Rectangle {
		box := s.photo.Nodes[node].Box
		if box.Intersect(c.area).Empty() && !box.Intersect(over).Empty() {
			box = box.Shift(pull)
		}
		return c.pixels(box)
	}
	if evidence.Against > geometry.Root {
		c.outline(place(against), 1, culpritColour)
	}
	c.outline(place(victim), 1, culpritColour)
	shown := c.pixels(over.Shift(pull))
	if rule, _ := audits.Lookup(s.finding.Rule); !over.Empty() && rule.Category == matrix.Content {
		// Stripes would hide the glyphs that show the fault.
		c.tint(shown, overshootColour)
		c.outline(shown, 1, overshootColour)
	} else if !over.Empty() {
		c.hatch(shown, overshootColour)
	}
	c.outline(place(culprit), 4, color.White)
	c.outline(place(culprit), 3, culpritColour)
	if over.Empty() {
		if evidence.Label == "" {
			return
		}
		shown = place(culprit)
	}
	c.label(s.figure()+arrow, c.labelPoint(shown, place(victim), place(culprit)), overshootColour)
}

func (s *Capture) figure() string {
	figure := fmt.Sprintf("%g %s %s", math.Round(s.finding.Amount*10)/10, s.finding.Unit, s.finding.Evidence.Label)
	return strings.TrimSpace(strings.Replace(figure, " %", "%", 1))
}

// pullIn says how to move an area that lies off the canvas to its edge, and gives the arrow that points onwards.
func (c *canvas) pullIn(area geometry.Rect) (pull geometry.Point, arrow string) {
	inner := grow(c.area, -margin/c.scale)
	for _, edge := range geometry.Edges {
		if !area.Empty() && area[edge.Axis].Intersect(inner[edge.Axis]).Len() <= 0 && area.Past(inner, edge) > 0 {
			// Of a long area, only the start is drawn.
			const maxShown = 80
			pull[edge.Axis] = float64(1-2*edge.End) * (area.Past(inner, edge) - max(0, area[edge.Axis].Len()-maxShown/c.scale))
			arrow += " " + [2][2]string{{"←", "→"}, {"↑", "↓"}}[edge.Axis][edge.End]
		}
	}
	return pull, arrow
}

// labelPoint is above or below the overshoot, which may be too thin to contain the label. It is clear of the small
// boxes that touch the overshoot, since their content shows the fault.
func (c *canvas) labelPoint(overshoot image.Rectangle, boxes ...image.Rectangle) image.Point {
	const clearance, small = textSize + 5, 100
	taken := overshoot
	for _, box := range boxes {
		if box.Dy() <= small && box.Inset(-1).Overlaps(overshoot) {
			taken = taken.Union(box)
		}
	}
	at := image.Pt((max(overshoot.Min.X, 0)+min(overshoot.Max.X, c.Rect.Max.X))/2, taken.Min.Y-clearance)
	if at.Y < margin {
		at.Y = min(taken.Max.Y, c.Rect.Max.Y/2) + clearance
	}
	return at
}

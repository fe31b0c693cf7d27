package picture

import (
	"context"
	"image/color"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

var repairedColour = color.NRGBA{22, 163, 74, 255}

// After is Take for a page on which a fix has been made. The finding's evidence must name nodes of this measurement.
func After(ctx context.Context, camera contract.Photographer, cell matrix.Cell, measurement *contract.Measurement, finding audits.Finding) (*Capture, error) {
	s, err := Take(ctx, camera, cell, measurement, finding)
	s.repaired = true
	return s, err
}

func (s *Capture) drawRepaired(c *canvas) {
	box := c.pixels(s.photo.Nodes[victim].Box)
	c.outline(box, 4, color.White)
	c.outline(box, 3, repairedColour)
}

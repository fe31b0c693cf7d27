package verify

import (
	"context"
	"math"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func init() {
	for _, name := range matrix.VariantNames() {
		claims[contract.VariantCapability(name)] = variantClaim(name)
	}
}

// variantClaim finds out a renderer that declares a variant, and measures the plain surface in its place.
func variantClaim(name matrix.VariantName) claim {
	return func(ctx context.Context, s *subject, plain *contract.Measurement) error {
		cell := s.firstCell()
		viewport, isZoom := name.Viewport()
		if isZoom {
			cell = matrix.NewCell(viewport)
		}
		m, err := s.session.Measure(ctx, cell.With(matrix.Variant{Name: name}))
		switch {
		case err != nil:
			return err
		case isZoom:
			width := m.Tree.Page.Width()
			return expect(math.Abs(width-float64(viewport.Width)) <= geometry.Rounding, "the page is %g wide, not %d", width, viewport.Width)
		}
		return expect(sameLayout(plain.Tree, m.Tree) != nil, "the variant changed nothing")
	}
}

package htmlreport

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

// noVariant is the value of the variant filter for the page as it is.
const noVariant = "none"

// variantsOf includes those that were only skipped, so that the grid shows them as not checked.
func variantsOf(r *report.Report) (names []string) {
	judged := display.Variants(r)
	for _, name := range matrix.VariantNames() {
		skips := func(skip report.Skip) bool {
			return slices.ContainsFunc(skip.Cells, func(cell report.Cell) bool { return cell.Name == name })
		}
		if slices.Contains(judged, string(name)) || slices.ContainsFunc(r.Skipped, skips) {
			names = append(names, string(name))
		}
	}
	return names
}

// isZoom reports whether a viewport was there only for a zoom, whose column then stands for it.
func isZoom(target report.Target, viewport string) bool {
	return target.Has(viewport, matrix.Zoom200) || target.Has(viewport, matrix.Zoom400)
}

func variantColumn(name string) gridColumn {
	first, second, _ := strings.Cut(name, "-")
	return gridColumn{ID: name, Name: first, Size: second, Shape: "variant"}
}

// linkColumns has each cell lead to the entries that it counts, and to no others.
func (g *grid) linkColumns() {
	for i := range g.Columns {
		column := &g.Columns[i]
		if slices.Contains(g.variants, column.ID) {
			column.Variant = column.ID
		} else if column.Viewport = column.ID; len(g.variants) > 0 {
			column.Variant = noVariant
		}
	}
}

package browser

import (
	"math"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// Screen is the part of a cell that a page can observe. Cells with equal screens have equal layouts.
type Screen struct {
	Viewport      matrix.Viewport
	Width, Height int
	// TallHeight is the height of 100vh.
	TallHeight int
	TextScale  float64
	SafeArea   geometry.Insets
	// Keyboard is the height of a keyboard that overlays the page, as the VirtualKeyboard API reports it.
	Keyboard float64
	Variant  matrix.VariantName
}

// screenSetup says how a cell is emulated.
type screenSetup struct {
	// opening is the screen at which the page loads. A keyboard comes up only afterwards.
	opening, shown Screen
	overlay        geometry.Insets
	pannable       bool
}

func setupFor(cell matrix.Cell, fit contract.Fit) screenSetup {
	viewport, insets := cell.Viewport, cell.Chrome.Insets
	whole := Screen{Viewport: viewport, Width: viewport.Width, Height: viewport.Height, TallHeight: viewport.Height, TextScale: cell.TextScale, Variant: cell.VariantName}
	shrunk := whole
	shrunk.Width -= int(insets.At(geometry.Left) + insets.At(geometry.Right))
	shrunk.Height -= int(insets.At(geometry.Top) + insets.At(geometry.Bottom))
	if cell.Chrome.Kind != matrix.URLBar {
		shrunk.TallHeight = shrunk.Height
	}
	overlaid := whole
	switch widget := inpage.InteractiveWidget(fit.Meta); {
	case cell.Chrome.Kind == matrix.SystemInsets && fit.Cover:
		overlaid.SafeArea = insets
		return screenSetup{opening: overlaid, shown: overlaid, overlay: insets}
	case cell.Chrome.Kind != matrix.Keyboard:
		return screenSetup{opening: shrunk, shown: shrunk}
	case widget == "resizes-content":
		return screenSetup{opening: whole, shown: shrunk}
	case widget == "overlays-content":
		overlaid.Keyboard = insets.At(geometry.Bottom)
		return screenSetup{opening: whole, shown: overlaid, overlay: insets}
	}
	return screenSetup{opening: whole, shown: whole, overlay: insets, pannable: true}
}

// laidOutFor applies the viewport meta tag as a phone would, since a desktop browser ignores it.
func (s screenSetup) laidOutFor(meta string) screenSetup {
	width := inpage.LayoutWidth(meta, s.shown.Width)
	scaled := func(length int) int { return int(math.Round(float64(length*width) / float64(s.opening.Width))) }
	s.shown.Width, s.shown.Height, s.shown.TallHeight = width, scaled(s.shown.Height), scaled(s.shown.TallHeight)
	s.opening = s.shown
	return s
}

// class is equal for screens on which a page's scripts are assumed to handle input alike.
func (s Screen) class() string {
	if s.Viewport.Compact() {
		return "compact " + string(s.Viewport.Device)
	}
	return string(s.Viewport.Device)
}

package browser

import (
	"math"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// Screen is all that the page can tell of a cell. Cells with equal screens have equal layouts.
type Screen struct {
	Viewport      matrix.Viewport
	Width, Height int
	// TallHeight is the height of 100vh.
	TallHeight int
	TextScale  float64
	SafeArea   geometry.Insets
	// Keyboard is the height of a keyboard that the page is told lies over it.
	Keyboard float64
}

// setting is how a cell is put to a page.
type setting struct {
	// opening is the screen at which the page loads. A keyboard comes up only afterwards.
	opening, shown Screen
	overlay        geometry.Insets
	pannable       bool
}

func settingFor(cell matrix.Cell, fit contract.Fit) setting {
	viewport, insets := cell.Viewport, cell.Chrome.Insets
	whole := Screen{Viewport: viewport, Width: viewport.Width, Height: viewport.Height, TallHeight: viewport.Height, TextScale: cell.TextScale}
	shrunk := whole
	shrunk.Width -= int(insets.At(geometry.Left) + insets.At(geometry.Right))
	shrunk.Height -= int(insets.At(geometry.Top) + insets.At(geometry.Bottom))
	if cell.Chrome.Kind != matrix.URLBar {
		shrunk.TallHeight = shrunk.Height
	}
	told := whole
	switch widget := inpage.InteractiveWidget(fit.Meta); {
	case cell.Chrome.Kind == matrix.SystemInsets && fit.Cover:
		told.SafeArea = insets
		return setting{opening: told, shown: told, overlay: insets}
	case cell.Chrome.Kind != matrix.Keyboard:
		return setting{opening: shrunk, shown: shrunk}
	case widget == "resizes-content":
		return setting{opening: whole, shown: shrunk}
	case widget == "overlays-content":
		told.Keyboard = insets.At(geometry.Bottom)
		return setting{opening: whole, shown: told, overlay: insets}
	}
	return setting{opening: whole, shown: whole, overlay: insets, pannable: true}
}

// laidOutFor does a phone's part for a desktop browser, which ignores the viewport meta tag.
func (s setting) laidOutFor(meta string) setting {
	width := inpage.LayoutWidth(meta, s.shown.Width)
	scaled := func(length int) int { return int(math.Round(float64(length*width) / float64(s.opening.Width))) }
	s.shown.Width, s.shown.Height, s.shown.TallHeight = width, scaled(s.shown.Height), scaled(s.shown.TallHeight)
	s.opening = s.shown
	return s
}

// class is equal for screens on which a page's scripts are taken to treat input alike.
func (s Screen) class() string {
	if s.Viewport.Compact() {
		return "compact " + string(s.Viewport.Device)
	}
	return string(s.Viewport.Device)
}

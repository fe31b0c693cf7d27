package chromium

import (
	"context"
	"errors"
	"math"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// screen is all that the page can tell of a cell. Cells with equal screens have equal layouts.
type screen struct {
	row           matrix.Viewport
	width, height int
	// tallHeight is the height of 100vh.
	tallHeight int
	textScale  float64
	safeArea   geometry.Insets
	// keyboard is the height of a keyboard that the page is told lies over it.
	keyboard float64
}

// setting is how a cell is put to a page.
type setting struct {
	// opening is the screen at which the page loads. A keyboard comes up only afterwards.
	opening, shown screen
	overlay        geometry.Insets
	pannable       bool
}

func settingFor(cell matrix.Cell, fit contract.Fit) setting {
	row, insets := cell.Viewport, cell.Chrome.Insets
	whole := screen{row: row, width: row.Width, height: row.Height, tallHeight: row.Height, textScale: cell.TextScale}
	shrunk := whole
	shrunk.width -= int(insets.At(geometry.Left) + insets.At(geometry.Right))
	shrunk.height -= int(insets.At(geometry.Top) + insets.At(geometry.Bottom))
	if cell.Chrome.Kind != matrix.URLBar {
		shrunk.tallHeight = shrunk.height
	}
	told := whole
	switch widget := inpage.InteractiveWidget(fit.Meta); {
	case cell.Chrome.Kind == matrix.SystemInsets && fit.Cover:
		told.safeArea = insets
		return setting{opening: told, shown: told, overlay: insets}
	case cell.Chrome.Kind != matrix.Keyboard:
		return setting{opening: shrunk, shown: shrunk}
	case widget == "resizes-content":
		return setting{opening: whole, shown: shrunk}
	case widget == "overlays-content":
		told.keyboard = insets.At(geometry.Bottom)
		return setting{opening: whole, shown: told, overlay: insets}
	}
	return setting{opening: whole, shown: whole, overlay: insets, pannable: true}
}

// emulate sends only what differs from the screen shown now.
func (s *session) emulate(ctx context.Context, next screen) error {
	now := s.shown
	var errs []error
	if next.row.Mobile() != now.row.Mobile() {
		s.touched = true
		errs = append(errs, send(ctx, s.tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: next.row.Mobile()}))
	}
	if next.row.Device != now.row.Device && s.surface.livePage == "" {
		agent := userAgentFor(next.row, s.surface.userAgent)
		errs = append(errs, send(ctx, s.tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: agent}))
	}
	if next.textScale != max(now.textScale, 1) {
		sizes := page.FontSizes{Standard: int64(math.Round(16 * next.textScale)), Fixed: int64(math.Round(13 * next.textScale))}
		errs = append(errs, send(ctx, s.tab, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &sizes}))
	}
	// This lays the page out at once, so it follows the text size, which would only have it laid out again.
	if next.row != now.row || next.width != now.width || next.height != now.height {
		errs = append(errs, send(ctx, s.tab, emulation.SetDeviceMetricsOverride, metricsFor(next, false)))
	}
	if next.safeArea != now.safeArea {
		side := func(edge geometry.Edge) *int64 { return new(int64(next.safeArea.At(edge))) }
		errs = append(errs, send(ctx, s.tab, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
			Insets: &emulation.SafeAreaInsets{Top: side(geometry.Top), Right: side(geometry.Right), Bottom: side(geometry.Bottom), Left: side(geometry.Left)},
		}))
	}
	if next.keyboard != now.keyboard {
		var params emulation.SetVirtualKeyboardGeometryOverrideParams
		if next.keyboard > 0 {
			params.KeyboardRect = &dom.Rect{Y: float64(next.height) - next.keyboard, Width: float64(next.width), Height: next.keyboard}
		}
		errs = append(errs, send(ctx, s.tab, emulation.SetVirtualKeyboardGeometryOverride, params))
	}
	s.shown = next
	return errors.Join(errs...)
}

// metricsFor leaves the window at its size unless asked: layout does not need it, and resizing it costs a repaint.
func metricsFor(s screen, sizeWindow bool) emulation.SetDeviceMetricsOverrideParams {
	orientation := emulation.ScreenOrientation{Type: "portraitPrimary"}
	if s.row.Landscape() {
		orientation = emulation.ScreenOrientation{Type: "landscapePrimary", Angle: 90}
	}
	return emulation.SetDeviceMetricsOverrideParams{
		Width: int64(s.width), Height: int64(s.height), DeviceScaleFactor: 1, Mobile: s.row.Mobile(),
		ScreenWidth: int64(s.row.Width), ScreenHeight: int64(s.row.Height), ScreenOrientation: &orientation,
		DontSetVisibleSize: new(!sizeWindow),
	}
}

var platformPattern = regexp.MustCompile(`^([^(]*)\([^)]*\)`)

// userAgentFor gives the browser's own name as it reads on that kind of device.
func userAgentFor(row matrix.Viewport, own string) string {
	agent := strings.Replace(own, "HeadlessChrome", "Chrome", 1)
	if row.Mobile() {
		agent = platformPattern.ReplaceAllString(agent, "$1(Linux; Android 10; K)")
	}
	if row.Device == matrix.Phone {
		agent = strings.Replace(agent, " Safari/", " Mobile Safari/", 1)
	}
	return agent
}

package chromium

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/matrix"
)

// Suits is false for another variant, and where a mouse is needed in a tab that has been a touch device, which never
// has one again.
func (t *tab) Suits(screen browser.Screen, needsMouse bool) bool {
	return t.attached || screen.Variant == t.variant && (!t.touched || screen.Viewport.Mobile() || !needsMouse)
}

func (t *tab) Resize(ctx context.Context, to browser.Screen) error {
	wasMobile := t.shown.Viewport.Mobile()
	if err := t.emulate(ctx, to); err != nil || !t.attached || !wasMobile {
		return err
	}
	return t.restoreMouse(ctx)
}

// sizeWindow comes before input and screenshots, which land only within the window.
func (t *tab) sizeWindow(ctx context.Context) error {
	if t.windowSized {
		return nil
	}
	t.windowSized = true
	// The compositor learns of the size with a frame.
	return errors.Join(send(ctx, t, emulation.SetDeviceMetricsOverride, metricsFor(t.shown, true)), t.Call(ctx, nil, "awaitFrame"))
}

// dropCachedStyles makes a control that has the browser's own font follow the default font size. Chromium keeps the
// control's old style, unless something such as a new custom property has it work out every style afresh.
const dropCachedStyles = `(function drop(view) {
	try {
		view.CSS.registerProperty({ name: "--koder-" + crypto.getRandomValues(new Uint32Array(1)), inherits: false });
	} catch {}
	for (let i = 0; i < view.length; i++) drop(view[i]);
})(window)`

// announceKeyboard tells the page's scripts of a keyboard, where the browser cannot. Its styles are rewritten as it is read.
const announceKeyboard = `(top, width, height) => {
	const keyboard = navigator.virtualKeyboard;
	if (!keyboard) return;
	delete keyboard.boundingRect;
	if (height) Object.defineProperty(keyboard, "boundingRect", { value: new DOMRect(0, top, width, height), configurable: true });
	keyboard.dispatchEvent(new Event("geometrychange"));
}`

// emulate sends only what differs from the screen shown now.
func (t *tab) emulate(ctx context.Context, next browser.Screen) error {
	now := t.shown
	var errs []error
	if next.Viewport.Mobile() != now.Viewport.Mobile() {
		t.touched = true
		errs = append(errs, send(ctx, t, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: next.Viewport.Mobile()}))
	}
	if next.Viewport.Device != now.Viewport.Device && !t.attached {
		agent := userAgentFor(next.Viewport, t.surface.userAgent)
		errs = append(errs, send(ctx, t, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: agent}))
	}
	if next.TextScale != max(now.TextScale, 1) {
		sizes := page.FontSizes{Standard: int64(math.Round(16 * next.TextScale)), Fixed: int64(math.Round(13 * next.TextScale))}
		errs = append(errs, sendIfOffered(ctx, t, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &sizes}),
			send(ctx, t, runtime.Evaluate, runtime.EvaluateParams{Expression: dropCachedStyles}))
	}
	// This lays the page out at once, so it follows the text size, which would only have it laid out again.
	if next.Viewport != now.Viewport || next.Width != now.Width || next.Height != now.Height {
		t.windowSized = false
		errs = append(errs, send(ctx, t, emulation.SetDeviceMetricsOverride, metricsFor(next, false)))
	}
	if next.SafeArea != now.SafeArea {
		side := func(edge geometry.Edge) *int64 { return new(int64(next.SafeArea.At(edge))) }
		top, right, bottom, left := side(geometry.Top), side(geometry.Right), side(geometry.Bottom), side(geometry.Left)
		errs = append(errs, sendIfOffered(ctx, t, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
			Insets: &emulation.SafeAreaInsets{
				Top: top, TopMax: top, Right: right, RightMax: right, Bottom: bottom, BottomMax: bottom, Left: left, LeftMax: left,
			},
		}))
	}
	if next.Keyboard != now.Keyboard {
		var params emulation.SetVirtualKeyboardGeometryOverrideParams
		if next.Keyboard > 0 {
			params.KeyboardRect = &dom.Rect{Y: float64(next.Height) - next.Keyboard, Width: float64(next.Width), Height: next.Keyboard}
		}
		errs = append(errs, sendIfOffered(ctx, t, emulation.SetVirtualKeyboardGeometryOverride, params))
		if t.Unemulated().Keyboard {
			script := fmt.Sprintf("(%s)(%g, %d, %g)", announceKeyboard, float64(next.Height)-next.Keyboard, next.Width, next.Keyboard)
			errs = append(errs, send(ctx, t, runtime.Evaluate, runtime.EvaluateParams{Expression: script}))
		}
	}
	t.shown = next
	return errors.Join(errs...)
}

// metricsFor leaves the window at its size unless asked: layout does not need it, and resizing it costs a repaint.
func metricsFor(s browser.Screen, sizeWindow bool) emulation.SetDeviceMetricsOverrideParams {
	orientation := emulation.ScreenOrientation{Type: "portraitPrimary"}
	if s.Viewport.Landscape() {
		orientation = emulation.ScreenOrientation{Type: "landscapePrimary", Angle: 90}
	}
	return emulation.SetDeviceMetricsOverrideParams{
		Width: int64(s.Width), Height: int64(s.Height), DeviceScaleFactor: 1, Mobile: s.Viewport.Mobile(),
		ScreenWidth: int64(s.Viewport.Width), ScreenHeight: int64(s.Viewport.Height), ScreenOrientation: &orientation,
		DontSetVisibleSize: new(!sizeWindow),
	}
}

var platformPattern = regexp.MustCompile(`^([^(]*)\([^)]*\)`)

// userAgentFor gives the browser's own name as it reads on that kind of device.
func userAgentFor(viewport matrix.Viewport, own string) string {
	agent := strings.Replace(own, "HeadlessChrome", "Chrome", 1)
	if viewport.Mobile() {
		agent = platformPattern.ReplaceAllString(agent, "$1(Linux; Android 10; K)")
	}
	if viewport.Device == matrix.Phone {
		agent = strings.Replace(agent, " Safari/", " Mobile Safari/", 1)
	}
	return agent
}

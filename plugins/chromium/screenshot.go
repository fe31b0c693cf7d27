package chromium

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/geometry"
)

func (t *tab) Screenshot(ctx context.Context, area geometry.Rect, scale float64) ([]byte, error) {
	if err := t.sizeWindow(ctx); err != nil {
		return nil, err
	}
	taken, err := ask(ctx, t, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true), Clip: &page.Viewport{
		X: area[geometry.X].Lo, Y: area[geometry.Y].Lo, Width: area.Width(), Height: area.Height(), Scale: scale,
	}})
	// Taking a screenshot resizes the window.
	t.windowSized = false
	return taken.Data, err
}

package chromium

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
)

func (s *session) Screenshot(ctx context.Context, shot contract.Shot) (contract.Photo, error) {
	return guarded(ctx, s, func(ctx context.Context) (contract.Photo, error) {
		sized := send(ctx, s.tab, emulation.SetDeviceMetricsOverride, metricsFor(s.shown, true))
		photo, scroll, err := inpage.Call(s.tab.call).Pose(ctx, shot, s.target.Secrets)
		if err := errors.Join(sized, err); err != nil {
			return contract.Photo{}, err
		}
		inPage := photo.Area.Shift(scroll)
		taken, err := ask(ctx, s.tab, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true), Clip: &page.Viewport{
			X: inPage[geometry.X].Lo, Y: inPage[geometry.Y].Lo, Width: inPage.Width(), Height: inPage.Height(), Scale: float64(s.shown.width) / photo.Screen.Width(),
		}})
		photo.PNG = taken.Data
		return photo, errors.Join(err, s.tab.call(ctx, nil, "unpose"))
	})
}

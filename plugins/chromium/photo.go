package chromium

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func (s *session) Screenshot(ctx context.Context, shot contract.Shot) (contract.Photo, error) {
	return guarded(ctx, s, func(ctx context.Context) (contract.Photo, error) {
		var posed struct {
			Screen, Area sides
			Scroll       geometry.Point
			Nodes        []sides
		}
		if err := errors.Join(
			send(ctx, s.tab, emulation.SetDeviceMetricsOverride, metricsFor(s.shown, true)),
			s.tab.call(ctx, &posed, "pose", map[string]any{
				"nodes": shot.Nodes, "at": shot.At, "animations": append([]int{}, shot.Animations...), "time": shot.Time,
				"secrets": append([]string{}, s.target.Secrets...),
			}),
		); err != nil {
			return contract.Photo{}, err
		}
		photo := contract.Photo{Screen: posed.Screen.rect(), Area: posed.Area.rect()}
		for i, box := range posed.Nodes {
			photo.Nodes = append(photo.Nodes, contract.Placed{Node: shot.Nodes[i], Box: box.rect()})
		}
		inPage := photo.Area.Shift(posed.Scroll)
		taken, err := ask(ctx, s.tab, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true), Clip: &page.Viewport{
			X: inPage[geometry.X].Lo, Y: inPage[geometry.Y].Lo, Width: inPage.Width(), Height: inPage.Height(), Scale: float64(s.shown.width) / photo.Screen.Width(),
		}})
		photo.PNG = taken.Data
		return photo, errors.Join(err, s.tab.call(ctx, nil, "unpose"))
	})
}

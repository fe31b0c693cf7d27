package chromium

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
)

// A live page is one that a test has open, and shares over a bridge. It is never loaded again: it is resized in
// place, and restored afterwards.

func (s *surface) attachTab(ctx context.Context, target contract.Target) (browser.Tab, error) {
	t := s.newTab(target)
	link, err := dialBridge(ctx, s.livePage, t.onEvent)
	if err != nil {
		return nil, err
	}
	t.attached, t.connection, t.lost, t.close = true, link, link.lost, func() {
		t.end(context.Canceled)
		link.close()
	}
	return liveTab{t}, nil
}

// attach stands in for the load of a live page.
func (t *tab) attach(ctx context.Context, on browser.Screen) error {
	frames, err := ask(ctx, t, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return err
	}
	t.traffic.note(&page.EventFrameNavigated{Frame: frames.FrameTree.Frame})
	t.traffic.note(&page.EventFrameStoppedLoading{FrameID: frames.FrameTree.Frame.ID})
	var current document
	current, t.arrived = t.traffic.progress()
	return errors.Join(
		send(ctx, t, page.Enable, page.EnableParams{}),
		send(ctx, t, network.Enable, network.EnableParams{}),
		sendIfOffered(ctx, t, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true}),
		t.enterWorld(ctx, current),
		send(ctx, t, runtime.Evaluate, runtime.EvaluateParams{Expression: measuringScript, ContextID: t.world}),
		t.emulate(ctx, on),
		t.restoreMouse(ctx),
	)
}

// restoreMouse undoes touch emulation, ours or the test's, where a tab of our own would be replaced. It works only once
// the page is no longer emulated as mobile.
func (t *tab) restoreMouse(ctx context.Context) error {
	if t.shown.Viewport.Mobile() {
		return nil
	}
	answer, err := ask(ctx, t, runtime.Evaluate, runtime.EvaluateParams{Expression: `matchMedia("(hover: none)").matches`, ContextID: t.world})
	if err != nil || string(answer.Result.Value) != "true" {
		return err
	}
	return errors.Join(
		send(ctx, t, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: false}),
		// Only this call has Chromium apply its settings again, and with them the mouse.
		send(ctx, t, page.CaptureScreenshot, page.CaptureScreenshotParams{CaptureBeyondViewport: new(true), Clip: &page.Viewport{Width: 1, Height: 1, Scale: 1}}),
	)
}

// detach undoes what would outlive the bridge. The test's side puts its own viewport back.
func (t *tab) detach(ctx context.Context) error {
	defer t.close()
	if t.arrived == 0 {
		return nil
	}
	plain := t.shown
	plain.TextScale, plain.SafeArea, plain.Keyboard = 1, [2][2]float64{}, 0
	return errors.Join(t.closeInspector(ctx), t.emulate(ctx, plain))
}

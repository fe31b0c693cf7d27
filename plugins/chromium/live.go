package chromium

import (
	"context"
	_ "embed"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/internal/inpage"
)

// A live page is one that a test has open, and lends over a bridge. It is never loaded again: it is resized in
// place, and given back as it was.

func (s *surface) borrowTab(ctx context.Context) (*tab, error) {
	t := newTab()
	link, err := dialBridge(ctx, s.livePage, t.hear)
	if err != nil {
		return nil, err
	}
	t.target, t.lost, t.close = link, link.lost, func() {
		t.end(context.Canceled)
		link.close()
	}
	return t, nil
}

// attach stands in for the load of a live page.
func (s *session) attach(ctx context.Context) error {
	frames, err := ask(ctx, s.tab, page.GetFrameTree, cdp.Empty{})
	if err != nil {
		return err
	}
	s.tab.traffic.note(&page.EventFrameNavigated{Frame: frames.FrameTree.Frame})
	s.tab.traffic.note(&page.EventFrameStoppedLoading{FrameID: frames.FrameTree.Frame.ID})
	current, navigations, _ := s.tab.traffic.progress()
	// A test may have written its page into about:blank.
	if current.unreachable != "" || inpage.CheckType(current.mime) != nil {
		return s.checkDocument(current)
	}
	s.navigations = navigations
	return errors.Join(
		send(ctx, s.tab, page.Enable, page.EnableParams{}),
		send(ctx, s.tab, network.Enable, network.EnableParams{}),
		send(ctx, s.tab, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true}),
		s.enterWorld(ctx, current),
		send(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: measuringScript, ContextID: s.tab.world}),
	)
}

// showLive waits out the settling time after each resize, since no sensor has seen what the page's scripts schedule.
func (s *session) showLive(ctx context.Context, next screen) (changed bool, err error) {
	first := s.navigations == 0
	if !first && next == s.shown {
		return false, nil
	}
	if first {
		err = s.attach(ctx)
	}
	if err == nil && !next.row.Mobile() && (first || s.shown.row.Mobile()) {
		// The mouse comes back only once the page is no longer emulated as mobile.
		if err = s.emulate(ctx, next); err == nil {
			err = s.regainMouse(ctx)
		}
	}
	if err != nil {
		return false, err
	}
	clear(s.unsurprising)
	if err := s.resize(ctx, next, true); err != nil || !first {
		return true, err
	}
	return true, s.refuseBlank(ctx)
}

//go:embed live_blank.js
var blankScript string

// refuseBlank keeps an app that has not rendered, or has crashed, from passing.
func (s *session) refuseBlank(ctx context.Context) error {
	answer, err := ask(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: blankScript, ContextID: s.tab.world})
	if err == nil && string(answer.Result.Value) == "true" {
		return errors.New("the page is blank: go to one, and wait for its content, before the audit")
	}
	return err
}

// regainMouse undoes touch emulation, ours or the test's, where a tab of our own would be replaced.
func (s *session) regainMouse(ctx context.Context) error {
	answer, err := ask(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: `matchMedia("(hover: none)").matches`, ContextID: s.tab.world})
	if err != nil || string(answer.Result.Value) != "true" {
		return err
	}
	return errors.Join(
		send(ctx, s.tab, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: false}),
		// Only this call has Chromium apply its settings again, and with them the mouse.
		send(ctx, s.tab, page.CaptureScreenshot, page.CaptureScreenshotParams{CaptureBeyondViewport: new(true), Clip: &page.Viewport{Width: 1, Height: 1, Scale: 1}}),
	)
}

// giveBack undoes what would outlive the bridge. The lender puts its own viewport back.
func (s *session) giveBack(ctx context.Context) error {
	defer s.tab.close()
	if s.navigations == 0 {
		return nil
	}
	plain := s.shown
	plain.textScale, plain.safeArea, plain.keyboard = 1, [2][2]float64{}, 0
	return errors.Join(s.unpin(ctx), s.closeInspector(ctx), s.emulate(ctx, plain), s.tab.call(ctx, nil, "release"))
}

package chromium

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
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
	if current.url == "about:blank" && s.isBlank(ctx) {
		return errors.New("the page is blank: go to one before the audit")
	}
	if current.unreachable != "" {
		return s.checkDocument(current)
	}
	s.navigations = navigations
	return errors.Join(
		send(ctx, s.tab, page.Enable, page.EnableParams{}),
		send(ctx, s.tab, network.Enable, network.EnableParams{}),
		s.enterWorld(ctx, current),
		send(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: measuringScript(), ContextID: s.tab.world}),
	)
}

func (s *session) isBlank(ctx context.Context) bool {
	answer, err := ask(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: "!document.body?.firstChild"})
	return err == nil && string(answer.Result.Value) == "true"
}

// showLive waits out the settling time after each resize, since no sensor has seen what the page's scripts schedule.
func (s *session) showLive(ctx context.Context, next screen) (changed bool, err error) {
	if s.navigations == 0 {
		if err := s.attach(ctx); err != nil {
			return false, err
		}
	} else if next == s.shown {
		return false, nil
	}
	clear(s.unsurprising)
	return true, s.resize(ctx, next, true)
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

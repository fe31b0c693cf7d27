package chromium

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// timeToExplain is kept back from each deadline, so that the cause reaches the engine before it stops listening.
const timeToExplain = 250 * time.Millisecond

// guarded runs one call of the session, and names the cause if the page, the tab or the browser gets in its way.
func guarded[T any](ctx context.Context, s *session, call func(context.Context) (T, error)) (T, error) {
	if deadline, set := ctx.Deadline(); set {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-timeToExplain))
		defer cancel()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.tab.alive, cancel)()
	lost := s.tab.lost
	go func() {
		select {
		case <-lost:
			cancel()
		case <-ctx.Done():
		}
	}()
	result, err := call(ctx)
	if err == nil {
		return result, nil
	}
	return result, s.tab.explain(s.blame(ctx, err))
}

var lostDocument = regexp.MustCompile(`Cannot find context|context was destroyed|target navigated or closed|koder is not defined`)

func (s *session) blame(ctx context.Context, err error) error {
	switch {
	case errors.As(err, new(stepError)):
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return fmt.Errorf("the time ran out %s: look into that, or raise --timeout", s.holdUp(ctx))
	case lostDocument.MatchString(err.Error()):
		s.awaitBriefly(ctx, settleTime, func(t *trafficState) bool { return t.navigations > s.navigations })
		current, _, _ := s.tab.traffic.progress()
		return fmt.Errorf("the page navigated to %.200s in mid-audit: audit a page that stays where it is", current.url)
	}
	return err
}

// holdUp says what the page was doing when the time ran out.
func (s *session) holdUp(ctx context.Context) string {
	var page, resource string
	s.tab.traffic.read(func(t *trafficState) {
		page = t.awaited(func(r request) bool { return r.kind == network.ResourceTypeDocument })
		resource = t.awaited(func(request) bool { return true })
	})
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeToExplain/2)
	defer cancel()
	switch current, navigations, _ := s.tab.traffic.progress(); {
	case navigations == 0 || page != "" && current.loaded:
		return "while the server had not answered"
	case send(ctx, s.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}) != nil:
		return "while the page was not responding, as when a script never ends or the page is very heavy"
	case resource != "":
		return fmt.Sprintf("while the page was waiting for %.200s", resource)
	}
	return "before every cell was measured"
}

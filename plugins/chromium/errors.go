package chromium

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
)

func (t *tab) Explain(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = fmt.Errorf("the time ran out %s: fix that, or raise --timeout", t.timeoutCause(ctx))
	}
	return t.explainCrash(err)
}

// explainCrash reports a crash of the browser or the tab, or a missing method, in place of the errors that it caused.
func (t *tab) explainCrash(err error) error {
	select {
	case <-t.lost:
		return fmt.Errorf("%w: the browser ended", contract.ErrCrashed)
	default:
	}
	if cause := context.Cause(t.alive); errors.Is(cause, browser.ErrTabCrashed) {
		return cause
	} else if missing, isCause := errors.AsType[missingMethod](err); isCause {
		return missing
	} else if isMissing(err) {
		// A call of chromedp's own, or one to the browser and not the tab.
		return missingMethod{methodName.FindString(err.Error())}
	}
	return err
}

// timeoutCause says what the page was doing when the time ran out.
func (t *tab) timeoutCause(ctx context.Context) string {
	var page, resource string
	t.traffic.read(func(s *trafficState) {
		page = s.awaited(func(r request) bool { return r.kind == network.ResourceTypeDocument })
		resource = s.awaited(func(request) bool { return true })
	})
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), browser.TimeToExplain/2)
	defer cancel()
	if current, navigations := t.traffic.progress(); navigations == 0 || page != "" && current.loaded {
		return "while the server had not answered"
	}
	var causes []string
	if resource != "" {
		causes = append(causes, "waiting for "+secret.Shorten(resource, 200))
	}
	// On a busy machine a healthy page may miss this short deadline too, so it does not replace the other cause.
	if send(ctx, t, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}) != nil {
		causes = append(causes, "not responding, as when a script never ends or the page is very heavy")
	}
	if len(causes) == 0 {
		return "before the layout was measured"
	}
	return "while the page was " + strings.Join(causes, " and ")
}

package chromium

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

const blankPage = "about:blank"

// leave drops all that the last visit left behind. With forGood, the page's scripts are stopped even if they store nothing.
func (t *tab) leave(ctx context.Context, forGood bool) error {
	defer t.interceptor.endVisit()
	last, navigations := t.traffic.progress()
	if t.arrived == 0 {
		return nil
	}
	t.foreign = foreignSheets{}
	errs := []error{t.closeInspector(ctx)}
	if navigations != t.arrived {
		t.arrived = navigations
		errs = append(errs, t.enterWorld(ctx, last))
	}
	// A page that might store something as it goes is unloaded first.
	var result struct{ Scripted, Going bool }
	errs = append(errs, t.Call(ctx, &result, "unloadPage", forGood || !last.static))
	if result.Going {
		errs = append(errs, t.awaitBlank(ctx, navigations), t.enterWorld(ctx, last))
	} else if forGood && result.Scripted {
		return errors.New("the page refuses to be left")
	}
	errs = append(errs, t.Call(ctx, nil, "forgetVisit"), send(ctx, t, network.ClearBrowserCookies, cdp.Empty{}))
	if result.Scripted || forGood && navigations > t.requested+1 {
		errs = append(errs, send(ctx, t, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{
			Origin: inpage.Origin(last.url), StorageTypes: "local_storage,indexeddb,service_workers,cache_storage",
		}))
	}
	if current, navigations := t.traffic.progress(); current.url != blankPage && strings.Contains(t.target.Location, "#") {
		// Going to a fragment of the page that is shown would only scroll it.
		errs = append(errs, send(ctx, t, page.Navigate, page.NavigateParams{URL: blankPage}), t.awaitBlank(ctx, navigations))
	}
	return errors.Join(errs...)
}

func (t *tab) awaitBlank(ctx context.Context, after int) error {
	return t.await(ctx, func(s *trafficState) bool { return s.navigations > after && s.document.loaded })
}

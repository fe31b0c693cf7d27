package chromium

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"

	"github.com/koder-dev/koder-audit/internal/inpage"
)

// leave drops all that the last visit left behind.
func (s *session) leave(ctx context.Context) error {
	if s.navigations == 0 {
		return nil
	}
	last, _, _ := s.tab.traffic.progress()
	errs := []error{
		s.closeInspector(ctx), s.makeWay(ctx), s.tab.call(ctx, nil, "forgetVisit"), send(ctx, s.tab, network.ClearBrowserCookies, cdp.Empty{}),
	}
	if s.scripted {
		errs = append(errs, send(ctx, s.tab, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{
			Origin: inpage.Origin(last.url), StorageTypes: "local_storage,indexeddb,service_workers,cache_storage",
		}))
	}
	if current, navigations, _ := s.tab.traffic.progress(); current.url != blankPage && strings.Contains(s.target.Location, "#") {
		// Going to a fragment of the page that is shown would only scroll it.
		errs = append(errs, send(ctx, s.tab, page.Navigate, page.NavigateParams{URL: blankPage}), s.awaitBlank(ctx, navigations))
	}
	if s.pointer != nil {
		s.pointer = nil
		errs = append(errs, s.restPointer(ctx))
	}
	s.pinned, s.foreign, s.stage = false, foreignSheets{}, 0
	return errors.Join(errs...)
}

const blankPage = "about:blank"

// makeWay unloads a page that might store something as it goes.
func (s *session) makeWay(ctx context.Context) error {
	if !s.scripted {
		return nil
	}
	last, navigations, _ := s.tab.traffic.progress()
	var going bool
	if err := s.tab.call(ctx, &going, "makeWay", !last.static); err != nil || !going {
		return err
	}
	if err := s.awaitBlank(ctx, navigations); err != nil {
		return err
	}
	return s.enterWorld(ctx, last)
}

func (s *session) awaitBlank(ctx context.Context, after int) error {
	return s.tab.traffic.await(ctx, func(t *trafficState) bool { return t.navigations > after && t.document.loaded })
}

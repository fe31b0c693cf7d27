package chromium

import (
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
)

// foreignSheets are the sheets from other origins, which only the inspector can read or change. They are known by
// URL, because setting a sheet's text loads its imports again, under new ids.
type foreignSheets struct {
	fetched     bool
	urls, texts []string
	// rewritten holds the sheets that are pinned now.
	rewritten map[cdp.StyleSheetID]bool
}

// linkedSheets gives the URL of each sheet that the page's own document has loaded.
func (s *session) linkedSheets() map[cdp.StyleSheetID]string {
	urls := map[cdp.StyleSheetID]string{}
	s.tab.traffic.read(func(t *trafficState) {
		for id, sheet := range t.sheets {
			if sheet.FrameID == t.document.frame && !sheet.IsInline && !sheet.IsConstructed && !sheet.LoadingFailed &&
				sheet.SourceURL != "" && sheet.SourceURL != t.document.url {
				urls[id] = sheet.SourceURL
			}
		}
	})
	return urls
}

func (s *session) fetchForeignSheets(ctx context.Context, readable []string) error {
	if err := s.openInspector(ctx); err != nil {
		return err
	}
	s.foreign = foreignSheets{fetched: true, rewritten: map[cdp.StyleSheetID]bool{}}
	for id, url := range s.linkedSheets() {
		if slices.Contains(readable, url) {
			continue
		}
		text, err := s.sheetText(ctx, id)
		if err != nil {
			return err
		}
		s.foreign.urls, s.foreign.texts = append(s.foreign.urls, url), append(s.foreign.texts, text)
	}
	return nil
}

// pin keeps vh at its full size, if the screen has a URL bar. See page/pin.js.
func (s *session) pin(ctx context.Context) error {
	if s.pinned || s.shown.tallHeight == s.shown.height {
		return nil
	}
	s.pinned = true
	var pinned []string
	if err := s.tab.call(ctx, &pinned, "pin", s.readOptions()); err != nil {
		return err
	}
	return s.rewriteSheets(ctx, pinned, func(id cdp.StyleSheetID, sheet int) bool {
		if s.foreign.rewritten[id] || pinned[sheet] == s.foreign.texts[sheet] {
			return false
		}
		s.foreign.rewritten[id] = true
		return true
	})
}

func (s *session) unpin(ctx context.Context) error {
	if !s.pinned {
		return nil
	}
	s.pinned = false
	return errors.Join(s.tab.call(ctx, nil, "unpin"), s.rewriteSheets(ctx, s.foreign.texts, func(id cdp.StyleSheetID, _ int) bool {
		defer delete(s.foreign.rewritten, id)
		return s.foreign.rewritten[id]
	}))
}

// rewriteSheets gives its text to each foreign sheet that take accepts, until it accepts no more.
func (s *session) rewriteSheets(ctx context.Context, texts []string, take func(id cdp.StyleSheetID, sheet int) bool) error {
	for id, url := range s.linkedSheets() {
		sheet := slices.Index(s.foreign.urls, url)
		if sheet < 0 || !take(id, sheet) {
			continue
		}
		// The browser reports the new imports once they have loaded and it has drawn a frame.
		if err := errors.Join(
			send(ctx, s.tab, css.SetStyleSheetText, css.SetStyleSheetTextParams{StyleSheetID: id, Text: texts[sheet]}),
			s.tab.call(ctx, nil, "awaitFrame"), s.awaitLayoutResources(ctx), s.tab.call(ctx, nil, "awaitFrame"),
		); err != nil {
			return err
		}
		return s.rewriteSheets(ctx, texts, take)
	}
	return nil
}

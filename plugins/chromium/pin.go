package chromium

import (
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
)

// foreignSheets are the sheets from other origins, which only the inspector can read or change.
type foreignSheets struct {
	fetched bool
	ids     []cdp.StyleSheetID
	texts   []string
	// rewritten lists the positions of those that are pinned now.
	rewritten []int
}

func (s *session) fetchForeignSheets(ctx context.Context, readable []string) error {
	if err := s.openInspector(ctx); err != nil {
		return err
	}
	s.foreign = foreignSheets{fetched: true}
	s.tab.traffic.read(func(t *trafficState) {
		for id, sheet := range t.sheets {
			if sheet.FrameID == t.document.frame && !sheet.IsInline && !sheet.IsConstructed && !sheet.LoadingFailed &&
				sheet.SourceURL != "" && sheet.SourceURL != t.document.url && !slices.Contains(readable, sheet.SourceURL) {
				s.foreign.ids = append(s.foreign.ids, id)
			}
		}
	})
	for _, id := range s.foreign.ids {
		text, err := s.sheetText(ctx, id)
		if err != nil {
			return err
		}
		s.foreign.texts = append(s.foreign.texts, text)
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
	for i, text := range pinned {
		if text == s.foreign.texts[i] {
			continue
		}
		s.foreign.rewritten = append(s.foreign.rewritten, i)
		if err := s.rewrite(ctx, i, text); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) unpin(ctx context.Context) error {
	if !s.pinned {
		return nil
	}
	errs := []error{s.tab.call(ctx, nil, "unpin")}
	for _, i := range s.foreign.rewritten {
		errs = append(errs, s.rewrite(ctx, i, s.foreign.texts[i]))
	}
	s.pinned, s.foreign.rewritten = false, nil
	return errors.Join(errs...)
}

// rewrite waits, because a sheet whose text is set fetches its imports again.
func (s *session) rewrite(ctx context.Context, sheet int, text string) error {
	err := send(ctx, s.tab, css.SetStyleSheetText, css.SetStyleSheetTextParams{StyleSheetID: s.foreign.ids[sheet], Text: text})
	return errors.Join(err, s.awaitLayoutResources(ctx))
}

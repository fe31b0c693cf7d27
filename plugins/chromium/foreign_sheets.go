package chromium

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
)

// foreignSheets are the sheets from other origins, which only the inspector can read or change. They are known by
// URL, because setting a sheet's text loads its imports again, under new ids.
type foreignSheets struct {
	urls, texts []string
	// rewritten holds the text of each sheet that no longer has its own.
	rewritten map[cdp.StyleSheetID]string
}

// linkedSheets gives the URL of each sheet that the page's own document has loaded.
func (t *tab) linkedSheets() map[cdp.StyleSheetID]string {
	urls := map[cdp.StyleSheetID]string{}
	t.traffic.read(func(state *trafficState) {
		for id, sheet := range state.sheets {
			if sheet.FrameID == state.document.frame && !sheet.IsInline && !sheet.IsConstructed && !sheet.LoadingFailed &&
				sheet.SourceURL != "" && sheet.SourceURL != state.document.url {
				urls[id] = sheet.SourceURL
			}
		}
	})
	return urls
}

func (t *tab) ForeignSheets(ctx context.Context, readable []string) ([]string, error) {
	if err := t.openInspector(ctx); err != nil {
		return nil, err
	}
	t.foreign = foreignSheets{rewritten: map[cdp.StyleSheetID]string{}}
	for id, url := range t.linkedSheets() {
		if slices.Contains(readable, url) {
			continue
		}
		text, err := t.sheetText(ctx, id)
		if err != nil {
			return nil, err
		}
		t.foreign.urls, t.foreign.texts = append(t.foreign.urls, url), append(t.foreign.texts, text)
	}
	return t.foreign.texts, nil
}

func (t *tab) SetForeignSheets(ctx context.Context, texts []string) error {
	for id, url := range t.linkedSheets() {
		sheet := slices.Index(t.foreign.urls, url)
		if sheet < 0 || texts[sheet] == cmp.Or(t.foreign.rewritten[id], t.foreign.texts[sheet]) {
			continue
		}
		t.foreign.rewritten[id] = texts[sheet]
		// The browser reports the new imports once they have loaded and it has drawn a frame.
		if err := errors.Join(
			send(ctx, t, css.SetStyleSheetText, css.SetStyleSheetTextParams{StyleSheetID: id, Text: texts[sheet]}),
			t.Call(ctx, nil, "awaitFrame"),
			t.await(ctx, func(state *trafficState) bool { return state.awaited(request.isEssential) == "" }),
			t.Call(ctx, nil, "awaitFrame"),
		); err != nil {
			return err
		}
		return t.SetForeignSheets(ctx, texts)
	}
	return nil
}

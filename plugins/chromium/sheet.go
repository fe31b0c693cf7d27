package chromium

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
)

// SheetOf implements browser.SheetFinder.
func (t *tab) SheetOf(ctx context.Context, node browser.Styled, property string) (contract.Sheet, error) {
	matched, err := t.stylesOf(ctx, node)
	if err != nil {
		return contract.Sheet{}, err
	}
	won, found := winnerOf(matched[0], cdp.PseudoType(node.Pseudo), property)
	if !found || won.Range == nil {
		return contract.Sheet{}, nil
	}
	var header *css.StyleSheetHeader
	var sheet contract.Sheet
	t.traffic.read(func(s *trafficState) { header, sheet.URL = s.sheets[won.style.StyleSheetID], s.document.url })
	if header == nil {
		return contract.Sheet{}, nil
	}
	if header.SourceURL != "" && !header.HasSourceURL {
		sheet.Linked = !header.IsInline && !header.IsConstructed && header.SourceURL != sheet.URL
		sheet.URL = header.SourceURL
	}
	sheet.Text, err = t.sheetText(ctx, header.StyleSheetID)
	at := startOf(won.Range).in(sheet.Text)
	if sheet.Line, sheet.Column = int(at.line)+1, int(at.column)+1; err != nil || header.OwnerNode == 0 {
		return sheet, err
	}
	owner, err := ask(ctx, t, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: header.OwnerNode})
	if err != nil {
		return sheet, err
	}
	for attribute := range slices.Chunk(owner.Node.Attributes, 2) {
		if attribute[0] == "data-vite-dev-id" {
			sheet.Module = attribute[1]
		}
	}
	return sheet, nil
}

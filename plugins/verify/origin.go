package verify

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func init() { claims[contract.Origins], pageClaims[contract.Origins] = needsPage, tellsOrigins }

func tellsOrigins(ctx context.Context, s *subject, m *contract.Measurement) error {
	button := find(m.Tree, sampleButton.Width())
	locators, locatorsErr := contract.AskLocators.Ask(ctx, s.session, []geometry.NodeID{button})
	markup, markupErr := contract.AskMarkup.Ask(ctx, s.session, button)
	sheet, sheetErr := contract.AskSheet.Ask(ctx, s.session, contract.SheetQuestion{Node: button, Property: "width"})
	page, pageErr := contract.AskResource.Ask(ctx, s.session, contract.ResourceQuestion{URL: s.page.url, MaxBytes: 1 << 20})
	byRole, lines := []contract.LocatorStep{{By: "role", Value: "button", Name: "Open"}}, strings.Split(sheet.Text, "\n")
	return cmp.Or(locatorsErr, markupErr, sheetErr, pageErr,
		expect(len(locators) == 1 && slices.Equal(locators[0], byRole), "the button Open has the locator %+v", locators),
		expect(len(markup.Elements) > 0 && markup.Elements[0].Attributes["id"] == "open", "the button #open has the markup %+v", markup),
		expect(sheet.Line > 0 && sheet.Line <= len(lines) && strings.Contains(lines[sheet.Line-1], "#open"), "the width of #open is in the sheet %+v", sheet),
		expect(strings.Contains(page.Text, `id="open"`), "the page's own address has the text %q", page.Text),
	)
}

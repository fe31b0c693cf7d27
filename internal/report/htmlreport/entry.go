package htmlreport

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

type htmlEntry struct {
	Engines, WCAG                         string
	ID, KindName, Category, Rule, Heading string
	Kind                                  display.Kind
	Element                               report.Element
	Places                                []display.Place
	Widths, Worse, Hint, AllowedBy        string
	Position, Declaration                 string
	Related                               []string
	// Pages are always shown, and MorePages on request.
	Pages, MorePages []htmlEntryPage
	PagesLabel       string
	Picture          *htmlPicture
	// Facts is JSON for the filters.
	Facts string
}

type htmlEntryPage struct{ Name, Difference string }

type htmlPicture struct {
	Source        template.HTMLAttr
	Width, Height int
	Caption, Alt  string
}

const pagesShown = 6

// categoryName is empty for a rule with no category.
func categoryName(letter string) string { return sentence(matrix.Category(letter).Title()) }

func (p *htmlPage) entry(index int, e display.Entry) htmlEntry {
	f := e.First()
	shown := htmlEntry{
		ID: entryID(index), Kind: e.Kind, KindName: kindNames[e.Kind].one, Category: categoryName(categoryOf(f)), Rule: f.Rule,
		Heading: f.Message, Element: f.Element, Places: display.Places(f.Cells), Worse: f.Worse, Engines: display.Renderers(f), Hint: sentence(f.Hint), AllowedBy: e.AllowedBy,
		Related: display.Labels(f.Related, len(f.Related)), PagesLabel: sentence(p.Noun), Picture: p.picture(e), Facts: p.Grid.facts(e),
		WCAG: display.Criteria(e.WCAG()),
	}
	// A message about no element may start with a file's name.
	if f.Element.Selector != "" || e.Kind == display.KindExempt {
		shown.Heading = sentence(f.Message)
	}
	if e.Kind == display.KindIgnored {
		shown.Related = display.Labels(e.Examples, e.Total)
	}
	if len(f.Widths) > 0 {
		shown.Widths = display.DescribeWidths(f.Widths)
	}
	if f.Source != nil {
		shown.Position, shown.Declaration = p.Grid.shorten(f.Source.Position()), f.Source.Declaration
	}
	for i, page := range e.Pages {
		listed := htmlEntryPage{Name: p.Grid.shorten(page.Target)}
		if i > 0 {
			listed.Difference, shown.PagesLabel = e.DifferenceOn(page), display.Count(len(e.Pages), p.Noun)
		}
		if i >= pagesShown {
			shown.MorePages = append(shown.MorePages, listed)
		} else if page.Target != "" {
			shown.Pages = append(shown.Pages, listed)
		}
	}
	return shown
}

func categoryOf(f report.Finding) string {
	return cmp.Or(f.Category, string(display.RuleOf(f).Category))
}

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// picture takes one for the whole Entry, so that a shared header does not weigh 300 times.
func (p *htmlPage) picture(e display.Entry) *htmlPicture {
	for _, page := range e.Pages {
		if page.Picture == nil {
			continue
		}
		size, err := png.DecodeConfig(bytes.NewReader(page.Picture.PNG))
		if err != nil {
			continue
		}
		cell := page.Picture.Cell
		caption, medium := []string{p.Grid.shorten(page.Target), display.Viewport(cell)}, "Screenshot"
		if conditions := display.Conditions(cell); conditions != "" {
			caption = append(caption, conditions)
		}
		if page.Picture.Wireframe {
			caption, medium = append(caption, "wireframe"), "Wireframe"
		}
		p.HasPictures = true
		return &htmlPicture{
			Source: template.HTMLAttr(`src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(page.Picture.PNG) + `"`),
			Width:  size.Width, Height: size.Height, Caption: strings.Join(caption, " · "),
			Alt: fmt.Sprintf("%s of %s at %s, with %s outlined: %s", medium, caption[0], display.Viewport(cell), cmp.Or(display.Label(page.Element), "the culprit"), page.Message),
		}
	}
	return nil
}

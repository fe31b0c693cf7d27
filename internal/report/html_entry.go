package report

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
)

type htmlEntry struct {
	Engines                               string
	ID, KindName, Category, Rule, Heading string
	Kind                                  kind
	Element                               Element
	Rows                                  []likeRows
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

var categoryNames = map[string]string{
	"A": "Viewport overflow", "B": "Chrome overlap", "C": "Decorative proportion", "D": "Decorative collision", "E": "Scroll and reachability",
}

func (p *htmlPage) entry(index int, e entry) htmlEntry {
	f := e.first()
	shown := htmlEntry{
		ID: entryID(index), Kind: e.kind, KindName: kindNames[e.kind].one, Category: categoryNames[categoryOf(f)], Rule: f.Rule,
		Heading: f.Message, Element: f.Element, Rows: gatherRows(f.Cells), Worse: f.Worse, Engines: f.engines(), Hint: sentence(f.Hint), AllowedBy: e.allowedBy,
		Related: labels(f.Related, len(f.Related)), PagesLabel: sentence(p.Noun), Picture: p.picture(e), Facts: p.Grid.facts(e),
	}
	// A message about no element may start with a file's name.
	if f.Element.Selector != "" {
		shown.Heading = sentence(f.Message)
	}
	if e.kind == kindHarmless {
		shown.Related = labels(e.examples, e.total)
	}
	if len(f.Widths) > 0 {
		shown.Widths = DescribeWidths(f.Widths)
	}
	if f.Source != nil {
		shown.Position, shown.Declaration = p.Grid.shorten(f.Source.position()), f.Source.Declaration
	}
	for i, page := range e.pages {
		listed := htmlEntryPage{Name: p.Grid.shorten(page.Target)}
		if i > 0 {
			listed.Difference, shown.PagesLabel = e.differenceOn(page), count(len(e.pages), p.Noun)
		}
		if i >= pagesShown {
			shown.MorePages = append(shown.MorePages, listed)
		} else if page.Target != "" {
			shown.Pages = append(shown.Pages, listed)
		}
	}
	return shown
}

func categoryOf(f Finding) string { return cmp.Or(f.Category, string(ruleOf(f).Category)) }

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// picture takes one for the whole entry, so that a shared header does not weigh 300 times.
func (p *htmlPage) picture(e entry) *htmlPicture {
	for _, page := range e.pages {
		if page.Picture == nil {
			continue
		}
		size, err := png.DecodeConfig(bytes.NewReader(page.Picture.PNG))
		if err != nil {
			continue
		}
		cell := page.Picture.Cell
		caption, medium := []string{p.Grid.shorten(page.Target), cell.row()}, "Screenshot"
		if conditions := cell.conditions(); conditions != noChrome {
			caption = append(caption, conditions)
		}
		if page.Picture.Wireframe {
			caption, medium = append(caption, "wireframe"), "Wireframe"
		}
		p.HasPictures = true
		return &htmlPicture{
			Source: template.HTMLAttr(`src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(page.Picture.PNG) + `"`),
			Width:  size.Width, Height: size.Height, Caption: strings.Join(caption, " · "),
			Alt: fmt.Sprintf("%s of %s at %s, with %s outlined: %s", medium, caption[0], cell.row(), cmp.Or(page.Element.label(), "the culprit"), page.Message),
		}
	}
	return nil
}

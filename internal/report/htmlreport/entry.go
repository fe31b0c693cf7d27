package htmlreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

type htmlEntry struct {
	ID   string
	Kind display.Kind
	// Lasting is set when the ID outlasts a new run. Aliases are then the other ids that lead here.
	Lasting bool
	Aliases string
	// Views has one for each page. The first shows until another page is chosen.
	Views []htmlView
	// Pages are always listed, and MorePages on request.
	Pages, MorePages []htmlEntryPage
	PagesLabel       string
	// Facts is JSON for the filters.
	Facts string
}

type htmlEntryPage struct {
	pageName
	Difference string
}

// htmlView is an entry as it is on one page.
type htmlView struct {
	EntryID                     string
	Lasting                     bool
	Page                        pageName
	KindName, Category, Heading string
	// Rules lists each finding of a problem that has several. Rule is that of the leading finding.
	Rule                     string
	Rules                    []htmlRule
	Engines, WCAG, AllowedBy string
	Worse                    string
	Element                  report.Element
	Where                    htmlWhere
	Source                   *htmlSource
	Origin                   string
	Related, Blocked         []string
	Fix                      *htmlFix
	Hint, Untried            string
	htmlPictures
}

type htmlRule struct {
	Rule, Message, Element, Worse string
	Warning                       bool
	Where                         htmlWhere
	Picture                       *htmlPicture
}

type htmlWhere struct {
	Widths string
	Places []display.Place
}

type htmlSource struct{ Position, Selector, Declaration, Note string }

type htmlFix struct {
	Place, Note string
	Verified    bool
	Lines       []display.DiffLine
}

const pagesShown = 6

// entryID is a problem's own id. Other entries are numbered, so a link to one holds only within this report.
func entryID(index int, e display.Entry) string { return cmp.Or(e.ID, fmt.Sprint("entry-", index+1)) }

func (p *htmlPage) entry(index int, e display.Entry) htmlEntry {
	shown := htmlEntry{ID: entryID(index, e), Kind: e.Kind, Lasting: e.ID != "", Aliases: strings.Join(e.Aliases, " "), Facts: p.Grid.facts(e)}
	findings := byPage(e)
	for i, page := range e.Pages {
		view := p.view(e, page, findings[page.Target])
		view.EntryID, view.Lasting, view.htmlPictures = shown.ID, shown.Lasting, p.pictures(findings[page.Target], i == 0)
		view.Rules = p.rules(findings[page.Target], view.pictured)
		shown.Views = append(shown.Views, view)

		listed := htmlEntryPage{pageName: view.Page}
		if i > 0 {
			listed.Difference, shown.PagesLabel = e.DifferenceOn(page), "On "+display.Count(len(e.Pages), p.Noun)
		}
		if i >= pagesShown {
			shown.MorePages = append(shown.MorePages, listed)
		} else if e.HasPlace() {
			shown.Pages = append(shown.Pages, listed)
		}
	}
	return shown
}

// byPage gives an entry's findings on each page, with the leading one first.
func byPage(e display.Entry) map[string][]report.Finding {
	findings := map[string][]report.Finding{}
	for _, f := range e.Findings {
		if others := findings[f.Target]; len(others) > 0 && f.Outranks(others[0]) {
			findings[f.Target] = slices.Insert(others, 0, f)
		} else {
			findings[f.Target] = append(others, f)
		}
	}
	return findings
}

func (p *htmlPage) view(e display.Entry, f report.Finding, findings []report.Finding) htmlView {
	view := htmlView{
		Page: p.Grid.names.of(f.Target), KindName: kindNames[e.Kind].one, Category: categoryName(categoryOf(f)), Rule: f.Rule, Heading: f.Message,
		Engines: display.Renderers(f), WCAG: display.Criteria(display.Entry{Findings: findings}.WCAG()), AllowedBy: e.AllowedBy, Worse: f.Worse,
		Element: f.Element, Where: whereOf(f), Related: display.Labels(f.Related, len(f.Related)), Blocked: display.BlockedScripts(f),
	}
	// A message about no element may start with a file's name.
	if f.Element.Selector != "" || e.Kind == display.KindExempt {
		view.Heading = sentence(f.Message)
	}
	if e.Kind == display.KindIgnored {
		view.Related = display.Labels(e.Examples, e.Total)
	}
	if f.Origin != nil {
		view.Origin = p.Grid.names.shorten(display.DescribeOrigin(f.Origin))
	}
	// A finding with no category is about how the page loaded, so no change of CSS is tried on it.
	diagnosed := e.IsFinding() && f.Category != ""
	if f.Source != nil {
		view.Source = &htmlSource{Position: p.Grid.names.shorten(f.Source.Position()), Selector: f.Source.Selector, Declaration: f.Source.Declaration}
		if diagnosed && p.Tool != report.CSSTool {
			view.Source.Note = sentence(display.CauseNote(f.Source))
		}
	}
	if f.Fix != nil {
		placed := *f.Fix
		placed.File = p.Grid.names.shorten(placed.File)
		view.Fix = &htmlFix{Place: display.FixPlace(&placed), Note: sentence(display.FixNote(f.Fix)), Verified: f.Fix.Verified, Lines: display.Diff(f.Fix)}
	} else if view.Hint = sentence(f.Hint); diagnosed {
		view.Untried = display.UntriedNote(f)
	}
	return view
}

// rules gives a picture to each finding but the one whose picture the view shows already.
func (p *htmlPage) rules(findings []report.Finding, pictured *report.Picture) (rules []htmlRule) {
	if len(findings) < 2 {
		return nil
	}
	for i, f := range findings {
		rule := htmlRule{Rule: f.Rule, Warning: f.Severity != findings[0].Severity, Where: whereOf(f)}
		if i > 0 {
			rule.Message, rule.Worse = sentence(f.Message), f.Worse
		}
		if f.Element.Selector != findings[0].Element.Selector {
			rule.Element = display.Label(f.Element)
		}
		if f.Picture != pictured && p.hasRoomFor(f.Picture) {
			rule.Picture = p.before(f)
		}
		rules = append(rules, rule)
	}
	return rules
}

func whereOf(f report.Finding) htmlWhere {
	where := htmlWhere{Places: display.Places(f.Cells)}
	if len(f.Widths) > 0 {
		where.Widths = display.DescribeWidths(f.Widths)
	}
	return where
}

func categoryOf(f report.Finding) string {
	return cmp.Or(f.Category, string(display.RuleOf(f).Category))
}

// categoryName is empty for a rule with no category.
func categoryName(letter string) string { return sentence(matrix.Category(letter).Title()) }

func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Package htmlreport writes a report as one HTML file, with its pictures.
package htmlreport

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

var (
	//go:embed assets/report.html
	templateSource string
	//go:embed assets/entry.html
	entrySource string
	//go:embed assets/theme.css
	themeStyle string
	//go:embed assets/grid.css
	gridStyle string
	//go:embed assets/entries.css
	entriesStyle string
	//go:embed assets/filters.js
	filtersScript string
	//go:embed assets/history.js
	historyScript string
	//go:embed assets/report.js
	reportScript string

	htmlTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{"count": display.Count}).Parse(entrySource + templateSource))
	})
)

// htmlPage is all that the template shows.
type htmlPage struct {
	Assets
	Tool, Summary string
	// Verdict is the heading, and Tone its class.
	Verdict, Tone string
	// Site is what the names of all the pages start with. It is left out of each.
	Site  string
	Noun  string
	Scope string
	Notes []string
	Grid  *grid

	Failures, Problems htmlSection
	Others             []htmlSection
	Tiles              []htmlTile
	Filters            []htmlFilter
	HasPictures        bool
	HasAfterPictures   bool

	extraPictureBytes int
}

type htmlSection struct {
	ID, Title, Lead string
	Entries         []htmlEntry
}

type htmlTile struct {
	Kind                   display.Kind
	Number                 int
	Label, Detail, Section string
}

// Assets are a report's style sheet and script, with the content security policy that allows just those.
type Assets struct {
	Style  template.CSS
	Script template.JS
	Policy string
}

// NewAssets puts the style sheet after the theme that all reports share.
func NewAssets(style, script string) Assets {
	// A browser hashes the text with its line ends normalised, and git may have changed ours.
	lineFeeds := strings.NewReplacer("\r\n", "\n")
	style, script = lineFeeds.Replace(themeStyle+style), lineFeeds.Replace(script)
	policy := fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'", policyHash(style), policyHash(script))
	return Assets{template.CSS(style), template.JS(script), policy}
}

// Write writes the whole report.
func Write(w io.Writer, r *report.Report) error {
	entries := display.Entries(r)
	linkKnown(r, entries)
	slices.SortStableFunc(entries, func(a, b display.Entry) int { return cmp.Compare(urgency(b), urgency(a)) })
	page := &htmlPage{
		Assets: NewAssets(gridStyle+entriesStyle, filtersScript+historyScript+reportScript),
		Tool:   r.Tool, Summary: display.SummaryLine(r, entries), Notes: display.Notes(r), Noun: "page", Grid: newGrid(r, entries),
	}
	if r.Tool == report.CSSTool {
		page.Noun = "file"
	}
	page.Site = page.Grid.names.site
	page.addVerdict(r, entries)
	page.addSections(entries)
	page.addFilters(entries)

	var text strings.Builder
	if err := htmlTemplate().Execute(&text, page); err != nil {
		return fmt.Errorf("cannot make the HTML report: %w", err)
	}
	_, err := io.WriteString(w, display.ReplaceUnsafe(text.String(), func(char rune) string {
		if char == '\n' {
			return "\n"
		}
		return display.SpellOut(char)
	}))
	return err
}

// urgency puts errors first, then the warnings that are about a layout.
func urgency(e display.Entry) int {
	switch {
	case e.Kind == display.KindError:
		return 2
	case e.Kind == display.KindWarning && e.First().Category != "":
		return 1
	}
	return 0
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (p *htmlPage) addVerdict(r *report.Report, entries []display.Entry) {
	s, errors := r.Summary(), display.TallyOf(entries, display.KindError).Entries
	adjective := ""
	if s.Known > 0 {
		adjective = "new "
	}
	switch {
	case r.ExitCode() == report.ExitTrouble && errors > 0:
		p.Verdict, p.Tone = display.Count(errors, adjective+"problem")+" in an incomplete audit", "error"
	case r.ExitCode() == report.ExitTrouble:
		p.Verdict, p.Tone = "The audit is incomplete", "failed"
	case errors > 0:
		p.Verdict, p.Tone = display.Count(errors, adjective+"problem")+" to fix", "error"
	case s.Skipped+s.Undecided > 0 || len(r.Scope.Off) > 0:
		p.Verdict, p.Tone = "No "+adjective+"errors in what was checked", "clean"
	default:
		p.Verdict, p.Tone = "No "+adjective+"errors", "clean"
	}
	p.Scope = display.Count(s.Targets, p.Noun)
	if viewports := p.Grid.viewports; viewports > 0 {
		p.Scope += " at " + display.Count(viewports, "viewport")
	}
	if r.Incomplete {
		p.Notes = append(p.Notes, display.Interrupted)
	}
}

func (p *htmlPage) addSections(entries []display.Entry) {
	section := func(id, title, lead string, kinds ...display.Kind) htmlSection {
		made := htmlSection{ID: id, Title: title, Lead: lead}
		for i, e := range entries {
			if slices.Contains(kinds, e.Kind) {
				made.Entries = append(made.Entries, p.entry(i, e))
			}
		}
		for _, k := range kinds {
			if t := display.TallyOf(entries, k); k != display.KindIgnored && (t.Entries > 0 || id == "problems") {
				tile := htmlTile{Kind: k, Number: t.Entries, Label: kindNames[k].many, Section: id}
				if t.Entries == 1 {
					tile.Label = kindNames[k].one
				}
				if delete(t.Pages, ""); len(t.Pages) > 0 {
					tile.Detail = "on " + display.Count(len(t.Pages), p.Noun)
				}
				p.Tiles = append(p.Tiles, tile)
			}
		}
		return made
	}
	p.Problems = section("problems", "Problems", "Findings with one cause are one problem. An error fails the run. A warning might be intentional, and does not fail it.", display.KindError, display.KindWarning)
	p.Failures = section("failures", "Could not be audited", "Whatever is wrong here is missing from this report.", display.KindFailed)
	p.Others = slices.DeleteFunc([]htmlSection{
		section("skipped", "Not checked", "Checks that did not run, or could not decide. None of them is a pass.", display.KindSkipped, display.KindUndecided),
		section("known", "Known findings", "These are in the baseline and no worse, so they do not fail the run.", display.KindKnown),
		section("fixed", "Fixed since the baseline", "These were looked for, and are gone.", display.KindFixed),
		section("exemptions", "Exemptions", "Places where a rule is turned off or loosened, and what allows that.", display.KindExempt),
		section("ignored", "Ignored", "Boxes that cross an edge harmlessly.", display.KindIgnored),
	}, func(s htmlSection) bool { return len(s.Entries) == 0 })
}

var kindNames = map[display.Kind]struct{ one, many string }{
	display.KindError: {"Error", "Errors"}, display.KindWarning: {"Warning", "Warnings"}, display.KindFailed: {"Failure", "Failures"},
	display.KindSkipped: {"Skipped", "Skipped"}, display.KindUndecided: {"Undecided", "Undecided"}, display.KindKnown: {"Known", "Known"},
	display.KindFixed: {"Fixed", "Fixed"}, display.KindExempt: {"Exemption", "Exemptions"}, display.KindIgnored: {"Ignored", "Ignored"},
}

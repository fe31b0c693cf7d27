package report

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
)

var (
	//go:embed html/report.html
	htmlSource string
	//go:embed html/theme.css
	themeStyle string
	//go:embed html/grid.css
	gridStyle string
	//go:embed html/entries.css
	entriesStyle string
	//go:embed html/report.js
	htmlScript string

	htmlTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("").Funcs(template.FuncMap{"count": count}).Parse(htmlSource))
	})
)

// htmlPage is all that the template shows.
type htmlPage struct {
	Policy        string
	Style         template.CSS
	Script        template.JS
	Tool, Summary string
	// Verdict is the heading, and Tone its class.
	Verdict, Tone string
	// Site is what the names of all the pages start with. It is left out of each.
	Site  string
	Noun  string
	Scope string
	Notes []string
	Grid  *grid

	Failures, Findings htmlSection
	Others             []htmlSection
	Tiles              []htmlTile
	Filters            []htmlFilter
	HasPictures        bool
}

type htmlSection struct {
	ID, Title, Lead string
	Entries         []htmlEntry
}

type htmlTile struct {
	Kind                   kind
	Number                 int
	Label, Detail, Section string
}

func (r *Report) writeHTML(w io.Writer) error {
	entries := r.entries()
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(urgency(b), urgency(a)) })
	// A browser hashes the text with its line ends normalised, and git may have changed ours.
	lineFeeds := strings.NewReplacer("\r\n", "\n")
	style, script := lineFeeds.Replace(themeStyle+gridStyle+entriesStyle), lineFeeds.Replace(htmlScript)
	page := &htmlPage{
		Policy: fmt.Sprintf("default-src 'none'; img-src data:; style-src %s; script-src %s; base-uri 'none'; form-action 'none'",
			policyHash(style), policyHash(script)),
		Style: template.CSS(style), Script: template.JS(script),
		Tool: r.Tool, Summary: r.summaryLine(entries), Notes: r.notes(), Noun: "page", Grid: r.newGrid(entries),
	}
	if r.Tool == CSSTool {
		page.Noun = "file"
	}
	page.Site = page.Grid.site
	page.addVerdict(r, entries)
	page.addSections(entries)
	page.addFilters(entries)

	var text strings.Builder
	if err := htmlTemplate().Execute(&text, page); err != nil {
		return fmt.Errorf("cannot make the HTML report: %w", err)
	}
	_, err := io.WriteString(w, replaceUnsafe(text.String(), func(char rune) string {
		if char == '\n' {
			return "\n"
		}
		return spellOut(char)
	}))
	return err
}

// urgency puts errors first, then the warnings that are about a layout.
func urgency(e entry) int {
	switch {
	case e.kind == kindError:
		return 2
	case e.kind == kindWarning && e.first().Category != "":
		return 1
	}
	return 0
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

func (p *htmlPage) addVerdict(r *Report, entries []entry) {
	s, errors := r.Summary(), tallyOf(entries, kindError).entries
	adjective := ""
	if s.Known > 0 {
		adjective = "new "
	}
	switch {
	case r.ExitCode() == ExitTrouble && errors > 0:
		p.Verdict, p.Tone = count(errors, adjective+"error")+" in an incomplete audit", "error"
	case r.ExitCode() == ExitTrouble:
		p.Verdict, p.Tone = "The audit is incomplete", "failed"
	case errors > 0:
		p.Verdict, p.Tone = count(errors, adjective+"error")+" to fix", "error"
	case s.Skipped+s.Undecided > 0:
		p.Verdict, p.Tone = "No "+adjective+"errors in what was judged", "clean"
	default:
		p.Verdict, p.Tone = "No "+adjective+"errors", "clean"
	}
	p.Scope = count(s.Targets, p.Noun)
	if viewports := p.Grid.viewports; viewports > 0 {
		p.Scope += " at " + count(viewports, "viewport")
	}
	if r.Incomplete {
		p.Notes = append(p.Notes, interrupted)
	}
}

func (p *htmlPage) addSections(entries []entry) {
	section := func(id, title, lead string, kinds ...kind) htmlSection {
		made := htmlSection{ID: id, Title: title, Lead: lead}
		for i, e := range entries {
			if slices.Contains(kinds, e.kind) {
				made.Entries = append(made.Entries, p.entry(i, e))
			}
		}
		for _, k := range kinds {
			if t := tallyOf(entries, k); k != kindHarmless && (t.entries > 0 || id == "findings") {
				tile := htmlTile{Kind: k, Number: t.entries, Label: kindNames[k].many, Section: id}
				if t.entries == 1 {
					tile.Label = kindNames[k].one
				}
				if delete(t.pages, ""); len(t.pages) > 0 {
					tile.Detail = "on " + count(len(t.pages), p.Noun)
				}
				p.Tiles = append(p.Tiles, tile)
			}
		}
		return made
	}
	p.Findings = section("findings", "Findings", "An error fails the run. A warning may be a design.", kindError, kindWarning)
	p.Failures = section("failures", "Could not be audited", "Whatever is wrong here is missing from this report.", kindFailed)
	p.Others = slices.DeleteFunc([]htmlSection{
		section("skipped", "Not judged", "Checks that did not run, or could not decide. None of them is a pass.", kindSkipped, kindUndecided),
		section("known", "Known findings", "These are in the baseline and no worse, so they do not fail the run.", kindKnown),
		section("fixed", "Fixed since the baseline", "These were looked for, and are gone.", kindFixed),
		section("exemptions", "Exemptions", "Places where a rule was set aside, and on what authority.", kindExempt),
		section("harmless", "Let pass", "Boxes that cross an edge harmlessly.", kindHarmless),
	}, func(s htmlSection) bool { return len(s.Entries) == 0 })
}

var kindNames = map[kind]struct{ one, many string }{
	kindError: {"Error", "Errors"}, kindWarning: {"Warning", "Warnings"}, kindFailed: {"Failure", "Failures"},
	kindSkipped: {"Skipped", "Skipped"}, kindUndecided: {"Undecided", "Undecided"}, kindKnown: {"Known", "Known"},
	kindFixed: {"Fixed", "Fixed"}, kindExempt: {"Exemption", "Exemptions"}, kindHarmless: {"Harmless", "Harmless"},
}

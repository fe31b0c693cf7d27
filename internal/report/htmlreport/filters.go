package htmlreport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

type htmlFilter struct {
	Name, Label string
	Options     []htmlOption
}

// IsUseful reports whether the filter can tell entries apart. Only some entries have a success criterion, so one is enough.
func (f htmlFilter) IsUseful() bool {
	return len(f.Options) > 1 || f.Name == "wcag" && len(f.Options) > 0
}

type htmlOption struct{ Value, Label string }

// entryFacts is the Facts of report.js.
type entryFacts struct {
	Severity display.Kind `json:"severity"`
	Category string       `json:"category"`
	Rule     string       `json:"rule"`
	WCAG     []string     `json:"wcag,omitempty"`
	Places   []entryPlace `json:"places"`
}

// entryPlace is some pages, and the viewport, state and variant of each cell in which an entry shows on each. Empty stands for all.
type entryPlace struct {
	Pages []string    `json:"pages"`
	Cells [][3]string `json:"cells"`
}

const noCategory = "none"

func (g *grid) facts(e display.Entry) string {
	facts := entryFacts{Severity: e.Kind, Category: cmp.Or(categoryOf(e.First()), noCategory), Rule: e.First().Rule, WCAG: e.WCAG()}
	positions := map[string]int{}
	for _, page := range e.Pages {
		cells := g.cellsOf(e, page)
		key := fmt.Sprintf("%q", cells)
		if _, known := positions[key]; !known {
			positions[key], facts.Places = len(facts.Places), append(facts.Places, entryPlace{[]string{}, cells})
		}
		if place := &facts.Places[positions[key]]; g.rowOf[page.Target] != nil {
			place.Pages = append(place.Pages, strconv.Itoa(g.rowOf[page.Target].Index))
		} else if page.Target != "" {
			place.Pages = append(place.Pages, "outside the grid")
		}
	}
	// Strings and lists of them always encode.
	text, _ := json.Marshal(facts)
	return string(text)
}

func (g *grid) cellsOf(e display.Entry, page report.Finding) [][3]string {
	cells := [][3]string{}
	add := func(column, state string, variant matrix.VariantName) {
		if cell := [3]string{column, cmp.Or(state, matrix.DefaultState), cmp.Or(string(variant), noVariant)}; !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	for _, cell := range page.Cells {
		add(g.viewportColumnOf(page, cell), cell.State, cell.Name)
		if len(page.Widths) > 0 {
			add(g.columnOf(page, report.Cell{}), cell.State, "")
		}
	}
	if len(page.Cells) == 0 {
		for _, column := range g.columnsOf(e, page) {
			add(column, "", "")
		}
	}
	return cells
}

func (p *htmlPage) addFilters(entries []display.Entry) {
	var severities, categories, rules, criteria, viewports, variants, states, pages []htmlOption
	add := func(options *[]htmlOption, value, label string) {
		if option := (htmlOption{value, label}); value != "" && !slices.Contains(*options, option) {
			*options = append(*options, option)
		}
	}
	for _, e := range entries {
		category := categoryOf(e.First())
		add(&severities, string(e.Kind), kindNames[e.Kind].many)
		add(&categories, cmp.Or(category, noCategory), cmp.Or(categoryName(category), "No category"))
		add(&rules, e.First().Rule, e.First().Rule)
		for _, criterion := range e.WCAG() {
			add(&criteria, criterion, display.Criteria([]string{criterion}))
		}
		for _, page := range e.Pages {
			for _, cell := range page.Cells {
				add(&states, cell.State, cell.State)
			}
		}
	}
	for _, column := range p.Grid.Columns {
		add(&viewports, column.Viewport, column.Viewport)
		add(&variants, column.Variant, strings.Replace(column.Variant, noVariant, "No variant", 1))
	}
	for _, row := range p.Grid.Rows {
		pages = append(pages, htmlOption{strconv.Itoa(row.Index), row.Name})
	}
	for _, options := range [][]htmlOption{categories, rules, criteria, pages} {
		slices.SortStableFunc(options, func(a, b htmlOption) int { return cmp.Compare(a.Label, b.Label) })
	}
	if len(entries) > 0 {
		p.Filters = []htmlFilter{
			{"severity", "Severity", severities}, {"category", "Category", categories}, {"rule", "Rule", rules}, {"wcag", "WCAG", criteria},
			{"viewport", "Viewport", viewports}, {"variant", "Variant", variants}, {"state", "State", states}, {"page", sentence(p.Noun), pages},
		}
	}
}

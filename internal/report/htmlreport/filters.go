package htmlreport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

type htmlFilter struct {
	Name, Label string
	Options     []htmlOption
}

type htmlOption struct{ Value, Label string }

// entryFacts is the Facts of report.js.
type entryFacts struct {
	Severity display.Kind `json:"severity"`
	Category string       `json:"category"`
	Rule     string       `json:"rule"`
	Places   []entryPlace `json:"places"`
}

// entryPlace is some pages, and the pairs of column and state in which an entry shows on each. Empty stands for all.
type entryPlace struct {
	Pages []string    `json:"pages"`
	Cells [][2]string `json:"cells"`
}

const noCategory = "none"

func (g *grid) facts(e display.Entry) string {
	facts := entryFacts{Severity: e.Kind, Category: cmp.Or(categoryOf(e.First()), noCategory), Rule: e.First().Rule}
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

func (g *grid) cellsOf(e display.Entry, page report.Finding) [][2]string {
	cells := [][2]string{}
	add := func(column, state string) {
		if cell := [2]string{column, cmp.Or(state, matrix.DefaultState)}; !slices.Contains(cells, cell) {
			cells = append(cells, cell)
		}
	}
	for _, cell := range page.Cells {
		add(g.columnOf(page, cell), cell.State)
		if len(page.Widths) > 0 {
			add(g.columnOf(page, report.Cell{}), cell.State)
		}
	}
	if len(page.Cells) == 0 {
		for _, column := range g.columnsOf(e, page) {
			add(column, "")
		}
	}
	return cells
}

func (p *htmlPage) addFilters(entries []display.Entry) {
	var severities, categories, rules, viewports, states, pages []htmlOption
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
		for _, page := range e.Pages {
			for _, cell := range page.Cells {
				add(&states, cell.State, cell.State)
			}
		}
	}
	for _, column := range p.Grid.Columns {
		add(&viewports, column.ID, column.ID)
	}
	for _, row := range p.Grid.Rows {
		pages = append(pages, htmlOption{strconv.Itoa(row.Index), row.Name})
	}
	for _, options := range [][]htmlOption{categories, rules, pages} {
		slices.SortStableFunc(options, func(a, b htmlOption) int { return cmp.Compare(a.Label, b.Label) })
	}
	if len(entries) > 0 {
		p.Filters = []htmlFilter{
			{"severity", "Severity", severities}, {"category", "Category", categories}, {"rule", "Rule", rules},
			{"viewport", "Viewport", viewports}, {"state", "State", states}, {"page", sentence(p.Noun), pages},
		}
	}
}

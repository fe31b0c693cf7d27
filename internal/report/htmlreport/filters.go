package htmlreport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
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

// entryFacts is the ReportFacts of filters.js.
type entryFacts struct {
	Severity display.Kind   `json:"severity"`
	Findings []findingFacts `json:"findings"`
}

// findingFacts is the findings that differ only in their pages. A cell is a viewport, a state and a variant. An empty
// page, or no cells, stands for all.
type findingFacts struct {
	Category string      `json:"category"`
	Rule     string      `json:"rule"`
	WCAG     []string    `json:"wcag,omitempty"`
	Cells    [][3]string `json:"cells"`
	Pages    []string    `json:"pages"`
}

const noCategory = "none"

func (g *grid) facts(e display.Entry) string {
	facts, positions := entryFacts{Severity: e.Kind}, map[string]int{}
	for _, f := range e.Findings {
		each := findingFacts{Category: cmp.Or(categoryOf(f), noCategory), Rule: f.Rule, WCAG: f.WCAG, Cells: g.cellsOf(e, f)}
		key := fmt.Sprintf("%q", each)
		if _, known := positions[key]; !known {
			positions[key], facts.Findings = len(facts.Findings), append(facts.Findings, each)
		}
		alike := &facts.Findings[positions[key]]
		alike.Pages = append(alike.Pages, g.names.of(f.Target).Name)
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
		add(&severities, string(e.Kind), kindNames[e.Kind].many)
		for _, f := range e.Findings {
			category := categoryOf(f)
			add(&categories, cmp.Or(category, noCategory), cmp.Or(categoryName(category), "No category"))
			add(&rules, f.Rule, f.Rule)
			for _, criterion := range f.WCAG {
				add(&criteria, criterion, display.Criteria([]string{criterion}))
			}
			for _, cell := range f.Cells {
				add(&states, cell.State, cell.State)
			}
		}
	}
	for _, column := range p.Grid.Columns {
		add(&viewports, column.Viewport, column.Viewport)
		add(&variants, column.Variant, strings.Replace(column.Variant, noVariant, "No variant", 1))
	}
	for _, row := range p.Grid.Rows {
		pages = append(pages, htmlOption{row.Name, row.Label})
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

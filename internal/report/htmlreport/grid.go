package htmlreport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

// grid is the table of pages by viewports and variants.
type grid struct {
	Columns []gridColumn
	Rows    []*gridRow
	// Legend has one cell for each mark in use.
	Legend []gridCell

	names     pageNames
	viewports int
	variants  []string
	rowOf     map[string]*gridRow
}

type gridColumn struct {
	ID, Name, Size string
	// Shape is the class that draws the device.
	Shape string
	// Viewport and Variant are what choosing one of its cells sets the filters to.
	Viewport, Variant string
}

type gridRow struct {
	pageName
	Target string
	Failed bool
	// Total counts the page's problems, each once.
	Total string
	// Entry is the id of the first entry that names the page.
	Entry string
	Cells []gridCell

	totals map[display.Kind]int
}

type gridCell struct {
	Column      gridColumn
	Mark, Label string
	Number      int
	Entry       string

	judged bool
	counts map[display.Kind]int
}

// These columns take the findings that belong to no viewport of the run.
const (
	sweepColumn = "sweep"
	otherColumn = "other"
)

func newGrid(r *report.Report, entries []display.Entry) *grid {
	g := &grid{rowOf: map[string]*gridRow{}}
	g.addColumns(r, entries)
	g.linkColumns()
	for _, target := range r.Targets {
		row := g.row(target.Target)
		for i, column := range g.Columns {
			row.Cells[i].judged = slices.Contains(target.Viewports, column.ID) || len(target.Variants[matrix.VariantName(column.ID)]) > 0 ||
				column.ID == sweepColumn && target.Sweep != nil || column.ID == otherColumn && len(target.Viewports) > 0
		}
	}
	for _, e := range entries {
		for _, page := range e.Pages {
			if page.Target != "" && (e.IsFinding() || e.Kind == display.KindKnown || e.Kind == display.KindFailed) {
				g.row(page.Target)
			}
		}
	}
	for i, e := range entries {
		findings := byPage(e)
		for _, page := range e.Pages {
			g.count(entryID(i, e), e, findings[page.Target])
		}
	}
	g.finish(r.Incomplete)
	return g
}

func (g *grid) addColumns(r *report.Report, entries []display.Entry) {
	swept := false
	for _, target := range r.Targets {
		swept = swept || target.Sweep != nil
		for _, id := range target.Viewports {
			if !g.hasColumn(id) && !isZoom(target, id) {
				g.Columns = append(g.Columns, viewportColumn(id))
			}
		}
	}
	g.viewports = len(g.Columns)
	if swept {
		g.Columns = append(g.Columns, gridColumn{ID: sweepColumn, Name: "Sweep", Size: "between", Shape: "between"})
	}
	g.variants = variantsOf(r)
	for _, name := range g.variants {
		g.Columns = append(g.Columns, variantColumn(name))
	}
	for _, e := range entries {
		inOther := func(page report.Finding) bool { return slices.Contains(g.columnsOf(e, page), otherColumn) }
		if slices.ContainsFunc(e.Findings, inOther) {
			g.Columns = append(g.Columns, gridColumn{ID: otherColumn, Name: "Other", Size: "any size", Shape: "any"})
			return
		}
	}
}

func viewportColumn(id string) gridColumn {
	viewport, err := matrix.ParseViewport(id)
	if err != nil {
		return gridColumn{ID: id, Name: id, Shape: "any"}
	}
	column := gridColumn{ID: id, Name: fmt.Sprint(viewport.Width), Size: fmt.Sprint("×", viewport.Height), Shape: string(viewport.Device)}
	if viewport.Mobile() && viewport.Landscape() {
		column.Shape += " turned"
	}
	return column
}

func (g *grid) hasColumn(id string) bool {
	return slices.ContainsFunc(g.Columns, func(column gridColumn) bool { return column.ID == id })
}

// columnOf finds a place for a cell at any viewport, since no finding may be missing from the grid.
func (g *grid) columnOf(page report.Finding, cell report.Cell) string {
	if slices.Contains(g.variants, string(cell.Name)) {
		return string(cell.Name)
	}
	return g.viewportColumnOf(page, cell)
}

func (g *grid) viewportColumnOf(page report.Finding, cell report.Cell) string {
	switch {
	case g.hasColumn(cell.Viewport):
		return cell.Viewport
	case len(page.Widths) > 0 && g.hasColumn(sweepColumn):
		return sweepColumn
	}
	return otherColumn
}

// columnsOf is empty for what holds in every column, as a failure does.
func (g *grid) columnsOf(e display.Entry, page report.Finding) (columns []string) {
	if e.Kind == display.KindFixed {
		return nil
	}
	for _, cell := range page.Cells {
		columns = append(columns, g.columnOf(page, cell))
	}
	if len(page.Widths) > 0 {
		columns = append(columns, g.columnOf(page, report.Cell{}))
	}
	if len(columns) == 0 && (e.IsFinding() || e.Kind == display.KindKnown) {
		return []string{otherColumn}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

func (g *grid) row(target string) *gridRow {
	if g.rowOf[target] == nil {
		row := &gridRow{Target: target, totals: map[display.Kind]int{}}
		for _, column := range g.Columns {
			row.Cells = append(row.Cells, gridCell{Column: column, counts: map[display.Kind]int{}})
		}
		g.rowOf[target], g.Rows = row, append(g.Rows, row)
	}
	return g.rowOf[target]
}

// count takes an entry's findings on one page, with the leading one first.
func (g *grid) count(id string, e display.Entry, findings []report.Finding) {
	rows, lead := g.Rows, findings[0]
	if row := g.rowOf[lead.Target]; row != nil {
		rows = []*gridRow{row}
		row.Entry, row.Failed = cmp.Or(row.Entry, id), row.Failed || e.Kind == display.KindFailed
		row.totals[kindOf(e, lead)]++
	} else if lead.Target != "" {
		return
	}
	if e.Kind == display.KindFixed || e.Kind == display.KindExempt || e.Kind == display.KindIgnored {
		return
	}
	kinds := map[string]display.Kind{}
	for _, f := range findings {
		columns := g.columnsOf(e, f)
		for _, column := range g.Columns {
			if (len(columns) == 0 || slices.Contains(columns, column.ID)) && kinds[column.ID] != display.KindError {
				kinds[column.ID] = g.kindIn(column.ID, kindOf(e, f), f)
			}
		}
	}
	for _, row := range rows {
		for i := range row.Cells {
			if cell := &row.Cells[i]; kinds[cell.Column.ID] != "" {
				cell.counts[kinds[cell.Column.ID]]++
				cell.Entry = cmp.Or(cell.Entry, id)
			}
		}
	}
}

// kindOf allows for a problem that is an error on one page and a warning on another.
func kindOf(e display.Entry, f report.Finding) display.Kind {
	if e.IsFinding() {
		return display.Kind(f.Severity)
	}
	return e.Kind
}

// kindIn is a warning for an error that was proved only in other columns.
func (g *grid) kindIn(column string, kind display.Kind, page report.Finding) display.Kind {
	here := slices.DeleteFunc(slices.Clone(page.Cells), func(cell report.Cell) bool { return g.columnOf(page, cell) != column })
	if kind == display.KindError && column != sweepColumn && len(here) > 0 && !slices.ContainsFunc(here, func(cell report.Cell) bool { return !cell.Warning }) {
		return display.KindWarning
	}
	return kind
}

var marks = []gridCell{
	{Mark: "error", Label: "Errors"}, {Mark: "warning", Label: "Warnings"}, {Mark: "known", Label: "Known findings"},
	{Mark: "clean", Label: "Clean"}, {Mark: "partial", Label: "Checked in part"}, {Mark: "unjudged", Label: "Not checked"},
}

// finish marks the cells, and puts the worst pages first.
func (g *grid) finish(interrupted bool) {
	used := map[string]bool{}
	for _, row := range g.Rows {
		for i := range row.Cells {
			cell := &row.Cells[i]
			cell.mark(interrupted)
			used[cell.Mark] = true
		}
	}
	g.Legend = slices.DeleteFunc(slices.Clone(marks), func(cell gridCell) bool { return !used[cell.Mark] })
	var targets []string
	for _, row := range g.Rows {
		targets = append(targets, row.Target)
	}
	g.names = newPageNames(targets)
	for _, row := range g.Rows {
		row.pageName, row.Total = g.names.of(row.Target), row.total()
	}
	slices.SortStableFunc(g.Rows, func(a, b *gridRow) int {
		if a.Failed != b.Failed {
			return map[bool]int{true: -1, false: 1}[a.Failed]
		}
		return cmp.Or(b.totals[display.KindError]-a.totals[display.KindError], b.totals[display.KindWarning]-a.totals[display.KindWarning])
	})
}

var countedKinds = []display.Kind{display.KindError, display.KindWarning, display.KindKnown}

// phrases is such as "2 errors" and "1 warning".
func phrases(counts map[display.Kind]int) (said []string) {
	for _, k := range countedKinds {
		if counts[k] > 0 {
			said = append(said, display.Count(counts[k], strings.Replace(string(k), "known", "known finding", 1)))
		}
	}
	return said
}

func (r *gridRow) total() string {
	said := phrases(r.totals)
	switch {
	case len(said) > 0 || r.Failed:
		return strings.Join(said, ", ")
	case slices.ContainsFunc(r.Cells, func(cell gridCell) bool { return cell.Mark != "clean" }):
		return "no problems in what was checked"
	}
	return "no problems"
}

func (c *gridCell) mark(interrupted bool) {
	said := phrases(c.counts)
	if worst := slices.IndexFunc(countedKinds, func(k display.Kind) bool { return c.counts[k] > 0 }); worst >= 0 {
		c.Mark, c.Number = string(countedKinds[worst]), c.counts[countedKinds[worst]]
	}
	switch partial := interrupted || c.counts[display.KindSkipped]+c.counts[display.KindUndecided]+c.counts[display.KindFailed] > 0; {
	case !c.judged && c.Mark == "":
		c.Mark, said = "unjudged", []string{"not checked"}
	case partial:
		c.Mark, said = cmp.Or(c.Mark, "partial"), append(said, "checked in part")
	case c.Mark == "":
		c.Mark, said = "clean", []string{"clean"}
	}
	c.Label = strings.Join(said, ", ")
}

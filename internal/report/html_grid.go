package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/matrix"
)

// grid is the table of pages by viewports.
type grid struct {
	Columns []gridColumn
	Rows    []*gridRow
	// Legend has one cell for each mark in use.
	Legend []gridCell

	site      string
	viewports int
	rowOf     map[string]*gridRow
}

type gridColumn struct {
	ID, Name, Size string
	// Shape is the class that draws the device.
	Shape string
}

type gridRow struct {
	Index        int
	Target, Name string
	Failed       bool
	// Entry is the id of the first entry that names the page.
	Entry string
	Cells []gridCell

	errors, warnings int
}

type gridCell struct {
	Column, Mark, Label string
	Number              int
	Entry               string

	judged bool
	counts map[kind]int
}

// These columns take the findings that belong to no row of the run.
const (
	sweepColumn = "sweep"
	otherColumn = "other"
)

func (r *Report) newGrid(entries []entry) *grid {
	g := &grid{rowOf: map[string]*gridRow{}}
	g.addColumns(r, entries)
	for _, target := range r.Targets {
		row := g.row(target.Target)
		for i, column := range g.Columns {
			row.Cells[i].judged = slices.Contains(target.Viewports, column.ID) || column.ID == sweepColumn && target.Sweep != nil ||
				column.ID == otherColumn && len(target.Viewports) > 0
		}
	}
	for _, e := range entries {
		for _, page := range e.pages {
			if page.Target != "" && (e.isFinding() || e.kind == kindKnown || e.kind == kindFailed) {
				g.row(page.Target)
			}
		}
	}
	for i, e := range entries {
		for _, page := range e.pages {
			g.count(entryID(i), e, page)
		}
	}
	g.finish(r.Incomplete)
	return g
}

func entryID(index int) string { return fmt.Sprint("entry-", index+1) }

func (g *grid) addColumns(r *Report, entries []entry) {
	swept := false
	for _, target := range r.Targets {
		swept = swept || target.Sweep != nil
		for _, id := range target.Viewports {
			if !g.hasColumn(id) {
				g.Columns = append(g.Columns, viewportColumn(id))
			}
		}
	}
	g.viewports = len(g.Columns)
	if swept {
		g.Columns = append(g.Columns, gridColumn{sweepColumn, "Sweep", "between", "between"})
	}
	for _, e := range entries {
		inOther := func(page Finding) bool { return slices.Contains(g.columnsOf(e, page), otherColumn) }
		if slices.ContainsFunc(e.pages, inOther) {
			g.Columns = append(g.Columns, gridColumn{otherColumn, "Other", "any size", "any"})
			return
		}
	}
}

func viewportColumn(id string) gridColumn {
	row, err := matrix.ParseViewport(id)
	if err != nil {
		return gridColumn{ID: id, Name: id, Shape: "any"}
	}
	column := gridColumn{ID: id, Name: fmt.Sprint(row.Width), Size: fmt.Sprint("×", row.Height), Shape: string(row.Device)}
	if row.Mobile() && row.Landscape() {
		column.Shape += " turned"
	}
	return column
}

func (g *grid) hasColumn(id string) bool {
	return slices.ContainsFunc(g.Columns, func(column gridColumn) bool { return column.ID == id })
}

// columnOf finds a place for a cell at any viewport, since no finding may be missing from the grid.
func (g *grid) columnOf(page Finding, cell Cell) string {
	switch {
	case g.hasColumn(cell.Viewport):
		return cell.Viewport
	case len(page.Widths) > 0 && g.hasColumn(sweepColumn):
		return sweepColumn
	}
	return otherColumn
}

// columnsOf is empty for what holds in every column, as a failure does.
func (g *grid) columnsOf(e entry, page Finding) (columns []string) {
	if e.kind == kindFixed {
		return nil
	}
	for _, cell := range page.Cells {
		columns = append(columns, g.columnOf(page, cell))
	}
	if len(page.Widths) > 0 {
		columns = append(columns, g.columnOf(page, Cell{}))
	}
	if len(columns) == 0 && (e.isFinding() || e.kind == kindKnown) {
		return []string{otherColumn}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

func (g *grid) row(target string) *gridRow {
	if g.rowOf[target] == nil {
		row := &gridRow{Index: len(g.Rows), Target: target}
		for _, column := range g.Columns {
			row.Cells = append(row.Cells, gridCell{Column: column.ID, counts: map[kind]int{}})
		}
		g.rowOf[target], g.Rows = row, append(g.Rows, row)
	}
	return g.rowOf[target]
}

func (g *grid) count(id string, e entry, page Finding) {
	rows := g.Rows
	if row := g.rowOf[page.Target]; row != nil {
		rows = []*gridRow{row}
		row.Entry, row.Failed = cmp.Or(row.Entry, id), row.Failed || e.kind == kindFailed
	} else if page.Target != "" {
		return
	}
	if e.kind == kindFixed || e.kind == kindExempt || e.kind == kindHarmless {
		return
	}
	columns := g.columnsOf(e, page)
	for _, row := range rows {
		for i := range row.Cells {
			if cell := &row.Cells[i]; len(columns) == 0 || slices.Contains(columns, cell.Column) {
				cell.counts[e.kind]++
				cell.Entry = cmp.Or(cell.Entry, id)
			}
		}
	}
}

var marks = []gridCell{
	{Mark: "error", Label: "Errors"}, {Mark: "warning", Label: "Warnings"}, {Mark: "known", Label: "Known findings"},
	{Mark: "clean", Label: "Clean"}, {Mark: "partial", Label: "Judged in part"}, {Mark: "unjudged", Label: "Not judged"},
}

// finish marks the cells, and puts the worst pages first.
func (g *grid) finish(interrupted bool) {
	used := map[string]bool{}
	for _, row := range g.Rows {
		for i := range row.Cells {
			cell := &row.Cells[i]
			cell.mark(interrupted)
			used[cell.Mark] = true
			row.errors, row.warnings = row.errors+cell.counts[kindError], row.warnings+cell.counts[kindWarning]
		}
	}
	g.Legend = slices.DeleteFunc(slices.Clone(marks), func(cell gridCell) bool { return !used[cell.Mark] })
	g.site = commonFolder(g.Rows)
	for _, row := range g.Rows {
		row.Name = g.shorten(row.Target)
	}
	slices.SortStableFunc(g.Rows, func(a, b *gridRow) int {
		if a.Failed != b.Failed {
			return map[bool]int{true: -1, false: 1}[a.Failed]
		}
		return cmp.Or(b.errors-a.errors, b.warnings-a.warnings)
	})
}

func (c *gridCell) mark(interrupted bool) {
	var said []string
	for _, k := range []kind{kindKnown, kindWarning, kindError} {
		if number := c.counts[k]; number > 0 {
			noun := strings.Replace(string(k), "known", "known finding", 1)
			c.Mark, c.Number, said = string(k), number, slices.Insert(said, 0, count(number, noun))
		}
	}
	switch partial := interrupted || c.counts[kindSkipped]+c.counts[kindUndecided]+c.counts[kindFailed] > 0; {
	case !c.judged && c.Mark == "":
		c.Mark, said = "unjudged", []string{"not judged"}
	case partial:
		c.Mark, said = cmp.Or(c.Mark, "partial"), append(said, "judged in part")
	case c.Mark == "":
		c.Mark, said = "clean", []string{"clean"}
	}
	c.Label = strings.Join(said, ", ")
}

func commonFolder(rows []*gridRow) string {
	if len(rows) == 0 {
		return ""
	}
	common, _, _ := strings.Cut(rows[0].Target, "?")
	for _, row := range rows {
		for !strings.HasPrefix(row.Target, common) {
			common = common[:len(common)-1]
		}
	}
	if common = common[:strings.LastIndexAny(common, `/\`)+1]; common == "/" || strings.HasSuffix(common, ":/") || strings.HasSuffix(common, "://") {
		return ""
	}
	return common
}

func (g *grid) shorten(name string) string {
	if name == g.site && name != "" {
		return "/"
	}
	return strings.TrimPrefix(name, g.site)
}

package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// listState is what the user has chosen in a list or on a board. It lasts while the page is open.
type listState struct {
	search  string
	filters map[string]string
	sort    *spec.Sort
}

func (a *app) listState(c *spec.Component) *listState {
	if a.lists[c] == nil {
		a.lists[c] = &listState{filters: map[string]string{}, sort: c.DefaultSort}
	}
	return a.lists[c]
}

// shownRows applies the filters, the search in some fields, and the sort.
func (a *app) shownRows(c *spec.Component, searched []string) []*row {
	state := a.listState(c)
	rows := slices.DeleteFunc(a.rows(c.DataSource), func(r *row) bool {
		for field, value := range state.filters {
			if value != "" && r.text(field) != value {
				return true
			}
		}
		found := func(field string) bool {
			return strings.Contains(strings.ToLower(r.text(field)), strings.ToLower(state.search))
		}
		return strings.TrimSpace(state.search) != "" && !slices.ContainsFunc(searched, found)
	})
	sortRows(rows, state.sort)
	return rows
}

func labelledField(name, kind, label string, control *ui.Node) *ui.Node {
	field := ui.New(ui.Field, name, ui.New(ui.Line, "", ui.Leaf(ui.Label, "", label)), control)
	field.Type = kind
	return field
}

func (a *app) searchView(c *spec.Component) *ui.Node {
	if !c.Searchable.Value {
		return nil
	}
	state := a.listState(c)
	return labelledField("", ui.SearchType, "Search", &ui.Node{Role: ui.Input, Name: "text", Text: state.search, Do: func(text string) { state.search = text }})
}

func (a *app) filterView(c *spec.Component, column spec.Column) *ui.Node {
	state := a.listState(c)
	values := append(a.column(c.DataSource, column.Field), "", state.filters[column.Field])
	slices.Sort(values)
	options := optionsView(slices.Compact(values), state.filters[column.Field], func(value string) string { return cmp.Or(value, "all") },
		func(value string) { state.filters[column.Field] = value })
	return labelledField(column.Field, ui.FilterType, header(column), options)
}

func header(column spec.Column) string { return cmp.Or(column.Header, column.Field) }

func (a *app) headView(c *spec.Component, columns []spec.Column) *ui.Node {
	head, state := ui.New(ui.Head, ""), a.listState(c)
	for _, column := range columns {
		if !column.Sortable.Value {
			head.Add(ui.Leaf(ui.Label, column.Field, header(column)))
			continue
		}
		head.Add(ui.Control(ui.Link, column.Field, header(column), func() {
			next := spec.Sort{Field: column.Field, Direction: "asc"}
			if state.sort != nil && *state.sort == next {
				next.Direction = "desc"
			}
			state.sort = &next
		}))
	}
	return head
}

func (a *app) listViews(c *spec.Component) []*ui.Node {
	columns := slices.DeleteFunc(slices.Clone(c.Columns), func(column spec.Column) bool { return !a.admits(column.Roles) })
	views := []*ui.Node{a.searchView(c)}
	var fields []string
	for _, column := range columns {
		if fields = append(fields, column.Field); column.Filterable.Value {
			views = append(views, a.filterView(c, column))
		}
	}
	if by := a.listState(c).sort; by != nil {
		sign := map[string]string{"asc": ui.Ascending, "desc": ui.Descending}[by.Direction]
		views = append(views, ui.Leaf(ui.Sort, by.Field, "Sorted by "+by.Field+" "+sign))
	}
	rows, holder := a.shownRows(c, fields), ui.Cells
	if c.DisplayAs.Value == "cards" && len(rows) > 0 {
		holder = ui.Tile
	} else {
		views = append(views, a.headView(c, columns))
	}
	for _, r := range rows {
		cells := ui.New(holder, "")
		for _, column := range columns {
			cells.Add(a.cellView(c, column, r))
		}
		views = append(views, ui.New(ui.Row, r.id(), cells, a.rowActionsView(c, r)))
	}
	if len(rows) == 0 {
		return append(views, ui.Leaf(ui.Value, "", "Nothing here yet"))
	}
	return append(views, totalsView(c.Summary.Value, rows))
}

func (a *app) cellView(c *spec.Component, column spec.Column, r *row) *ui.Node {
	value := r.text(column.Field)
	cell := pair(column.Field, header(column), cmp.Or(column.DisplayMap.Values[value], a.withCurrency(value, column.Currency.Value)))
	if toggle := column.Toggle.Value; toggle != nil {
		action := spec.RowAction{Action: "update", DataSource: toggle.DataSource, MatchField: toggle.MatchField}
		action.Values.Set(column.Field, strconv.FormatBool(value != "true"))
		cell.Children[1] = ui.Control(ui.Check, "", "", func() { a.actOnRow(action, c.DataSource, r) })
		cell.Children[1].On = value == "true"
	}
	return cell
}

func (a *app) withCurrency(value string, isCurrency bool) string {
	if _, isNumber := expr.Number(value); isCurrency && isNumber {
		return string(a.Settings.Value.Currency.Default) + value
	}
	return value
}

func totalsView(totals []spec.Total, rows []*row) *ui.Node {
	if len(totals) == 0 {
		return nil
	}
	line := ui.New(ui.Line, "summary")
	for _, total := range totals {
		var cells []string
		for _, r := range rows {
			cells = append(cells, r.text(total.Column))
		}
		line.Add(pair(total.Column, cmp.Or(total.Label, total.Function), expr.Format(expr.Reduce(strings.ToLower(total.Function), cells))))
	}
	return line
}

func (a *app) rowActionsView(c *spec.Component, r *row) *ui.Node {
	line := ui.New(ui.Line, "")
	for _, action := range c.RowActions {
		if when := action.HideWhen; a.admits(action.Roles) && (when == nil || !when.Admits(r.text(when.Field))) {
			line.Add(ui.Control(ui.Action, action.Label, action.Label, func() { a.actOnRow(action, c.DataSource, r) }))
		}
	}
	if tap := c.OnRowTap; tap != nil {
		line.Add(ui.Control(ui.Link, "open", "Open", func() {
			if a.visit(tap.Target) && tap.PopulateForm != "" {
				a.fill(tap.PopulateForm, r.Object)
			}
		}))
	}
	if len(line.Children) == 0 {
		return nil
	}
	return line
}

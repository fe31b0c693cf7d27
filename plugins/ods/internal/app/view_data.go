package app

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

func pair(field, label, value string) *ui.Node {
	return ui.New(ui.Pair, field, ui.Leaf(ui.Label, "", label), ui.Leaf(ui.Value, "", value))
}

func (a *app) statuses(c *spec.Component) []spec.Scalar {
	fields := slices.Clone(a.DataSources.Values[c.DataSource].Fields)
	for _, form := range a.allForms() {
		fields = append(fields, form.Fields...)
	}
	for _, field := range fields {
		if field.Name == c.StatusField && len(field.Options) > 0 {
			return field.Options
		}
	}
	return nil
}

func (a *app) boardView(c *spec.Component) *ui.Node {
	board, statuses := ui.New(ui.Board, c.StatusField), a.statuses(c)
	if len(statuses) == 0 {
		return board.Add(alert("This board has no columns: give the field " + c.StatusField + " some options"))
	}
	for _, status := range statuses {
		board.Add(ui.New(ui.Column, string(status), ui.Leaf(ui.Title, "", string(status))))
	}
	titleField := cmp.Or(append([]string{c.TitleField}, c.CardFields...)...)
	for _, r := range a.shownRows(c, append([]string{titleField}, c.CardFields...)) {
		card := ui.New(ui.Card, r.id(), &ui.Node{Role: ui.Grip, Text: cmp.Or(r.text(titleField), "Untitled"), Do: func(status string) {
			if rows, err := a.matching(c.DataSource, "_id", r.id()); !a.failed(err) {
				rows[0].Set(c.StatusField, status)
			}
		}})
		for _, field := range c.CardFields {
			if field != titleField && r.text(field) != "" {
				card.Add(pair(field, field, r.text(field)))
			}
		}
		board.Children[max(0, slices.Index(statuses, spec.Scalar(r.text(c.StatusField))))].Add(card.Add(a.rowActionsView(c, r)))
	}
	return board
}

func (a *app) chartViews(c *spec.Component) (views []*ui.Node) {
	if c.Title != "" {
		views = append(views, ui.Leaf(ui.Title, "", c.Title))
	}
	var groups spec.Object[[]string]
	for _, r := range a.rows(c.DataSource) {
		label := r.text(c.LabelField)
		groups.Set(label, append(groups.Values[label], r.text(c.ValueField)))
	}
	series := ui.New(ui.Series, c.ChartType)
	for label, cells := range groups.All() {
		amount := expr.Reduce(c.Aggregate, cells)
		point := pair(label, label, expr.Format(amount))
		point.Role, point.Amount = ui.Point, amount
		series.Add(point)
	}
	if len(series.Children) == 0 {
		return append(views, series, ui.Leaf(ui.Value, "", "Nothing to chart yet"))
	}
	return append(views, series)
}

func (a *app) detailViews(c *spec.Component, forms filledForms) (views []*ui.Node) {
	record := &row{}
	if c.FromForm != "" {
		// A form that does not exist shows as an empty one.
		form, _ := forms.find(c.FromForm)
		record = form.values
	} else if rows := a.rows(c.DataSource); len(rows) > 0 {
		record = rows[len(rows)-1]
	}
	var names []string
	for _, field := range c.Fields {
		names = append(names, field.Name)
	}
	if names == nil {
		names = slices.DeleteFunc(slices.Clone(record.Keys), func(name string) bool { return strings.HasPrefix(name, "_") })
	}
	for _, name := range names {
		views = append(views, pair(name, cmp.Or(c.Labels.Values[name], name), record.text(name)))
	}
	if len(views) == 0 {
		views = append(views, ui.Leaf(ui.Value, "", "Nothing to show yet"))
	}
	return views
}

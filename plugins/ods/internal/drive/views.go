package drive

import (
	"context"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// FormView implements contract.FormViewDriver.
func (d *Driver) FormView(ctx context.Context, formID string) (contract.FormView, error) {
	form, err := d.component(ctx, formID, ui.Form)
	return contract.FormView{Fields: each(form.All(ui.Field), func(field *ui.Node) contract.FieldView {
		view := contract.FieldView{Name: field.Name, ReadOnly: field.First(ui.Value) != nil, Text: field.First(ui.Value).Says()}
		if input := field.First(ui.Input); input != nil {
			view.Placeholder = input.Hint
		}
		choices := slices.DeleteFunc(field.All(ui.Option), func(option *ui.Node) bool { return option.Name == "" })
		view.Options = each(choices, func(option *ui.Node) contract.FieldOption {
			return contract.FieldOption{Value: option.Name, Label: option.Text}
		})
		return view
	})}, err
}

// KanbanView implements contract.KanbanViewDriver.
func (d *Driver) KanbanView(ctx context.Context, source string) (view contract.KanbanView, err error) {
	board, err := d.component(ctx, source, ui.Kanban)
	for _, column := range board.All(ui.Column) {
		for _, card := range column.All(ui.Card) {
			cells := map[string]string{}
			for _, pair := range card.All(ui.Pair) {
				cells[pair.Name] = pair.First(ui.Value).Says()
			}
			view.Cards = append(view.Cards, contract.KanbanCard{
				ID: card.Name, Status: column.First(ui.Title).Says(), Title: card.First(ui.Grip).Says(), Cells: cells, Actions: each(card.All(ui.Action), (*ui.Node).Says),
			})
		}
	}
	return view, err
}

// ChartView implements contract.ChartViewDriver.
func (d *Driver) ChartView(ctx context.Context, source string) (view contract.ChartView, err error) {
	chart, err := d.component(ctx, source, ui.Chart)
	for _, point := range chart.All(ui.Point) {
		value, err := strconv.ParseFloat(point.First(ui.Value).Says(), 64)
		if err != nil {
			return view, err
		}
		view.Points = append(view.Points, contract.ChartPoint{Label: point.First(ui.Label).Says(), Value: value})
	}
	return view, err
}

// HelpText implements contract.HelpDriver.
func (d *Driver) HelpText(ctx context.Context) (contract.Help, error) {
	screen, err := d.read(ctx)
	help := screen.First(ui.Notice, "help")
	return contract.Help{Overview: help.First(ui.Value, "overview").Says(), Page: help.First(ui.Value, "page").Says()}, err
}

// TourStep implements contract.TourDriver.
func (d *Driver) TourStep(ctx context.Context) (*contract.TourStep, error) {
	screen, err := d.read(ctx)
	tour := screen.First(ui.Notice, "tour")
	if tour == nil {
		return nil, err
	}
	return &contract.TourStep{Title: tour.First(ui.Title).Says(), Content: tour.First(ui.Value).Says()}, err
}

// NextTourStep implements contract.TourDriver.
func (d *Driver) NextTourStep(ctx context.Context) error {
	return d.click(ctx, "tour", func(screen *ui.Node) []*ui.Node { return named(within(screen.Shown(ui.Notice), ui.Link), "next") })
}

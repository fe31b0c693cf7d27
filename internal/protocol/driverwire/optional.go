package driverwire

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
)

// FullDriver has every method that a scenario may call.
type FullDriver interface {
	contract.Driver
	contract.ConfirmDriver
	contract.SearchDriver
	contract.ListViewDriver
	contract.ListFilterDriver
	contract.ListSortDriver
	contract.RowTapDriver
	contract.ToggleDriver
	contract.FormViewDriver
	contract.KanbanViewDriver
	contract.ChartViewDriver
	contract.HelpDriver
	contract.TourDriver
}

type (
	answerParams struct {
		Accept bool `json:"accept"`
	}
	searchParams struct {
		DataSource string `json:"dataSource"`
		Text       string `json:"text"`
	}
	filterParams struct {
		DataSource string `json:"dataSource"`
		Field      string `json:"field"`
		Value      string `json:"value"`
	}
	columnParams struct {
		DataSource string `json:"dataSource"`
		Field      string `json:"field"`
	}
	rowParams struct {
		DataSource string `json:"dataSource"`
		RowID      string `json:"rowId"`
	}
	cellParams struct {
		DataSource string `json:"dataSource"`
		RowID      string `json:"rowId"`
		Field      string `json:"field"`
	}
)

// optionalMethod is a method that only drivers with its tag have.
type optionalMethod struct {
	tag    contract.Tag
	isIn   func(contract.Driver) bool
	handle handler
}

var optionalMethods = map[string]optionalMethod{
	"answerConfirms": optional(contract.TagConfirm, func(ctx context.Context, d contract.ConfirmDriver, p answerParams) (any, error) {
		return nil, d.AnswerConfirms(ctx, p.Accept)
	}),
	"confirmPrompts": optional(contract.TagConfirm, func(ctx context.Context, d contract.ConfirmDriver, _ noParams) ([]string, error) {
		return d.ConfirmPrompts(ctx)
	}),
	"search": optional(contract.TagSearch, func(ctx context.Context, d contract.SearchDriver, p searchParams) (any, error) {
		return nil, d.Search(ctx, p.DataSource, p.Text)
	}),
	"listView": optional(contract.TagListView, func(ctx context.Context, d contract.ListViewDriver, p sourceParams) (contract.ListView, error) {
		return d.ListView(ctx, p.DataSource)
	}),
	"filterColumn": optional(contract.TagListFilter, func(ctx context.Context, d contract.ListFilterDriver, p filterParams) (any, error) {
		return nil, d.FilterColumn(ctx, p.DataSource, p.Field, p.Value)
	}),
	"clickColumnHeader": optional(contract.TagListSort, func(ctx context.Context, d contract.ListSortDriver, p columnParams) (any, error) {
		return nil, d.ClickColumnHeader(ctx, p.DataSource, p.Field)
	}),
	"clickRow": optional(contract.TagRowTap, func(ctx context.Context, d contract.RowTapDriver, p rowParams) (any, error) {
		return nil, d.ClickRow(ctx, p.DataSource, p.RowID)
	}),
	"toggleCell": optional(contract.TagToggle, func(ctx context.Context, d contract.ToggleDriver, p cellParams) (any, error) {
		return nil, d.ToggleCell(ctx, p.DataSource, p.RowID, p.Field)
	}),
	"formView": optional(contract.TagFormView, func(ctx context.Context, d contract.FormViewDriver, p formParams) (contract.FormView, error) {
		return d.FormView(ctx, p.FormID)
	}),
	"kanbanView": optional(contract.TagKanbanView, func(ctx context.Context, d contract.KanbanViewDriver, p sourceParams) (contract.KanbanView, error) {
		return d.KanbanView(ctx, p.DataSource)
	}),
	"chartView": optional(contract.TagChartView, func(ctx context.Context, d contract.ChartViewDriver, p sourceParams) (contract.ChartView, error) {
		return d.ChartView(ctx, p.DataSource)
	}),
	"helpText": optional(contract.TagHelp, func(ctx context.Context, d contract.HelpDriver, _ noParams) (contract.Help, error) {
		return d.HelpText(ctx)
	}),
	"tourStep": optional(contract.TagTour, func(ctx context.Context, d contract.TourDriver, _ noParams) (*contract.TourStep, error) {
		return d.TourStep(ctx)
	}),
	"nextTourStep": optional(contract.TagTour, func(ctx context.Context, d contract.TourDriver, _ noParams) (any, error) {
		return nil, d.NextTourStep(ctx)
	}),
}

func optional[Interface, Params, Result any](tag contract.Tag, call func(context.Context, Interface, Params) (Result, error)) optionalMethod {
	isIn := func(driver contract.Driver) bool { return is[Interface](driver) }
	handle := answer(func(ctx context.Context, driver contract.Driver, params Params) (Result, error) {
		return call(ctx, driver.(Interface), params)
	})
	return optionalMethod{tag, isIn, func(ctx context.Context, driver contract.Driver, method string, params json.RawMessage) (json.RawMessage, error) {
		if !isIn(driver) {
			return nil, Errorf(errors.ErrUnsupported, "this driver has no %s", method)
		}
		return handle(ctx, driver, method, params)
	}}
}

// TagOf is the tag of an optional method, and empty for any other.
func TagOf(method string) contract.Tag { return optionalMethods[method].tag }

// capabilities leaves out the tags whose methods a driver lacks. One that embeds another inherits its tags, but not those methods.
func capabilities(ctx context.Context, driver contract.Driver, _ noParams) (contract.Support, error) {
	support, err := driver.Capabilities(ctx)
	support.Tags = slices.Clone(support.Tags)
	for _, method := range optionalMethods {
		if !method.isIn(driver) {
			support.Tags = slices.DeleteFunc(support.Tags, func(tag contract.Tag) bool { return tag == method.tag })
		}
	}
	return support, err
}

func (c client) AnswerConfirms(ctx context.Context, accept bool) error {
	return c.do(ctx, "answerConfirms", answerParams{accept})
}

func (c client) ConfirmPrompts(ctx context.Context) ([]string, error) {
	return ask[[]string](ctx, c, "confirmPrompts", nil)
}

func (c client) Search(ctx context.Context, dataSource, text string) error {
	return c.do(ctx, "search", searchParams{dataSource, text})
}

func (c client) ListView(ctx context.Context, dataSource string) (contract.ListView, error) {
	return ask[contract.ListView](ctx, c, "listView", sourceParams{dataSource})
}

func (c client) FilterColumn(ctx context.Context, dataSource, field, value string) error {
	return c.do(ctx, "filterColumn", filterParams{dataSource, field, value})
}

func (c client) ClickColumnHeader(ctx context.Context, dataSource, field string) error {
	return c.do(ctx, "clickColumnHeader", columnParams{dataSource, field})
}

func (c client) ClickRow(ctx context.Context, dataSource, rowID string) error {
	return c.do(ctx, "clickRow", rowParams{dataSource, rowID})
}

func (c client) ToggleCell(ctx context.Context, dataSource, rowID, field string) error {
	return c.do(ctx, "toggleCell", cellParams{dataSource, rowID, field})
}

func (c client) FormView(ctx context.Context, formID string) (contract.FormView, error) {
	return ask[contract.FormView](ctx, c, "formView", formParams{formID})
}

func (c client) KanbanView(ctx context.Context, dataSource string) (contract.KanbanView, error) {
	return ask[contract.KanbanView](ctx, c, "kanbanView", sourceParams{dataSource})
}

func (c client) ChartView(ctx context.Context, dataSource string) (contract.ChartView, error) {
	return ask[contract.ChartView](ctx, c, "chartView", sourceParams{dataSource})
}

func (c client) HelpText(ctx context.Context) (contract.Help, error) {
	return ask[contract.Help](ctx, c, "helpText", nil)
}

func (c client) TourStep(ctx context.Context) (*contract.TourStep, error) {
	return ask[*contract.TourStep](ctx, c, "tourStep", nil)
}

func (c client) NextTourStep(ctx context.Context) error { return c.do(ctx, "nextTourStep", nil) }

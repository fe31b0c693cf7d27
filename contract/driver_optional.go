package contract

import "context"

// A Driver may also have any of the interfaces in this file. Where a method takes a dataSource, it means the first
// visible component of its kind that reads that source.

// ConfirmDriver belongs to TagConfirm.
type ConfirmDriver interface {
	// AnswerConfirms decides how the driver answers each later confirmation prompt. After a mount or reset it accepts.
	AnswerConfirms(ctx context.Context, accept bool) error
	// ConfirmPrompts gives the text of each prompt since the mount or reset, oldest first.
	ConfirmPrompts(ctx context.Context) ([]string, error)
}

// SearchDriver belongs to TagSearch.
type SearchDriver interface {
	// Search replaces the text in the search box of a list or a kanban board.
	Search(ctx context.Context, dataSource, text string) error
}

// ListViewDriver belongs to TagListView.
type ListViewDriver interface {
	ListView(ctx context.Context, dataSource string) (ListView, error)
}

// ListFilterDriver belongs to TagListFilter.
type ListFilterDriver interface {
	// FilterColumn chooses a value in a column's filter. The empty value clears that filter.
	FilterColumn(ctx context.Context, dataSource, field, value string) error
}

// ListSortDriver belongs to TagListSort.
type ListSortDriver interface {
	ClickColumnHeader(ctx context.Context, dataSource, field string) error
}

// RowTapDriver belongs to TagRowTap.
type RowTapDriver interface {
	ClickRow(ctx context.Context, dataSource, rowID string) error
}

// ToggleDriver belongs to TagToggle.
type ToggleDriver interface {
	ToggleCell(ctx context.Context, dataSource, rowID, field string) error
}

// FormViewDriver belongs to TagFormView.
type FormViewDriver interface {
	FormView(ctx context.Context, formID string) (FormView, error)
}

// KanbanViewDriver belongs to TagKanbanView. Its ClickRowAction also reaches the actions on a card.
type KanbanViewDriver interface {
	KanbanView(ctx context.Context, dataSource string) (KanbanView, error)
}

// ChartViewDriver belongs to TagChartView.
type ChartViewDriver interface {
	ChartView(ctx context.Context, dataSource string) (ChartView, error)
}

// HelpDriver belongs to TagHelp.
type HelpDriver interface {
	// HelpText may open the app's help to read it, and leaves the screen as it was.
	HelpText(ctx context.Context) (Help, error)
}

// TourDriver belongs to TagTour. Each mount counts as the app's first launch.
type TourDriver interface {
	// TourStep is nil when no tour shows.
	TourStep(ctx context.Context) (*TourStep, error)
	// NextTourStep ends the tour after its last step.
	NextTourStep(ctx context.Context) error
}

package contract

// ListView is what the user reads in a list.
type ListView struct {
	// DisplayAs is "table" or "cards".
	DisplayAs string `json:"displayAs"`
	// Headers are those of a table that has rows. Otherwise they may be empty.
	Headers []string    `json:"headers"`
	Rows    []ListRow   `json:"rows"`
	Summary []ListTotal `json:"summary"`
}

// ListRow is one row or card of a list.
type ListRow struct {
	ID string `json:"id"`
	// Cells has the text of each column, by its field. A toggle reads "true" or "false".
	Cells map[string]string `json:"cells"`
	// Actions are the labels of the row actions that show.
	Actions []string `json:"actions"`
}

// ListTotal is one figure under a list.
type ListTotal struct {
	Column string `json:"column"`
	Label  string `json:"label"`
	Value  string `json:"value"`
}

// FormView is what a form's fields show, beyond their snapshot.
type FormView struct {
	Fields []FieldView `json:"fields"`
}

// FieldView is one field that is drawn.
type FieldView struct {
	Name        string `json:"name"`
	Placeholder string `json:"placeholder"`
	ReadOnly    bool   `json:"readOnly"`
	// Text is what a read-only or computed field shows, with any currency symbol. For other fields it is empty.
	Text string `json:"text"`
	// Options are the choices of a select or a user picker, without one that stands for no choice.
	Options []FieldOption `json:"options"`
}

// FieldOption is one choice. FillField takes its Value.
type FieldOption struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// KanbanView has a board's cards, column by column and from the top.
type KanbanView struct {
	Cards []KanbanCard `json:"cards"`
}

// KanbanCard is one card.
type KanbanCard struct {
	ID string `json:"id"`
	// Status is that of the column which holds it.
	Status string `json:"status"`
	Title  string `json:"title"`
	// Cells has the text of each field under the title. Blank ones may be left out.
	Cells map[string]string `json:"cells"`
	// Actions are the labels of the row actions that show.
	Actions []string `json:"actions"`
}

// ChartView is what a chart plots.
type ChartView struct {
	Points []ChartPoint `json:"points"`
}

// ChartPoint is one bar, point or slice.
type ChartPoint struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// Help is the help that the user can read on the current page. What the app lacks is empty.
type Help struct {
	Overview string `json:"overview"`
	Page     string `json:"page"`
}

// TourStep is the step of a guided tour that shows.
type TourStep struct {
	Title   string `json:"title"`
	Content string `json:"content"`
}

package contract

// Snapshot is what the user sees of one component: a value of one of the nine types below.
type Snapshot interface {
	// Kind is the component's name in a spec, such as "form".
	Kind() string
	IsVisible() bool
}

// Shown is the part that all snapshots share.
type Shown struct {
	// Visible is false when a condition or a role hides the component.
	Visible bool `json:"visible"`
}

// IsVisible returns Visible.
func (s Shown) IsVisible() bool { return s.Visible }

// TextSnapshot is a text, with its aggregates worked out.
type TextSnapshot struct {
	Shown
	Content string `json:"content"`
}

// FormSnapshot is a form and the fields that it draws.
type FormSnapshot struct {
	Shown
	ID     string  `json:"id"`
	Fields []Field `json:"fields"`
}

// Field is one field of a form.
type Field struct {
	Name string `json:"name"`
	// Type is "text", "email", "multiline", "date", "datetime", "select", "number" or "checkbox". A field
	// of the type "user" may have that, or the type of the control that it is drawn as.
	Type     string     `json:"type"`
	Label    string     `json:"label"`
	Value    FieldValue `json:"value"`
	Required bool       `json:"required"`
	Error    *string    `json:"error"`
}

// ListSnapshot is a list, after its filters and its sort.
type ListSnapshot struct {
	Shown
	DataSource   string   `json:"dataSource"`
	ColumnFields []string `json:"columnFields"`
	RowCount     int      `json:"rowCount"`
	SortField    *string  `json:"sortField"`
	// SortDir is "asc" or "desc".
	SortDir         *string  `json:"sortDir"`
	DisplayedRowIDs []string `json:"displayedRowIds"`
}

// KanbanSnapshot is a board.
type KanbanSnapshot struct {
	Shown
	DataSource  string         `json:"dataSource"`
	StatusField string         `json:"statusField"`
	Columns     []KanbanColumn `json:"columns"`
}

// KanbanColumn is one column of a board, which may be empty.
type KanbanColumn struct {
	Status    string `json:"status"`
	CardCount int    `json:"cardCount"`
}

// ChartSnapshot is a chart.
type ChartSnapshot struct {
	Shown
	DataSource string `json:"dataSource"`
	// ChartType is "bar", "line" or "pie".
	ChartType   string  `json:"chartType"`
	Title       *string `json:"title"`
	SeriesCount int     `json:"seriesCount"`
}

// ButtonSnapshot is a button.
type ButtonSnapshot struct {
	Shown
	Label   string `json:"label"`
	Enabled bool   `json:"enabled"`
}

// SummarySnapshot is one labelled figure.
type SummarySnapshot struct {
	Shown
	Label string `json:"label"`
	Value string `json:"value"`
}

// TabsSnapshot is a set of tabs. The components within them have no snapshots.
type TabsSnapshot struct {
	Shown
	Tabs []Tab `json:"tabs"`
}

// Tab is one of a set.
type Tab struct {
	Label  string `json:"label"`
	Active bool   `json:"active"`
}

// DetailSnapshot shows one record.
type DetailSnapshot struct {
	Shown
	DataSource string        `json:"dataSource"`
	Fields     []DetailField `json:"fields"`
}

// DetailField is one line of a detail.
type DetailField struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Value any    `json:"value"`
}

// Kind returns "text".
func (TextSnapshot) Kind() string { return "text" }

// Kind returns "form".
func (FormSnapshot) Kind() string { return "form" }

// Kind returns "list".
func (ListSnapshot) Kind() string { return "list" }

// Kind returns "kanban".
func (KanbanSnapshot) Kind() string { return "kanban" }

// Kind returns "chart".
func (ChartSnapshot) Kind() string { return "chart" }

// Kind returns "button".
func (ButtonSnapshot) Kind() string { return "button" }

// Kind returns "summary".
func (SummarySnapshot) Kind() string { return "summary" }

// Kind returns "tabs".
func (TabsSnapshot) Kind() string { return "tabs" }

// Kind returns "detail".
func (DetailSnapshot) Kind() string { return "detail" }

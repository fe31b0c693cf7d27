// Package spec reads the JSON that describes an ODS app. It ignores the keys that it does not know.
package spec

import "regexp"

// App is a whole spec.
type App struct {
	AppName     string                  `json:"appName"`
	StartPage   StartPage               `json:"startPage"`
	Logo        *string                 `json:"logo"`
	Favicon     *string                 `json:"favicon"`
	Theme       Theme                   `json:"theme"`
	Auth        Auth                    `json:"auth"`
	Menu        List[MenuItem]          `json:"menu"`
	Pages       Object[Page]            `json:"pages"`
	DataSources Object[Source]          `json:"dataSources"`
	Help        Lenient[Help]           `json:"help"`
	Tour        Lenient[List[TourStep]] `json:"tour"`
	// Settings has the only one that means something to a renderer.
	Settings Lenient[struct {
		Currency struct {
			Default Scalar `json:"default"`
		} `json:"currency"`
	}] `json:"settings"`
}

// Help explains the app, and each page by its id.
type Help struct {
	Overview string         `json:"overview"`
	Pages    Object[string] `json:"pages"`
}

// TourStep is one stop of the guided tour.
type TourStep struct {
	Title   string `json:"title"`
	Content string `json:"content"`
	Page    string `json:"page"`
}

// StartPage maps a role, or "default", to a page.
type StartPage struct{ Object[string] }

// Theme is the look that the app asks for.
type Theme struct {
	Base        string         `json:"base"`
	Mode        string         `json:"mode"`
	HeaderStyle string         `json:"headerStyle"`
	Overrides   Object[string] `json:"overrides"`
}

// Auth says whether the app has users.
type Auth struct {
	MultiUser        bool   `json:"multiUser"`
	SelfRegistration bool   `json:"selfRegistration"`
	DefaultRole      string `json:"defaultRole"`
}

// MenuItem leads to a page.
type MenuItem struct {
	Label  string   `json:"label"`
	MapsTo string   `json:"mapsTo"`
	Roles  []string `json:"roles"`
}

// Page is one screen.
type Page struct {
	Title   string          `json:"title"`
	Roles   []string        `json:"roles"`
	Content List[Component] `json:"content"`
}

// Source is one name for a table.
type Source struct {
	URL       string            `json:"url"`
	Fields    List[Field]       `json:"fields"`
	SeedData  List[Object[any]] `json:"seedData"`
	Ownership struct {
		Enabled       bool   `json:"enabled"`
		OwnerField    string `json:"ownerField"`
		AdminOverride *bool  `json:"adminOverride"`
	} `json:"ownership"`
}

// Component has the keys of all nine kinds.
type Component struct {
	Kind        string     `json:"component"`
	Unknown     bool       `json:"-"`
	Roles       []string   `json:"roles"`
	Visible     string     `json:"visible"`
	VisibleWhen *Condition `json:"visibleWhen"`

	Content string          `json:"content"`
	Format  Lenient[string] `json:"format"`
	Label   string          `json:"label"`
	Value   string          `json:"value"`
	Title   string          `json:"title"`

	ID           string `json:"id"`
	RecordSource string `json:"recordSource"`
	// Fields are bare names in a detail.
	Fields  List[Field]  `json:"fields"`
	OnClick List[Action] `json:"onClick"`

	DataSource string          `json:"dataSource"`
	Columns    List[Column]    `json:"columns"`
	RowActions List[RowAction] `json:"rowActions"`
	OnRowTap   *struct {
		Target       string `json:"target"`
		PopulateForm string `json:"populateForm"`
	} `json:"onRowTap"`
	DefaultSort *Sort                `json:"defaultSort"`
	Searchable  Lenient[bool]        `json:"searchable"`
	DisplayAs   Lenient[string]      `json:"displayAs"`
	Summary     Lenient[List[Total]] `json:"summary"`

	StatusField string   `json:"statusField"`
	TitleField  string   `json:"titleField"`
	CardFields  []string `json:"cardFields"`

	ChartType  string `json:"chartType"`
	LabelField string `json:"labelField"`
	ValueField string `json:"valueField"`
	Aggregate  string `json:"aggregate"`

	Tabs     List[Tab]      `json:"tabs"`
	FromForm string         `json:"fromForm"`
	Labels   Object[string] `json:"labels"`
}

// Sort orders a list or a board.
type Sort struct {
	Field     string `json:"field"`
	Direction string `json:"direction"`
}

// Total is one figure under a list.
type Total struct {
	Column   string `json:"column"`
	Function string `json:"function"`
	Label    string `json:"label"`
}

// Tab is one of a set.
type Tab struct {
	Label   string          `json:"label"`
	Content List[Component] `json:"content"`
}

// Condition tests a field's value, or the number of a source's rows.
type Condition struct {
	Form        string  `json:"form"`
	Field       string  `json:"field"`
	Equals      *Scalar `json:"equals"`
	NotEquals   *Scalar `json:"notEquals"`
	Source      string  `json:"source"`
	CountEquals *int    `json:"countEquals"`
	CountMin    *int    `json:"countMin"`
	CountMax    *int    `json:"countMax"`
}

// Admits applies Equals and NotEquals.
func (c *Condition) Admits(value string) bool {
	return (c.Equals == nil || value == string(*c.Equals)) && (c.NotEquals == nil || value != string(*c.NotEquals))
}

// Field is a field of a form or of a source.
type Field struct {
	Name         string        `json:"name"`
	Type         string        `json:"type"`
	Label        string        `json:"label"`
	Placeholder  string        `json:"placeholder"`
	Formula      string        `json:"formula"`
	Default      *Scalar       `json:"default"`
	Required     bool          `json:"required"`
	ReadOnly     bool          `json:"readOnly"`
	Currency     Lenient[bool] `json:"currency"`
	Roles        []string      `json:"roles"`
	OptionLabels []string      `json:"optionLabels"`
	Options      List[Scalar]  `json:"options"`
	OptionsFrom  *struct {
		DataSource string `json:"dataSource"`
		ValueField string `json:"valueField"`
		Filter     *struct {
			Field     string `json:"field"`
			FromField string `json:"fromField"`
		} `json:"filter"`
	} `json:"optionsFrom"`
	VisibleWhen *Condition `json:"visibleWhen"`
	Validation  struct {
		Min       *float64       `json:"min"`
		Max       *float64       `json:"max"`
		MinLength int            `json:"minLength"`
		Pattern   string         `json:"pattern"`
		Compiled  *regexp.Regexp `json:"-"`
		Message   string         `json:"message"`
	} `json:"validation"`
}

// Column is one column of a list.
type Column struct {
	Header     string         `json:"header"`
	Field      string         `json:"field"`
	Roles      []string       `json:"roles"`
	DisplayMap Object[string] `json:"displayMap"`
	Sortable   Lenient[bool]  `json:"sortable"`
	Filterable Lenient[bool]  `json:"filterable"`
	Currency   Lenient[bool]  `json:"currency"`
	Toggle     Lenient[*struct {
		DataSource string `json:"dataSource"`
		MatchField string `json:"matchField"`
	}] `json:"toggle"`
}

// RowAction is a button on each row or card.
type RowAction struct {
	Label      string      `json:"label"`
	Action     string      `json:"action"`
	DataSource string      `json:"dataSource"`
	MatchField string      `json:"matchField"`
	Confirm    string      `json:"confirm"`
	Values     Object[any] `json:"values"`
	Roles      []string    `json:"roles"`
	HideWhen   *Condition  `json:"hideWhen"`

	SourceDataSource Lenient[string]      `json:"sourceDataSource"`
	TargetDataSource Lenient[string]      `json:"targetDataSource"`
	ParentDataSource Lenient[string]      `json:"parentDataSource"`
	LinkField        Lenient[string]      `json:"linkField"`
	NameField        Lenient[string]      `json:"nameField"`
	ResetValues      Lenient[Object[any]] `json:"resetValues"`
}

// Action is one link of a button's chain.
type Action struct {
	Action       string `json:"action"`
	Target       string `json:"target"`
	DataSource   string `json:"dataSource"`
	MatchField   string `json:"matchField"`
	PopulateForm string `json:"populateForm"`
	Confirm      string `json:"confirm"`
	Message      string `json:"message"`
	Level        string `json:"level"`

	WithData       *Object[any]   `json:"withData"`
	Filter         Object[Scalar] `json:"filter"`
	PreserveFields []string       `json:"preserveFields"`
	ComputedFields List[struct {
		Field      string `json:"field"`
		Expression string `json:"expression"`
	}] `json:"computedFields"`
	Cascade *struct {
		ChildDataSource string `json:"childDataSource"`
		ChildLinkField  string `json:"childLinkField"`
		ParentField     string `json:"parentField"`
	} `json:"cascade"`
	OnEnd *Action `json:"onEnd"`
}

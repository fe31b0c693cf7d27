package spec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

const (
	limitMiB = 4
	maxDepth = 64
)

// Parse reads a spec and fills in its defaults. An error names the invalid field.
func Parse(text []byte) (*App, error) {
	app := &App{}
	err := decode(text, app)
	if err == nil {
		err = check(app)
	}
	if err != nil {
		return nil, fmt.Errorf("the spec is malformed: %w", err)
	}
	return app, nil
}

func decode(text []byte, app *App) error {
	if len(text) > limitMiB<<20 {
		return fmt.Errorf("it is larger than the limit of %d MiB", limitMiB)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return err
	}
	if tooDeep(text) {
		return fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	}
	err = json.Unmarshal(text, app)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("line %d is not JSON (%w)", textfile.LineAt(text, int(syntax.Offset)), err)
	}
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		path := strings.Trim(strings.ReplaceAll(mismatch.Field, ".[", "["), ".")
		wanted := map[reflect.Kind]string{
			reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number", reflect.Slice: "an array",
		}[mismatch.Type.Kind()]
		return fmt.Errorf("%s must be %s (found: %s)", cmp.Or(path, "it"), cmp.Or(wanted, "an object"), mismatch.Value)
	}
	return err
}

func tooDeep(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for depth := 0; depth <= maxDepth; {
		switch token, err := decoder.Token(); {
		case err != nil:
			return false
		case token == json.Delim('{') || token == json.Delim('['):
			depth++
		case token == json.Delim('}') || token == json.Delim(']'):
			depth--
		}
	}
	return true
}

// checker keeps the first error. A reference to an unknown name is not an error: its action fails when it is run.
type checker struct{ err error }

func (c *checker) expect(ok bool, path, message string) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("%s %s", path, message)
	}
}

func (c *checker) need(path, value string) { c.expect(value != "", path, "is missing") }

// oneOf makes the first choice the default.
func (c *checker) oneOf(path string, value *string, choices ...string) {
	*value = cmp.Or(*value, choices[0])
	c.expect(slices.Contains(choices, *value), path, fmt.Sprintf("is %q: use one of %s", *value, strings.Join(choices, ", ")))
}

func check(app *App) error {
	c := &checker{}
	c.need("appName", app.AppName)
	c.expect(len(app.Pages.Keys) > 0, "pages", "is missing or empty")
	c.expect(len(app.StartPage.Keys) > 0, "startPage", "is missing")
	c.expect(app.StartPage.Has("default"), "startPage.default", "is missing")
	for _, id := range app.StartPage.All() {
		c.expect(app.Pages.Has(id), "startPage", fmt.Sprintf("names %q, which is not in pages", id))
	}
	app.Theme.Base, app.Auth.DefaultRole = cmp.Or(app.Theme.Base, "indigo"), cmp.Or(app.Auth.DefaultRole, "user")
	c.oneOf("theme.mode", &app.Theme.Mode, "system", "light", "dark")
	c.oneOf("theme.headerStyle", &app.Theme.HeaderStyle, "light", "solid", "transparent")
	for i, item := range app.Menu {
		c.need(fmt.Sprintf("menu[%d].label", i), item.Label)
		c.need(fmt.Sprintf("menu[%d].mapsTo", i), item.MapsTo)
	}
	for id, page := range app.Pages.All() {
		c.need("pages."+id+".title", page.Title)
		c.content("pages."+id, page.Content)
	}
	for id, source := range app.DataSources.All() {
		c.need("dataSources."+id+".url", source.URL)
		c.fields("dataSources."+id, source.Fields)
		seen := map[string]bool{"": false}
		for i, row := range source.SeedData {
			rowID := Text(row.Values["_id"])
			c.expect(!seen[rowID], fmt.Sprintf("dataSources.%s.seedData[%d]._id", id, i), "is that of an earlier row")
			seen[rowID] = rowID != ""
		}
	}
	return c.err
}

func (c *checker) content(path string, content []Component) {
	for i := range content {
		if !content[i].Unknown {
			c.component(fmt.Sprintf("%s.content[%d]", path, i), &content[i])
		}
	}
}

func (c *checker) component(path string, part *Component) {
	c.need(path+".component", part.Kind)
	switch part.Kind {
	case "form":
		c.need(path+".id", part.ID)
	case "button", "summary":
		c.need(path+".label", part.Label)
	case "list":
		c.need(path+".dataSource", part.DataSource)
	case "kanban":
		c.need(path+".dataSource", part.DataSource)
		c.need(path+".statusField", part.StatusField)
	case "chart":
		c.need(path+".dataSource", part.DataSource)
		c.oneOf(path+".chartType", &part.ChartType, "bar", "line", "pie")
		if part.Aggregate == "" && part.LabelField == part.ValueField {
			part.Aggregate = "count"
		}
		c.oneOf(path+".aggregate", &part.Aggregate, "sum", "count", "avg")
	}
	c.fields(path, part.Fields)
	if part.DefaultSort != nil {
		c.need(path+".defaultSort.field", part.DefaultSort.Field)
		c.oneOf(path+".defaultSort.direction", &part.DefaultSort.Direction, "asc", "desc")
	}
	for i, column := range part.Columns {
		c.need(fmt.Sprintf("%s.columns[%d].field", path, i), column.Field)
	}
	for i, action := range part.RowActions {
		c.need(fmt.Sprintf("%s.rowActions[%d].label", path, i), action.Label)
	}
	for i := range part.OnClick {
		for action, at := &part.OnClick[i], fmt.Sprintf("%s.onClick[%d]", path, i); action != nil; action, at = action.OnEnd, at+".onEnd" {
			c.need(at+".action", action.Action)
			if action.Action == "showMessage" {
				c.oneOf(at+".level", &action.Level, "info", "success", "warning", "error")
			}
		}
	}
	for i, tab := range part.Tabs {
		at := fmt.Sprintf("%s.tabs[%d]", path, i)
		c.need(at+".label", tab.Label)
		c.content(at, tab.Content)
	}
}

func (c *checker) fields(path string, fields []Field) {
	for i := range fields {
		field, at := &fields[i], fmt.Sprintf("%s.fields[%d]", path, i)
		c.need(at+".name", field.Name)
		field.Label = cmp.Or(field.Label, field.Name)
		c.oneOf(at+".type", &field.Type, "text", "email", "multiline", "date", "datetime", "select", "number", "checkbox", "hidden", "user")
		var err error
		field.Validation.Compiled, err = regexp.Compile(field.Validation.Pattern)
		c.expect(err == nil, at+".validation.pattern", fmt.Sprintf("is not a regular expression in RE2 syntax (%v)", err))
	}
}

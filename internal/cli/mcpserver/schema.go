package mcpserver

import (
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/koder-dev/koder-audit/matrix"
)

// Bounds on a request, and so on its answer.
const (
	defaultLimit = 10
	maxLimit     = 30
	maxPictures  = 5
	maxViewports = 16
	maxSteps     = 20
	maxText      = 2000
)

// auditSchema adds the choices and bounds that the tags of auditInput cannot hold.
func (c Config) auditSchema() (*jsonschema.Schema, error) {
	schema, err := jsonschema.For[auditInput](nil)
	if err != nil {
		return nil, err
	}
	field := schema.Properties
	for _, each := range field {
		// Some clients refuse a list of types, which is how a slice or a pointer is said to allow null.
		if len(each.Types) > 0 {
			each.Type, each.Types = each.Types[len(each.Types)-1], nil
		}
	}
	field["target"].MaxLength = new(maxText)
	field["viewports"].MaxItems = new(maxViewports)
	field["viewports"].Description += " The names are " + strings.Join(c.Viewports, ", ") + "."
	for _, category := range matrix.AllCategories() {
		field["categories"].Description += fmt.Sprintf(" %s: %s.", category, category.Name())
	}
	field["variants"].Items.Enum = choices(matrix.VariantNames())
	if len(c.States) > 0 {
		field["state"].Enum = choices(c.States)
	} else {
		field["state"].Description += " This project has none."
	}
	field["steps"].MaxItems = new(maxSteps)
	field["steps"].Items.Properties["action"].Enum = choices(actions)
	if !c.Limits.Submit {
		field["steps"].Description += " They cannot submit a form, send data or leave the page."
	}
	field["pictures"].Minimum, field["pictures"].Maximum = new(0.0), new(float64(maxPictures))
	field["limit"].Minimum, field["limit"].Maximum = new(1.0), new(float64(maxLimit))
	return schema, nil
}

func choices[T ~string](names []T) (values []any) {
	for _, name := range names {
		values = append(values, string(name))
	}
	return values
}

package scenariofile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/internal/report/spelling"
)

// names are those that an app uses. With them, a typo in a scenario is an error, and not a check that cannot fail.
type names struct {
	sources, forms, fields, labels []string
	// cells has the fields that lists and boards show, by data source.
	cells map[string][]string
	// tags are those of the app's components.
	tags []contract.Tag
}

func namesIn(spec json.RawMessage) *names {
	var app any
	_ = json.Unmarshal(spec, &app)
	n := &names{fields: []string{"_id", "_createdAt", "_owner"}, cells: map[string][]string{}}
	n.collect("", app, "")
	for _, list := range []*[]string{&n.sources, &n.forms, &n.fields, &n.labels} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	slices.Sort(n.tags)
	return n
}

// collect takes a value, the key that it stands under, and the data source of the component that it lies in.
func (n *names) collect(key string, value any, source string) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			n.collect(key, element, source)
		}
	case object:
		if kind, _ := value["component"].(string); driverwire.IsKind(kind) {
			if source = driverwire.Text(value["dataSource"]); slices.Contains(contract.Tags(), contract.Tag(kind)) {
				n.tags = append(n.tags, contract.Tag(kind))
			}
		}
		switch key {
		case "dataSources":
			n.sources = slices.AppendSeq(n.sources, maps.Keys(value))
		case "seedData", "withData", "values", "resetValues":
			n.fields = slices.AppendSeq(n.fields, maps.Keys(value))
			return
		case "columns":
			n.cells[source] = append(n.cells[source], driverwire.Text(value["field"]))
		}
		for inner, member := range value {
			n.collect(inner, member, source)
		}
	case string:
		switch {
		case key == "id":
			n.forms = append(n.forms, value)
		case key == "label":
			n.labels = append(n.labels, value)
		case key == "cardFields" || key == "titleField":
			n.cells[source] = append(n.cells[source], value)
			fallthrough
		case key == "name" || key == "field" || key == "fields" || strings.HasSuffix(key, "Field"):
			n.fields = append(n.fields, value)
		}
	}
}

// checkNames finds a data source or a form that the app lacks. Under try it also checks labels and fields, since the driver will not.
func (d *document) checkNames(s step) (err error) {
	app := s.names
	check := func(what string, name *node, known []string) {
		if err == nil && name != nil && !slices.Contains(known, name.Value) {
			err = d.errorAt(name.Line, "the app has no %s %q%s", what, name.Value, suggestion(name.Value, known))
		}
	}
	keyedBy, filled := observations[s.name].keyedBy, s.argument
	for key, value := range members(s.argument) {
		switch {
		case keyedBy == "formId" || s.name == "fillForm":
			check("form", key, app.forms)
			filled = value
		case keyedBy == "dataSource":
			check("data source", key, app.sources)
		case key.Value == "dataSource" && s.name != "fill":
			check("data source", value, app.sources)
		}
	}
	switch fills := s.name == "fill" || s.name == "fillForm"; {
	case s.guard != "" && fills && len(s.argument.Content)+len(filled.Content) > 4:
		return d.errorAt(s.argument.Line, "%s takes one field at a time, so that each is checked", s.guard)
	case s.guard == "try" && fills:
		check("field", filled.Content[0], app.fields)
	case s.guard == "try" && !isMap(s.argument):
		check("label", s.argument, app.labels)
	case s.guard == "try":
		check("label", member(s.argument, "label"), app.labels)
		check("field", member(s.argument, "field"), app.fields)
	}
	return err
}

func suggestion(word string, known []string) string {
	if len(known) == 0 {
		return ""
	}
	return ": " + spelling.Suggest(word, known)
}

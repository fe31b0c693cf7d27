package scenariofile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// observation says how an expectation gets what it compares.
type observation struct {
	method string
	// keyedBy is the param that each key of the argument gives. If it is empty, the argument is one pattern.
	keyedBy string
	// kind chooses one component of the page.
	kind string
	// adapt adds the keys that only scenario files have, and marks what ODS leaves in no order.
	adapt func(p *player, result any) (any, error)
}

var observations = map[string]observation{
	"expectPage":     {method: "currentPage"},
	"expectMessage":  {method: "lastMessage"},
	"expectTheme":    {method: "themeConfig"},
	"expectPrompts":  {method: "confirmPrompts"},
	"expectHelp":     {method: "helpText"},
	"expectTourStep": {method: "tourStep"},
	"expectUser":     {method: "currentUser", adapt: adaptUser},
	"expectContent":  {method: "pageContent"},
	"expectVisible":  {method: "pageContent", adapt: func(_ *player, content any) (any, error) { return pluck(content, "visible"), nil }},

	"expectText":    {method: "pageContent", kind: "text"},
	"expectButton":  {method: "pageContent", kind: "button"},
	"expectSummary": {method: "pageContent", kind: "summary"},
	"expectTabs":    {method: "pageContent", kind: "tabs"},
	"expectKanban":  {method: "pageContent", kind: "kanban"},
	"expectChart":   {method: "pageContent", kind: "chart"},
	"expectForm":    {method: "pageContent", kind: "form", adapt: adaptFields},
	"expectDetail":  {method: "pageContent", kind: "detail", adapt: adaptFields},
	"expectList":    {method: "pageContent", kind: "list", adapt: adaptList},

	"expectRows":       {method: "dataRows", keyedBy: "dataSource", adapt: func(_ *player, rows any) (any, error) { return asRecords(rows), nil }},
	"expectValues":     {method: "formValues", keyedBy: "formId", adapt: func(_ *player, values any) (any, error) { return record(values.(object)), nil }},
	"expectFormView":   {method: "formView", keyedBy: "formId", adapt: func(_ *player, view any) (any, error) { return byName(view.(object)["fields"]), nil }},
	"expectListView":   {method: "listView", keyedBy: "dataSource", adapt: adaptView("rows", "orderedRows")},
	"expectKanbanView": {method: "kanbanView", keyedBy: "dataSource", adapt: adaptView("cards", "orderedCards")},
	"expectChartView":  {method: "chartView", keyedBy: "dataSource", adapt: func(_ *player, view any) (any, error) { return unordered(view.(object)["points"].([]any)), nil }},
}

func (p *player) expect(o observation, argument *node) error {
	if o.keyedBy == "" {
		return p.compare(o, "", nil, argument)
	}
	return eachMember(argument, func(name string, pattern *node) error {
		if !p.names[name] {
			return fmt.Errorf("the app has nothing named %q", name)
		}
		return p.compare(o, name, object{o.keyedBy: name}, pattern)
	})
}

func (p *player) compare(o observation, path string, params object, pattern *node) error {
	actual, err := p.ask(o.method, params)
	if err == nil && o.kind != "" {
		actual, pattern, err = choose(actual.([]any), o.kind, pattern)
	}
	if err == nil && o.adapt != nil {
		actual, err = o.adapt(p, actual)
	}
	if err != nil {
		return err
	}
	return p.check(path, pattern, actual)
}

// choose finds the component that a pattern is about, and gives the pattern without "nth".
func choose(content []any, kind string, pattern *node) (any, *node, error) {
	nth, _ := strconv.Atoi(textOf(member(pattern, "nth")))
	found := slices.DeleteFunc(content, func(each any) bool { return each.(object)["kind"] != kind })
	if nth >= len(found) {
		return nil, nil, &Mismatch{", the number of such components", fmt.Sprint("at least ", nth+1), fmt.Sprint(len(found))}
	} else if member(pattern, "visible") == nil && found[nth].(object)["visible"] == false {
		// A driver may report anything for a hidden component, so a match would prove nothing.
		return nil, nil, &Mismatch{", whether the " + kind + " is visible", "true", "false"}
	}
	rest := &node{Kind: yaml.MappingNode}
	for key, value := range members(pattern) {
		if key.Value != "nth" {
			rest.Content = append(rest.Content, key, value)
		}
	}
	return found[nth], rest, nil
}

func pluck(list any, key string) []any {
	plucked := []any{}
	for _, each := range list.([]any) {
		plucked = append(plucked, each.(object)[key])
	}
	return plucked
}

func byName(list any) object {
	named := object{}
	for _, each := range list.([]any) {
		named[driverwire.Text(each.(object)["name"])] = each
	}
	return named
}

func asRecords(rows any) unordered {
	records := unordered{}
	for _, row := range rows.([]any) {
		records = append(records, record(row.(object)))
	}
	return records
}

func (p *player) storedRows(source string) (unordered, error) {
	rows, err := p.ask("dataRows", object{"dataSource": source})
	if err != nil {
		return nil, err
	}
	return asRecords(rows), nil
}

func adaptUser(_ *player, result any) (any, error) {
	if user, loggedIn := result.(object); loggedIn {
		user["roles"] = unordered(user["roles"].([]any))
	}
	return result, nil
}

func adaptFields(_ *player, result any) (any, error) {
	snapshot := result.(object)
	values, labels, errors, invalid := object{}, object{}, object{}, []any{}
	for _, each := range snapshot["fields"].([]any) {
		field := each.(object)
		name := driverwire.Text(field["name"])
		values[name], labels[name], errors[name] = field["value"], field["label"], field["error"]
		if driverwire.Text(field["error"]) != "" {
			invalid = append(invalid, name)
		}
	}
	snapshot["names"], snapshot["values"], snapshot["labels"] = pluck(snapshot["fields"], "name"), values, labels
	snapshot["errors"], snapshot["invalid"] = errors, invalid
	return snapshot, nil
}

func adaptList(p *player, result any) (any, error) {
	list := result.(object)
	stored, err := p.storedRows(driverwire.Text(list["dataSource"]))
	if err != nil {
		return nil, err
	}
	byID, rows := map[any]any{}, []any{}
	for _, row := range stored {
		byID[row.(record)["_id"]] = row
	}
	for _, id := range list["displayedRowIds"].([]any) {
		rows = append(rows, cmp.Or[any](byID[id], fmt.Sprint("no stored row has the id ", id)))
	}
	if list["visible"] == true && list["rowCount"] != float64(len(rows)) {
		return nil, &Mismatch{", at rowCount", fmt.Sprint(len(rows), ", as in displayedRowIds"), show(list["rowCount"])}
	}
	list["rows"], list["orderedRows"] = unordered(rows), rows
	return list, nil
}

func adaptView(key, orderedKey string) func(*player, any) (any, error) {
	return func(_ *player, result any) (any, error) {
		view := result.(object)
		items := view[key].([]any)
		for _, item := range items {
			item.(object)["cells"] = record(item.(object)["cells"].(object))
		}
		view[key], view[orderedKey] = unordered(items), items
		return view, nil
	}
}

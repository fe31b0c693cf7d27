package scenariofile

import (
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
	adapt func(p *player, name string, result any) (any, error)
}

var observations = map[string]observation{
	"expectPage":     {method: "currentPage"},
	"expectMessage":  {method: "lastMessage"},
	"expectTheme":    {method: "themeConfig"},
	"expectPrompts":  {method: "confirmPrompts"},
	"expectHelp":     {method: "helpText"},
	"expectTourStep": {method: "tourStep"},
	"expectUser":     {method: "currentUser", adapt: adaptUser},
	"expectContent":  {method: "pageContent", adapt: adaptContent},
	"expectVisible":  {method: "pageContent", adapt: func(_ *player, _ string, content any) (any, error) { return pluck(content, "visible"), nil }},

	"expectText":    {method: "pageContent", kind: "text"},
	"expectButton":  {method: "pageContent", kind: "button"},
	"expectSummary": {method: "pageContent", kind: "summary"},
	"expectTabs":    {method: "pageContent", kind: "tabs"},
	"expectKanban":  {method: "pageContent", kind: "kanban"},
	"expectChart":   {method: "pageContent", kind: "chart"},
	"expectForm":    {method: "pageContent", kind: "form", adapt: adaptFields},
	"expectDetail":  {method: "pageContent", kind: "detail", adapt: adaptFields},
	"expectList":    {method: "pageContent", kind: "list", adapt: adaptList},

	"expectRows":       {method: "dataRows", keyedBy: "dataSource", adapt: adaptRows},
	"expectValues":     {method: "formValues", keyedBy: "formId", adapt: adaptValues},
	"expectFormView":   {method: "formView", keyedBy: "formId", adapt: adaptFormView},
	"expectListView":   {method: "listView", keyedBy: "dataSource", adapt: adaptView("rows", "orderedRows")},
	"expectKanbanView": {method: "kanbanView", keyedBy: "dataSource", adapt: adaptView("cards", "orderedCards")},
	"expectChartView":  {method: "chartView", keyedBy: "dataSource", adapt: adaptChartView},
}

func (p *player) expect(o observation, argument *node) error {
	if o.keyedBy == "" {
		return p.compare(o, "", nil, argument)
	}
	return eachMember(argument, func(name string, pattern *node) error {
		return p.compare(o, name, object{o.keyedBy: name}, pattern)
	})
}

func (p *player) compare(o observation, path string, params object, pattern *node) error {
	actual, err := p.ask(o.method, params)
	if err == nil && o.kind != "" {
		actual, pattern, err = choose(actual.([]any), o.kind, pattern)
	}
	if err == nil && o.adapt != nil {
		actual, err = o.adapt(p, path, actual)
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

func asRecords(list any, known []string) unordered {
	records := unordered{}
	for _, each := range list.([]any) {
		records = append(records, record{each.(object), known})
	}
	return records
}

func adaptRows(p *player, _ string, rows any) (any, error) {
	return asRecords(rows, p.names.fields), nil
}

func adaptValues(p *player, _ string, values any) (any, error) {
	return record{values.(object), p.names.fields}, nil
}

// adaptContent lets a pattern name the keys of any kind of component.
func adaptContent(_ *player, _ string, content any) (any, error) {
	return []any(asRecords(content, driverwire.SnapshotKeys())), nil
}

func adaptChartView(_ *player, _ string, view any) (any, error) {
	return unordered(view.(object)["points"].([]any)), nil
}

func adaptFormView(_ *player, _ string, view any) (any, error) {
	byName := object{}
	for _, each := range view.(object)["fields"].([]any) {
		byName[driverwire.Text(each.(object)["name"])] = each
	}
	return byName, nil
}

func (p *player) storedRows(source string) (unordered, error) {
	rows, err := p.ask("dataRows", object{"dataSource": source})
	if err != nil {
		return nil, err
	}
	return asRecords(rows, p.names.fields), nil
}

func adaptUser(_ *player, _ string, result any) (any, error) {
	if user, loggedIn := result.(object); loggedIn {
		user["roles"] = unordered(user["roles"].([]any))
	}
	return result, nil
}

func adaptFields(_ *player, _ string, result any) (any, error) {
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

func adaptList(p *player, _ string, result any) (any, error) {
	list := result.(object)
	stored, err := p.storedRows(driverwire.Text(list["dataSource"]))
	if err != nil {
		return nil, err
	}
	byID, rows := map[any]any{}, []any{}
	for _, row := range stored {
		byID[row.(record).fields["_id"]] = row
	}
	for _, id := range list["displayedRowIds"].([]any) {
		if byID[id] == nil {
			return nil, &Mismatch{", at displayedRowIds", "only ids of stored rows", show(id)}
		}
		rows = append(rows, byID[id])
	}
	if list["visible"] == true && list["rowCount"] != float64(len(rows)) {
		return nil, &Mismatch{", at rowCount", fmt.Sprint(len(rows), ", as in displayedRowIds"), show(list["rowCount"])}
	}
	list["rows"], list["orderedRows"] = unordered(rows), rows
	return list, nil
}

func adaptView(key, orderedKey string) func(*player, string, any) (any, error) {
	return func(p *player, source string, result any) (any, error) {
		view := result.(object)
		items := view[key].([]any)
		for _, item := range items {
			item.(object)["cells"] = record{item.(object)["cells"].(object), p.names.cells[source]}
		}
		view[key], view[orderedKey] = unordered(items), items
		return view, nil
	}
}

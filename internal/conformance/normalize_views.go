package conformance

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

func (e *normalizer) component(snapshot object) object {
	if snapshot["visible"] == false {
		return object{"kind": snapshot["kind"], "visible": false}
	}
	switch snapshot["kind"] {
	case "list":
		e.nameRows(snapshot)
	case "form":
		for _, each := range snapshot["fields"].([]any) {
			field := each.(object)
			name := field["name"].(string)
			field["value"], field["error"] = e.formValue(snapshot["id"].(string), name, field["value"]), e.justClicked && driverwire.Text(field["error"]) != ""
			if e.app.hasField(func(f formField) bool { return f.Name == name && f.Type == "user" }) {
				field["type"] = "user"
			}
		}
	case "detail":
		// The order of the lines is open where the spec lists none. So are blank lines, and the choice among several rows.
		source, details := snapshot["dataSource"].(string), object{}
		isOpen := len(e.stored[source]) > 1 && e.app.detailsARow(source)
		for _, each := range snapshot["fields"].([]any) {
			if field := each.(object); !isOpen && plain(field["value"]) != "" {
				details[field["name"].(string)] = object{"label": field["label"], "value": e.value(field["name"].(string), field["value"])}
			}
		}
		snapshot["fields"] = details
	}
	return snapshot
}

// nameRows replaces a list's ids with what its rows hold. Their order counts only as far as the sort decides it.
func (e *normalizer) nameRows(list object) {
	source, rows, order := list["dataSource"].(string), set{}, []string{}
	for _, shown := range list["displayedRowIds"].([]any) {
		at := slices.IndexFunc(e.stored[source], func(row object) bool { return row["_id"] == shown })
		if at < 0 {
			rows = append(rows, "a row that is not stored")
			continue
		}
		row, cells := e.stored[source][at], object{}
		for _, column := range list["columnFields"].([]any) {
			cells[column.(string)] = row[column.(string)]
		}
		if rows = append(rows, e.record(source, cells)); list["sortField"] != nil {
			order = append(order, plain(row[list["sortField"].(string)]))
		}
	}
	if delete(list, "displayedRowIds"); len(rows) == 0 {
		// An empty list need not draw its columns.
		delete(list, "columnFields")
	}
	list["rows"], list["sortedValues"] = rows, order
}

// view takes the reply to listView, kanbanView, chartView or formView.
func (e *normalizer) view(form string, view object) object {
	if rows, _ := view["rows"].([]any); view["displayAs"] == "cards" || len(rows) == 0 {
		delete(view, "headers")
	}
	for key, value := range view {
		items, _ := value.([]any)
		for _, each := range items {
			if item, ok := each.(object); ok {
				e.viewItem(form, key, item)
			}
		}
		if key == "rows" || key == "cards" || key == "points" {
			view[key] = set(items)
		}
	}
	return view
}

func (e *normalizer) viewItem(form, key string, item object) {
	// Whether a whole amount of money has decimals is open.
	amount := func(text any) string { return strings.TrimSuffix(driverwire.Text(text), ".00") }
	switch key {
	case "rows", "cards":
		cells := object{}
		for field, text := range item["cells"].(object) {
			if text != "" {
				cells[field] = e.value(field, amount(text))
			}
		}
		item["cells"] = cells
		delete(item, "id")
	case "summary":
		item["label"], item["value"] = e.fromSpec(item["label"]), amount(item["value"])
	case "fields":
		name := item["name"].(string)
		item["placeholder"], item["text"] = e.fromSpec(item["placeholder"]), e.formValue(form, name, amount(item["text"]))
		for _, each := range item["options"].([]any) {
			each.(object)["value"] = e.value(name, each.(object)["value"])
		}
		if e.app.hasField(func(f formField) bool { return f.Name == name && (f.Type == "user" || f.OptionsFrom != nil) }) {
			item["options"] = set(item["options"].([]any))
		}
	}
}

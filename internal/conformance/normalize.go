package conformance

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// id is an id with its table before it, since a renderer may number each table's rows, and its users, from 1.
type id string

type object = map[string]any

// normalizer reads one renderer's calls in order, and removes from each reply what the contract leaves unspecified: the
// wording of errors, the content of hidden components, and how a value or its absence is written.
type normalizer struct {
	app  outline
	spec any
	// message is the last that the app itself gave.
	message any
}

func (e *normalizer) normalize(c call) any {
	var reply any
	var params struct {
		DataSource string
		Spec       any
	}
	_ = json.Unmarshal(c.result, &reply)
	_ = json.Unmarshal(c.params, &params)
	switch {
	case driverwire.IsRefusal(c.err):
		return "a refusal"
	case c.err != nil:
		return "an error in the driver"
	}
	switch c.method {
	case "capabilities":
		return nil
	case "mount":
		e.app, e.spec, e.message = outlineOf(c.params), params.Spec, nil
	case "reset":
		e.message = nil
	case "registerUser":
		return idOf("user", reply)
	case "currentUser":
		if user, ok := reply.(object); ok {
			user["id"] = idOf("user", user["id"])
		}
	case "lastMessage":
		return e.ownMessage(reply)
	case "formValues":
		return e.record("", reply.(object))
	case "dataRows":
		return mapped(reply, func(row any) any { return e.record(params.DataSource, row.(object)) })
	case "pageContent":
		return mapped(reply, func(snapshot any) any { return e.component(snapshot.(object)) })
	}
	if reply == nil && c.method != "currentUser" {
		return "success"
	}
	return reply
}

func mapped(list any, convert func(any) any) (converted []any) {
	for _, element := range list.([]any) {
		converted = append(converted, convert(element))
	}
	return converted
}

func idOf(table string, value any) id {
	if text := driverwire.Text(value); text != "" {
		return id(table + " " + text)
	}
	return ""
}

// ownMessage ignores an error or warning that comes from the renderer, since its wording is free and it is optional.
func (e *normalizer) ownMessage(reply any) any {
	message, _ := reply.(object)
	if isProblem := message["level"] == "error" || message["level"] == "warning"; !isProblem || containsText(e.spec, message["text"]) {
		e.message = reply
	}
	return e.message
}

func containsText(value, text any) bool {
	switch value := value.(type) {
	case object:
		for _, member := range value {
			if containsText(member, text) {
				return true
			}
		}
		return false
	case []any:
		return slices.ContainsFunc(value, func(element any) bool { return containsText(element, text) })
	}
	return value == text
}

func (e *normalizer) record(source string, fields object) object {
	kept := object{}
	for name, value := range fields {
		switch text := plain(value); {
		case text == "":
		case source == "" && strings.HasPrefix(name, "_"):
			// A form may or may not carry the keys of the row that it was filled from.
		case name == "_id":
			kept[name] = idOf(e.app.table(source), value)
		case e.app.isOwner(source, name):
			kept[name] = idOf("user", value)
		default:
			kept[name] = text
		}
	}
	return kept
}

// plain is a value as text. A checkbox that is not set equals one that is off, and times have one format.
func plain(value any) string {
	text := driverwire.Text(value)
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.UTC().Format(time.RFC3339Nano)
	} else if text == "false" {
		return ""
	}
	return text
}

func (e *normalizer) component(snapshot object) object {
	if snapshot["visible"] == false {
		return object{"kind": snapshot["kind"], "visible": false}
	}
	switch snapshot["kind"] {
	case "list":
		table := e.app.table(snapshot["dataSource"].(string))
		snapshot["displayedRowIds"] = mapped(snapshot["displayedRowIds"], func(row any) any { return idOf(table, row) })
	case "form":
		for _, each := range snapshot["fields"].([]any) {
			field := each.(object)
			field["value"], field["error"] = plain(field["value"]), driverwire.Text(field["error"]) != ""
		}
	case "detail":
		// Their order is unspecified where the spec lists none.
		details := object{}
		for _, each := range snapshot["fields"].([]any) {
			field := each.(object)
			details[field["name"].(string)] = object{"label": field["label"], "value": plain(field["value"])}
		}
		snapshot["fields"] = details
	}
	return snapshot
}

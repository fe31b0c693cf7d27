package conformance

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// id is a user's id or username, with its kind before it. Renderers may differ in these, if they pair off one to one.
type id string

type object = map[string]any

// set is a list whose order ODS leaves open.
type set []any

type unordered interface{ isUnordered() }

func (set) isUnordered() {}

const (
	refused   = "a refusal"
	succeeded = "success"
)

// normalizer reads one renderer's calls in order, and removes from each reply what ODS leaves open: the ids and the
// order of rows, the renderer's own wording, the content of hidden components, and how a value or its absence is written.
type normalizer struct {
	app  outline
	spec any
	// message is the last that the app itself gave.
	message any
	// actedOnRow is set from the first row action on, since a note such as "Deleted" stays the last message.
	actedOnRow bool
	// justClicked is set from a click on a button until the next fill. A renderer may mark a field before it is submitted.
	justClicked bool
	// stored has the rows behind the page, by data source.
	stored map[string][]object
}

func (e *normalizer) normalize(c call) any {
	var reply any
	var params struct {
		DataSource, FormID string
		Spec               any
	}
	_ = json.Unmarshal(c.result, &reply)
	_ = json.Unmarshal(c.params, &params)
	switch {
	case driverwire.IsRefusal(c.err):
		return refused
	case c.err != nil:
		return "an error in the driver"
	case c.stored != nil:
		e.stored = c.stored
	}
	switch c.method {
	case "capabilities":
		return nil
	case "mount":
		*e = normalizer{app: outlineOf(c.params), spec: params.Spec}
	case "reset":
		e.message, e.actedOnRow = nil, false
	case "clickButton", "fillField":
		e.justClicked = c.method == "clickButton"
	case "clickRowAction", "toggleCell":
		e.actedOnRow = true
	case "registerUser":
		return idOf("user", reply)
	case "currentUser":
		if user, ok := reply.(object); ok {
			user["id"], user["roles"] = idOf("user", user["id"]), set(user["roles"].([]any))
		}
		return reply
	case "tourStep":
		return reply
	case "lastMessage":
		return e.ownMessage(reply)
	case "confirmPrompts":
		return mapped(reply, e.fromSpec)
	case "formValues":
		return e.formValues(params.FormID, reply.(object))
	case "dataRows":
		return set(mapped(reply, func(row any) any { return e.record(params.DataSource, row.(object)) }))
	case "pageContent":
		return mapped(reply, func(snapshot any) any { return e.component(snapshot.(object)) })
	case "listView", "kanbanView", "chartView", "formView":
		return e.view(params.FormID, reply.(object))
	}
	if reply == nil {
		return succeeded
	}
	return reply
}

func mapped(list any, convert func(any) any) (converted []any) {
	for _, element := range list.([]any) {
		converted = append(converted, convert(element))
	}
	return converted
}

func idOf(kind string, value any) id {
	if text := driverwire.Text(value); text != "" {
		return id(kind + " " + text)
	}
	return ""
}

// ownMessage ignores a message that comes from the renderer and is optional: an error, a warning, or a note on a row action.
func (e *normalizer) ownMessage(reply any) any {
	message, _ := reply.(object)
	isOptional := message["level"] == "error" || message["level"] == "warning" || e.actedOnRow
	if !isOptional || message != nil && containsText(e.spec, message["text"]) {
		e.message = reply
	}
	return e.message
}

// fromSpec blanks a text that the renderer has chosen.
func (e *normalizer) fromSpec(text any) any {
	if containsText(e.spec, text) {
		return text
	}
	return ""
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

func (e *normalizer) value(field string, value any) any {
	if e.app.holdsUsername(field) {
		return idOf("username", value)
	}
	return plain(value)
}

func (e *normalizer) record(source string, fields object) object {
	kept := object{}
	for name, value := range fields {
		switch {
		case plain(value) == "" || name == "_id" || name == "_createdAt":
		case e.app.isOwner(source, name):
			kept[name] = idOf("user", value)
		default:
			kept[name] = e.value(name, value)
		}
	}
	return kept
}

// formValue hides which row a record cursor is at.
func (e *normalizer) formValue(form, field string, value any) any {
	if e.app.hasCursor(form) {
		return ""
	}
	return e.value(field, value)
}

func (e *normalizer) formValues(form string, values object) object {
	kept := object{}
	for name, value := range values {
		// A form may or may not carry the keys of the row that it was filled from.
		if shown := e.formValue(form, name, value); shown != "" && shown != id("") && !strings.HasPrefix(name, "_") {
			kept[name] = shown
		}
	}
	return kept
}

// plain is a value as text. A checkbox that is not set equals one that is off, and times have one format.
func plain(value any) string {
	text := driverwire.Text(value)
	if moment, err := time.Parse(time.RFC3339, text); err == nil {
		return moment.UTC().Format(time.RFC3339Nano)
	} else if moment, err := time.Parse("2006-01-02 15:04", text); err == nil {
		return moment.Format("2006-01-02T15:04")
	} else if text == "false" {
		return ""
	}
	return text
}

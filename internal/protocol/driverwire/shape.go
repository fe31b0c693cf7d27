package driverwire

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/koder-dev/koder-audit/contract"
)

// decode refuses a value that lacks a field, since a zero in its place would look like a real value.
// Fields that it does not know are ignored.
func decode[T any](text json.RawMessage, name string) (value T, err error) {
	var loose any
	if err := unmarshal(text, &loose); err != nil {
		return value, fmt.Errorf("%s is not JSON: %w", name, err)
	}
	if err := checkShape(loose, reflect.TypeFor[T](), name); err != nil {
		return value, err
	}
	if err := unmarshal(text, &value); err != nil {
		if semantic, ok := errors.AsType[*jsonv2.SemanticError](err); ok {
			err = fmt.Errorf("%s%s is out of range, or written with a fraction", name, strings.ReplaceAll(string(semantic.JSONPointer), "/", "."))
		}
		return value, err
	}
	return value, nil
}

func unmarshal(text []byte, into any) error {
	return jsonv2.Unmarshal(text, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// limits say what the Go type of a field cannot.
var limits = map[string]func(value any, path string) error{
	"Message.level":           oneOf("info", "success", "warning", "error"),
	"Field.type":              oneOf("text", "email", "multiline", "date", "datetime", "select", "number", "checkbox", "user", "hidden"),
	"ListView.displayAs":      oneOf("table", "cards"),
	"ListSnapshot.sortDir":    oneOf("asc", "desc"),
	"ChartSnapshot.chartType": oneOf("bar", "line", "pie"),
	"Theme.mode":              oneOf("light", "dark", "system"),
	"Theme.headerStyle":       oneOf("solid", "light", "transparent"),
	"Field.value":             checkFieldValue,
	"fillParams.value": func(value any, path string) error {
		return expect(value != nil && checkFieldValue(value, path) == nil, value, path, aFieldValue)
	},
}

const aFieldValue = "a string, a number or a boolean"

func oneOf(names ...string) func(any, string) error {
	return func(value any, path string) error {
		name, _ := value.(string)
		return expect(value == nil || slices.Contains(names, name), value, path, "one of "+strings.Join(names, ", "))
	}
}

func checkFieldValue(value any, path string) error {
	return expect(!is[[]any](value) && !is[map[string]any](value), value, path, aFieldValue)
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func expect(holds bool, value any, path, wanted string) error {
	if holds {
		return nil
	} else if value == nil {
		return fmt.Errorf("%s is missing or null, and must be %s", path, wanted)
	}
	text, _ := encode(value)
	return fmt.Errorf("%s is %.60s, and must be %s", path, text, wanted)
}

func checkShape(value any, shape reflect.Type, path string) error {
	switch shape {
	case reflect.TypeFor[json.RawMessage]():
		return expect(is[map[string]any](value), value, path, "an object")
	case reflect.TypeFor[contract.Snapshot]():
		return checkSnapshot(value, path)
	}
	switch shape.Kind() {
	case reflect.Pointer:
		if value != nil {
			return checkShape(value, shape.Elem(), path)
		}
	case reflect.String:
		return expect(is[string](value), value, path, "a string")
	case reflect.Bool:
		return expect(is[bool](value), value, path, "true or false")
	case reflect.Int, reflect.Int64:
		number, ok := value.(float64)
		return expect(ok && number == math.Trunc(number), value, path, "a whole number")
	case reflect.Float64:
		return expect(is[float64](value), value, path, "a number")
	case reflect.Slice:
		list, ok := value.([]any)
		for i, element := range list {
			if err := checkShape(element, shape.Elem(), fmt.Sprintf("%s[%d]", path, i)); err != nil {
				return err
			}
		}
		return expect(ok, value, path, "an array")
	case reflect.Map, reflect.Struct:
		object, ok := value.(map[string]any)
		if !ok {
			return expect(false, value, path, "an object")
		} else if shape.Kind() == reflect.Map {
			return checkMap(object, shape, path)
		}
		return checkStruct(object, shape, path)
	}
	return nil
}

func checkMap(object map[string]any, shape reflect.Type, path string) error {
	if shape == reflect.TypeFor[contract.Row]() {
		return expect(contract.Row(object).ID() != "", object["_id"], path+"._id", "a string that is not empty")
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		err := checkShape(object[key], shape.Elem(), path+"."+key)
		if shape == reflect.TypeFor[formValues]() {
			err = checkFieldValue(object[key], path+"."+key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkStruct(object map[string]any, shape reflect.Type, path string) error {
	for _, field := range reflect.VisibleFields(shape) {
		name, _, optional := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || optional && object[name] == nil {
			continue
		}
		err := checkShape(object[name], field.Type, path+"."+name)
		if limit := limits[shape.Name()+"."+name]; err == nil && limit != nil {
			err = limit(object[name], path+"."+name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkSnapshot(value any, path string) error {
	object, ok := value.(map[string]any)
	if !ok {
		return expect(false, value, path, "an object")
	}
	if kind, _ := object["kind"].(string); IsKind(kind) {
		return checkStruct(object, snapshotTypes[kind], path)
	}
	return expect(false, object["kind"], path+".kind", "one of "+strings.Join(slices.Sorted(maps.Keys(snapshotTypes)), ", "))
}

package model

import (
	"context"
	"fmt"
	"reflect"
)

// The roles that a field of the arguments can have, as its `model` tag.
const (
	passedRole  = ""
	serviceRole = "service"
	ambientRole = "ambient"
)

var contextType = reflect.TypeFor[context.Context]()

func role(field reflect.StructField) string { return field.Tag.Get("model") }

// fieldsWith lists a struct's fields of one role. Any other type has none.
func fieldsWith(wanted string, t reflect.Type) (fields []reflect.StructField) {
	if t == nil || t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if role(field) == wanted {
			fields = append(fields, field)
		}
	}
	return fields
}

// specArguments builds a pure function's arguments from a case's and from the services. The types differ only in a
// frame case, where each system takes the fields that it names.
func specArguments(args any, wanted reflect.Type, services map[string]any) (any, error) {
	args = clone(args)
	if wanted.Kind() != reflect.Struct {
		return args, nil
	}
	given, built := reflect.ValueOf(args), reflect.New(wanted).Elem()
	same := reflect.TypeOf(args) == wanted
	if same {
		built.Set(given)
	}
	for field, target := range built.Fields() {
		var value reflect.Value
		switch {
		case role(field) == serviceRole:
			if value = reflect.ValueOf(services[field.Name]); !value.IsValid() {
				continue
			}
		case same:
			continue
		case given.IsValid():
			value = given.FieldByName(field.Name)
		}
		if !value.IsValid() {
			return nil, fmt.Errorf("the case's Args has no field %s", field.Name)
		}
		if !value.Type().AssignableTo(field.Type) {
			return nil, fmt.Errorf("the spec takes %s as %s, but was given %s", field.Name, field.Type, value.Type())
		}
		target.Set(value)
	}
	return built.Interface(), nil
}

// invoke calls an action or a system, and waits for it.
func (t translator) invoke(operation, args any) (thrown, err error) {
	function := reflect.ValueOf(operation)
	if function.Kind() != reflect.Func || function.Type().IsVariadic() {
		return nil, fmt.Errorf("the implementation is %T, not a function with fixed parameters", operation)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var in []reflect.Value
	signature := function.Type()
	if signature.NumIn() > 0 && signature.In(0) == contextType {
		in = append(in, reflect.ValueOf(ctx))
	}
	switch given := reflect.ValueOf(args); signature.NumIn() - len(in) {
	case 0:
		if given.IsValid() && (given.Kind() != reflect.Struct || len(fieldsWith(passedRole, given.Type())) > 0) {
			return nil, fmt.Errorf("the implementation is %s, which does not take the spec's %T", signature, args)
		}
	case 1:
		translated, err := t.translate(given, signature.In(len(in)), "Args")
		if err != nil {
			return nil, err
		}
		in = append(in, translated)
	default:
		return nil, fmt.Errorf("the implementation is %s: add a thin one that takes its arguments as one value", signature)
	}
	return outcome(function.Call(in)), nil
}

// outcome finds the error among a call's results. Work that goes on in the background ends when its channel yields.
func outcome(results []reflect.Value) error {
	for _, result := range results {
		if result.Kind() == reflect.Chan && !result.IsNil() && result.Type().ChanDir()&reflect.RecvDir != 0 {
			result, _ = result.Recv()
		}
		if failure, is := reflect.TypeAssert[error](result); is && !isNil(result) {
			return failure
		}
	}
	return nil
}

package model

import (
	"reflect"
	"time"
)

// clone copies a value deeply. Unexported fields are copied as they are.
func clone[T any](value T) T {
	copied, _ := reflect.TypeAssert[T](cloneValue(reflect.ValueOf(&value).Elem()))
	return copied
}

func cloneValue(v reflect.Value) reflect.Value { return copies{}.of(v) }

// copies remembers the pointers and maps already met, so that a cycle ends.
type copies map[original]reflect.Value

type original struct {
	address uintptr
	of      reflect.Type
}

func (c copies) of(v reflect.Value) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	out.Set(v)
	if isNil(v) {
		return out
	}
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Map {
		key := original{v.Pointer(), v.Type()}
		if made, met := c[key]; met {
			return made
		}
		c[key] = out
	}
	switch v.Kind() {
	case reflect.Interface:
		out.Set(c.of(v.Elem()))
	case reflect.Pointer:
		// An opaque object, such as a sentinel error or a file, is known by its address.
		if !isOpaque(v.Type().Elem()) {
			out.Set(reflect.New(v.Type().Elem()))
			out.Elem().Set(c.of(v.Elem()))
		}
	case reflect.Map:
		out.Set(reflect.MakeMapWithSize(v.Type(), v.Len()))
		for key, value := range v.Seq2() {
			out.SetMapIndex(key, c.of(value))
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		}
		for i := range v.Len() {
			out.Index(i).Set(c.of(v.Index(i)))
		}
	case reflect.Struct:
		for field, target := range out.Fields() {
			if field.IsExported() && role(field) != serviceRole {
				target.Set(c.of(target))
			}
		}
	}
	return out
}

// isOpaque reports whether a type is a struct with unexported fields, other than a time.
func isOpaque(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t == timeType {
		return false
	}
	for field := range t.Fields() {
		if !field.IsExported() {
			return true
		}
	}
	return false
}

var timeType = reflect.TypeFor[time.Time]()

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice, reflect.Func, reflect.Chan:
		return v.IsNil()
	}
	return !v.IsValid()
}

func isKeySet(t reflect.Type) bool {
	return t.Kind() == reflect.Map && t.Elem() == reflect.TypeFor[struct{}]()
}

// holds reports whether a type, or any type that it is made of, is accepted.
func holds(t reflect.Type, accept func(reflect.Type) bool) bool {
	seen := map[reflect.Type]bool{timeType: true}
	var visit func(t reflect.Type) bool
	visit = func(t reflect.Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		if accept(t) {
			return true
		}
		switch t.Kind() {
		case reflect.Map:
			return visit(t.Key()) || visit(t.Elem())
		case reflect.Pointer, reflect.Slice, reflect.Array:
			return visit(t.Elem())
		case reflect.Struct:
			for field := range t.Fields() {
				if visit(field.Type) {
					return true
				}
			}
		}
		return false
	}
	return visit(t)
}

package match

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// reader turns Go values into nodes.
type reader struct {
	Options
	open map[reference]bool
}

type reference struct {
	address uintptr
	length  int
	of      reflect.Type
}

func read(value any, options Options, wildcards bool) *node {
	options.Wildcards = wildcards
	return reader{options, map[reference]bool{}}.read(reflect.ValueOf(value), nil)
}

func (r reader) read(v reflect.Value, path Path) *node {
	if k := v.Kind(); k == reflect.Pointer || k == reflect.Map || k == reflect.Slice {
		here := reference{address: v.Pointer(), of: v.Type()}
		if k == reflect.Slice {
			here.length = v.Len()
		}
		if r.open[here] {
			return &node{kind: incomparable, path: path, text: "a value that contains itself"}
		}
		r.open[here] = true
		defer delete(r.open, here)
	}
	switch v.Kind() {
	case reflect.Invalid:
		return &node{path: path, text: "null"}
	case reflect.Pointer, reflect.Interface:
		return r.read(v.Elem(), path)
	case reflect.Slice, reflect.Array:
		return r.list(v, path)
	case reflect.Map:
		return r.mapping(v, path)
	case reflect.Struct:
		return r.structure(v, path)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return &node{path: path, text: "null"}
		}
		return &node{kind: incomparable, path: path, text: "a " + v.Kind().String()}
	}
	return r.leaf(v, path)
}

func (r reader) leaf(v reflect.Value, path Path) *node {
	n := scalar(v)
	n.path = path
	isID := v.Type() == r.IDType
	if isID && v.IsZero() {
		return &node{path: path, text: "no id"}
	}
	if !isID && r.IsID != nil && (n.kind == number || n.kind == text && v.Len() > 0) {
		isID = r.IsID(path)
	}
	switch {
	case r.Wildcards && n.kind == number && n.value == AnyNumber:
		n.kind, n.text, n.hidesID = anyNumber, "any number", isID
	case r.Wildcards && n.kind == text && v.String() == AnyString:
		n.kind, n.text, n.hidesID = anyString, "any string", isID
	case isID && n.text != "NaN":
		n.kind, n.ids = id, []string{n.text}
	}
	return n
}

func scalar(v reflect.Value) *node {
	switch {
	case v.CanInt():
		return &node{kind: number, value: float64(v.Int()), whole: true, text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint():
		return &node{kind: number, value: float64(v.Uint()), whole: true, text: strconv.FormatUint(v.Uint(), 10)}
	case v.CanFloat():
		return &node{kind: number, value: v.Float(), text: strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits())}
	case v.Kind() != reflect.String:
		return &node{text: fmt.Sprint(v)}
	case v.Type() == reflect.TypeFor[json.Number]():
		if whole, err := json.Number(v.String()).Int64(); err == nil {
			return scalar(reflect.ValueOf(whole))
		}
		if value, err := json.Number(v.String()).Float64(); err == nil {
			return scalar(reflect.ValueOf(value))
		}
	}
	return &node{kind: text, text: strconv.Quote(v.String())}
}

func (r reader) list(v reflect.Value, path Path) *node {
	n := &node{kind: list, path: path}
	if r.SetType != nil && v.Type().Implements(r.SetType) || r.IsSet != nil && r.IsSet(path) {
		n.kind = set
	}
	for i := range v.Len() {
		n.add(r.read(v.Index(i), path.with(Step{Name: strconv.Itoa(i), Element: true})))
	}
	return n
}

func (r reader) structure(v reflect.Value, path Path) *node {
	if v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface() {
		return &node{path: path, text: v.Interface().(time.Time).UTC().Format(time.RFC3339Nano)}
	}
	n := &node{kind: record, path: path}
	for i := range v.NumField() {
		if name := v.Type().Field(i).Name; name != "_" {
			n.add(r.read(v.Field(i), path.with(Step{Name: name})))
		}
	}
	slices.SortFunc(n.children, byName)
	return n
}

func (r reader) mapping(v reflect.Value, path Path) *node {
	n := &node{kind: keyed, path: path}
	keyType := v.Type().Key()
	switch zero := reflect.Zero(keyType); {
	case v.Type().Elem() == reflect.TypeFor[struct{}]():
		n.kind = set
	case keyType != r.IDType && (zero.Kind() == reflect.String || zero.CanInt() || zero.CanUint()):
		n.kind = record
	}
	type member struct {
		label      *node
		key, value reflect.Value
	}
	var members []member
	for key, value := range v.Seq2() {
		members = append(members, member{reader{open: r.open}.read(key, nil), key, value})
	}
	slices.SortFunc(members, func(a, b member) int {
		if order := cmp.Compare(a.label.value, b.label.value); order != 0 {
			return order
		}
		return strings.Compare(a.label.String(), b.label.String())
	})
	for _, m := range members {
		step := Step{Name: m.label.String(), Element: true}
		if n.kind == record && m.key.Kind() == reflect.String {
			step = Step{Name: m.key.String()}
		}
		n.add(r.member(n.kind, m.key, m.value, path.with(step)))
	}
	if n.kind == record {
		slices.SortFunc(n.children, byName)
	}
	return n
}

func (r reader) member(of kind, key, value reflect.Value, path Path) *node {
	switch of {
	case set:
		return r.read(key, path)
	case record:
		return r.read(value, path)
	}
	n := &node{kind: entry, path: path}
	n.add(r.read(key, path))
	n.add(r.read(value, path))
	return n
}

func byName(a, b *node) int { return strings.Compare(a.name(), b.name()) }

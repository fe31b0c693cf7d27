package model

import (
	"fmt"
	"reflect"
	"slices"
)

// translator copies a spec's arguments into the implementation's types, with an entity for each ID.
type translator struct {
	entityType reflect.Type
	entity     func(ID) reflect.Value
}

func (t translator) translate(v reflect.Value, to reflect.Type, path string) (reflect.Value, error) {
	out := reflect.New(to).Elem()
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return out, nil
	}
	from := v.Type()
	mismatch := fmt.Errorf("%s: the spec gives %s, and the implementation takes %s", path, from, to)
	switch {
	case from == idType:
		if !t.entityType.AssignableTo(to) {
			return out, fmt.Errorf("%w, not its entity type %s", mismatch, t.entityType)
		}
		out.Set(t.entity(ID(v.Int())))
	case to == t.entityType:
		return out, fmt.Errorf("%w: a reference must be a model.ID", mismatch)
	case from.AssignableTo(to) && !needsTranslation(from):
		out.Set(cloneValue(v))
	case to.Kind() == reflect.Interface && from.Implements(to):
		return t.translate(v, from, path)
	case v.CanFloat() && out.CanFloat(), v.CanInt() && out.CanInt() && !out.OverflowInt(v.Int()):
		out.Set(v.Convert(to))
	case from.Kind() != to.Kind(), to.Kind() == reflect.Array && from.Len() != to.Len():
		return out, mismatch
	case to.Kind() == reflect.Struct:
		return out, t.fields(v, out, path)
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, to.Kind()):
		return out, t.members(v, out, path)
	case from.ConvertibleTo(to):
		out.Set(v.Convert(to))
	default:
		return out, mismatch
	}
	return out, nil
}

// needsTranslation reports whether a type may hold an ID, a double or an ambient value.
func needsTranslation(t reflect.Type) bool {
	return holds(t, func(part reflect.Type) bool {
		return part == idType || part.Kind() == reflect.Interface && part.NumMethod() == 0 ||
			part.Kind() == reflect.Struct && len(fieldsWith(passedRole, part)) < part.NumField()
	})
}

func (t translator) fields(v, out reflect.Value, path string) error {
	given := fieldsWith(passedRole, v.Type())
	for _, field := range fieldsWith(passedRole, out.Type()) {
		if !slices.ContainsFunc(given, func(f reflect.StructField) bool { return f.Name == field.Name }) {
			return fmt.Errorf("%s: the implementation takes a field %s, which the spec does not give", path, field.Name)
		}
	}
	for _, field := range given {
		partner, found := out.Type().FieldByName(field.Name)
		if !found || !field.IsExported() {
			return fmt.Errorf("%s: the implementation's %s has no exported field %s", path, out.Type(), field.Name)
		}
		value, err := t.translate(v.FieldByIndex(field.Index), partner.Type, path+"."+field.Name)
		if err != nil {
			return err
		}
		out.FieldByIndex(partner.Index).Set(value)
	}
	return nil
}

func (t translator) members(v, out reflect.Value, path string) error {
	if isNil(v) {
		return nil
	}
	to := out.Type()
	switch to.Kind() {
	case reflect.Pointer:
		target, err := t.translate(v.Elem(), to.Elem(), path)
		out.Set(reflect.New(to.Elem()))
		out.Elem().Set(target)
		return err
	case reflect.Map:
		out.Set(reflect.MakeMap(to))
	case reflect.Slice:
		out.Set(reflect.MakeSlice(to, v.Len(), v.Len()))
	}
	for key, member := range v.Seq2() {
		place := fmt.Sprintf("%s[%v]", path, key)
		value, err := t.translate(member, to.Elem(), place)
		if err != nil {
			return err
		}
		if to.Kind() != reflect.Map {
			out.Index(int(key.Int())).Set(value)
			continue
		}
		if key, err = t.translate(key, to.Key(), place); err != nil {
			return err
		}
		out.SetMapIndex(key, value)
	}
	return nil
}

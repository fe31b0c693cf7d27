package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"
)

func (im Implementation[S, Store, E]) derivationChecks(computed Database[Store]) (checks []check) {
	for name, derivation := range sorted(im.Spec.Derivations) {
		group := "derivations/" + name
		for _, c := range derivation.cases {
			checks = append(checks, check{"spec/" + group + "/" + c.Name, func() error {
				return im.Spec.compareValues("value", c.Value, derivation.derive(im.Spec.state(c.Input)))
			}})
			if computed.Computed[name] != nil {
				checks = append(checks, check{group + "/" + c.Name, func() error { return im.checkComputed(name, c) }})
			}
		}
		if computed.Computed[name] == nil {
			checks = append(checks, failing(group, "the implementation has no computed value %q", name))
		}
	}
	return checks
}

func (im Implementation[S, Store, E]) checkComputed(name string, c DerivationCase[S, any]) error {
	return im.open(im.ComputedPlugin, im.fakes(), func(db Database[Store]) error {
		if _, err := im.prepare(db, c.Input, nil); err != nil {
			return err
		}
		value, err := firstValue(reflect.ValueOf(db.Computed[name]))
		if err != nil {
			return err
		}
		if slices.Contains(im.Hydrate, name) {
			return im.Spec.compareValues("value", c.Value, im.Projection.hydrate(db.Store, value))
		}
		return im.Spec.compareValues("value", c.Value, value.Interface())
	})
}

// valueType returns the V of a computed value, or nil if it has neither form.
func valueType(computed any) reflect.Type {
	t := reflect.TypeOf(computed)
	switch {
	case t == nil || t.Kind() != reflect.Func || t.NumOut() != 1:
		return nil
	case t.NumIn() == 0:
		return t.Out(0)
	case t.NumIn() > 1 || t.In(0).Kind() != reflect.Func || !t.Out(0).ConvertibleTo(reflect.TypeFor[func()]()):
		return nil
	case t.In(0).NumIn() != 1 || t.In(0).NumOut() != 0:
		return nil
	}
	return t.In(0).In(0)
}

// firstValue subscribes, and returns the latest value at the time that the subscription returns.
func firstValue(computed reflect.Value) (reflect.Value, error) {
	if computed.Type().NumIn() == 0 {
		return computed.Call(nil)[0], nil
	}
	var latest atomic.Pointer[reflect.Value]
	notify := reflect.MakeFunc(computed.Type().In(0), func(in []reflect.Value) []reflect.Value {
		latest.Store(new(cloneValue(in[0])))
		return nil
	})
	cancel := computed.Call([]reflect.Value{notify})[0]
	value := latest.Load()
	if !cancel.IsNil() {
		cancel.Call(nil)
	}
	if value == nil {
		return reflect.Value{}, errors.New("the computed value delivered nothing on subscription")
	}
	return *value, nil
}

func (im Implementation[S, Store, E]) validateComputed(db Database[Store]) error {
	var errs errorList
	for _, name := range im.Hydrate {
		errs.addIf(db.Computed[name] == nil, "Hydrate lists %q, which is not a computed value", name)
	}
	for name, computed := range sorted(db.Computed) {
		_, paired := im.Spec.Derivations[name]
		listed, value := slices.Contains(im.Hydrate, name), valueType(computed)
		switch {
		case computed == nil, !paired && !listed:
		case value == nil:
			errs.add("computed value %q is %T, not func(func(V)) func() or func() V", name, computed)
		case holds(value, func(t reflect.Type) bool { return t == reflect.TypeFor[E]() }):
			errs.addIf(!listed, "computed value %q yields entity ids, so Hydrate must list it", name)
		case !holds(value, func(t reflect.Type) bool { return t.Kind() == reflect.Interface }):
			errs.addIf(listed, "Hydrate lists %q, which yields no entity ids", name)
		}
	}
	return errors.Join(errs...)
}

// hydrate returns a value of the same shape, with each entity's data in place of its id.
func (p Projection[S, Store, E]) hydrate(store Store, v reflect.Value) any {
	entityType := reflect.TypeFor[E]()
	switch {
	case v.Type() == entityType:
		if entity, _ := reflect.TypeAssert[E](v); entity != p.NoEntity {
			return p.ToData(store, entity)
		}
		return nil
	case !holds(v.Type(), func(t reflect.Type) bool { return t == entityType || t.Kind() == reflect.Interface }):
		return v.Interface()
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		if v.IsNil() {
			return nil
		}
		return p.hydrate(store, v.Elem())
	case v.Kind() == reflect.Struct:
		fields := map[string]any{}
		for field, value := range v.Fields() {
			if !field.IsExported() {
				fields[field.Name] = fmt.Sprintf("an unexported field of %s, which cannot be hydrated", v.Type())
				continue
			}
			fields[field.Name] = p.hydrate(store, value)
		}
		return fields
	case v.Kind() == reflect.Map && !isKeySet(v.Type()) && v.Type().Key() != entityType:
		members := reflect.MakeMap(reflect.MapOf(v.Type().Key(), reflect.TypeFor[any]()))
		for key, value := range v.Seq2() {
			members.SetMapIndex(key, reflect.ValueOf(new(p.hydrate(store, value))).Elem())
		}
		return members.Interface()
	}
	return p.hydrateMembers(store, v)
}

// hydrateMembers handles lists, sets, and maps keyed by entity, which become sets of {Key, Value}.
func (p Projection[S, Store, E]) hydrateMembers(store Store, v reflect.Value) any {
	var members []any
	for key, value := range v.Seq2() {
		switch {
		case isKeySet(v.Type()):
			members = append(members, p.hydrate(store, key))
		case v.Kind() == reflect.Map:
			members = append(members, map[string]any{"Key": p.hydrate(store, key), "Value": p.hydrate(store, value)})
		default:
			members = append(members, p.hydrate(store, value))
		}
	}
	if v.Kind() == reflect.Map || v.Type().Implements(setType) {
		return Set[any](members)
	}
	return members
}

package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

func (im Implementation[S, Store, E]) systemChecks(main Database[Store]) (checks []check) {
	for name := range sorted(main.Systems) {
		if !im.models(name) && (im.Frame == nil || im.Frame.Unmodelled[name] == "") {
			checks = append(checks, failing("systems/"+name, "system %q is neither in the spec nor in Frame.Unmodelled", name))
		}
	}
	complete := true
	for name, system := range sorted(im.Spec.Systems) {
		group := "systems/" + name
		checks = append(checks, im.specChecks(group, system.cases, system.run)...)
		if main.Systems[name] == nil {
			checks, complete = append(checks, failing(group, "the implementation has no system %q", name)), false
			continue
		}
		checks = append(checks, im.storeChecks(group, system.cases, im.runSystems([]string{name}))...)
	}
	if im.Frame == nil || !complete {
		return checks
	}
	order := slices.DeleteFunc(slices.Concat(main.Schedule...), func(name string) bool { return !im.models(name) })
	frames := slices.Concat(
		im.specChecks("frames", im.Frame.Cases, im.Spec.applySystems(order)),
		im.storeChecks("frames", im.Frame.Cases, im.runSystems(order)))
	for _, frame := range frames {
		checks = append(checks, check{frame.name, func() error {
			if err := frame.run(); err != nil {
				return fmt.Errorf("%w\nthe implementation's schedule is %v", err, order)
			}
			return nil
		}})
	}
	return checks
}

func (im Implementation[S, Store, E]) models(system string) bool {
	_, modelled := im.Spec.Systems[system]
	return modelled
}

func (s Spec[S]) applySystems(order []string) applier[S] {
	return func(state *S, args any, services map[string]any) (thrown, err error) {
		for _, name := range order {
			if thrown, err = s.Systems[name].run(state, args, services); thrown != nil || err != nil {
				break
			}
		}
		return thrown, err
	}
}

func (im Implementation[S, Store, E]) runSystems(order []string) performer[Store] {
	return func(db loaded[Store], args any) (thrown, err error) {
		for _, input := range fieldsWith(passedRole, reflect.TypeOf(args)) {
			write := reflect.ValueOf(im.Frame.Args[input.Name])
			value, err := db.translate(reflect.ValueOf(args).FieldByIndex(input.Index), write.Type().In(1), "Args."+input.Name)
			if err != nil {
				return nil, err
			}
			write.Call([]reflect.Value{reflect.ValueOf(&db.Store).Elem(), value})
		}
		for _, name := range order {
			if thrown, err = db.invoke(db.Systems[name], nil); thrown != nil || err != nil {
				break
			}
		}
		return thrown, err
	}
}

func (im Implementation[S, Store, E]) validateFrame(errs *errorList) {
	if im.Frame == nil {
		errs.addIf(len(im.Spec.Systems) > 0, "the spec has systems, so Frame is needed")
		return
	}
	for name, write := range sorted(im.Frame.Args) {
		t := reflect.TypeOf(write)
		fits := t != nil && t.Kind() == reflect.Func && t.NumIn() == 2 && t.NumOut() == 0 && reflect.TypeFor[Store]().AssignableTo(t.In(0))
		errs.addIf(!fits, "Frame.Args[%q] is %T, not a func(%s, T)", name, write, reflect.TypeFor[Store]())
	}
	for name, reason := range sorted(im.Frame.Unmodelled) {
		errs.addIf(reason == "", "Frame.Unmodelled gives no reason for %q", name)
		errs.addIf(im.models(name), "Frame.Unmodelled lists %q, which the spec models", name)
	}
	validateInputs := func(where string, args reflect.Type) {
		errs.addIf(args != nil && args.Kind() != reflect.Struct, "%s: the arguments are %v, not a struct of inputs", where, args)
		for _, input := range fieldsWith(passedRole, args) {
			errs.addIf(!input.IsExported() || im.Frame.Args[input.Name] == nil, "%s: Frame.Args has no writer for an exported input %s", where, input.Name)
		}
	}
	for name, system := range sorted(im.Spec.Systems) {
		validateInputs("systems/"+name, system.args)
	}
	for _, c := range im.Frame.Cases {
		validateInputs("frames/"+c.Name, reflect.TypeOf(c.Args))
	}
	// Only a whole frame can show that the order is right.
	if len(im.Spec.Systems) > 1 || len(im.Frame.Cases) > 0 {
		im.validateCases(errs, "frames", im.Frame.Cases)
	}
}

func (im Implementation[S, Store, E]) validateSchedule(main Database[Store]) error {
	var errs errorList
	turns := map[string]int{}
	for _, name := range slices.Concat(main.Schedule...) {
		turns[name]++
		errs.addIf(main.Systems[name] == nil, "the schedule lists %q, which is not a system", name)
	}
	for name := range sorted(main.Systems) {
		errs.addIf(im.models(name) && turns[name] != 1, "system %q is scheduled %d times, not once", name, turns[name])
	}
	if im.Frame != nil {
		for name := range sorted(im.Frame.Unmodelled) {
			errs.addIf(main.Systems[name] == nil, "Frame.Unmodelled lists %q, which is not a system", name)
		}
	}
	return errors.Join(errs...)
}

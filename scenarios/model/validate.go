package model

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

// errorList gathers all that is wrong with a binding, so that one run reports it all.
type errorList []error

func (f *errorList) add(format string, values ...any) { *f = append(*f, fmt.Errorf(format, values...)) }

func (f *errorList) addIf(failed bool, format string, values ...any) {
	if failed {
		f.add(format, values...)
	}
}

// validate finds the errors that need no database.
func (im Implementation[S, Store, E]) validate() error {
	var errs errorList
	errs.addIf(im.Plugin == nil, "Plugin is needed")
	errs.addIf(im.Projection.FromState == nil, "Projection.FromState is needed")
	errs.addIf(im.Projection.ToState == nil, "Projection.ToState is needed")
	errs.addIf(len(im.Hydrate) > 0 && im.Projection.ToData == nil, "Hydrate needs Projection.ToData")
	errs.addIf(len(im.Spec.Derivations) > 0 && im.ComputedPlugin == nil, "the spec has derivations, so ComputedPlugin is needed")
	if t := im.Spec.Tolerance; t != nil && (!(*t >= 0) || math.IsInf(*t, 0)) {
		errs.add("Tolerance is %v, not a finite number from 0 up", *t)
	}
	entity, state := reflect.TypeFor[E](), reflect.TypeFor[S]()
	errs.addIf(entity.PkgPath() == "", "the entity type is %s: it needs a name of its own, to tell ids from other values", entity)
	errs.addIf(state.Kind() != reflect.Struct, "the state is %s, not a struct", state)
	holds(state, func(part reflect.Type) bool {
		errs.addIf(isOpaque(part), "the state must be a plain value, but %s has unexported fields, which cannot be copied", part)
		return isOpaque(part)
	})
	im.validateSteps(&errs, "actions/", im.Spec.Actions)
	im.validateSteps(&errs, "systems/", im.Spec.Systems)
	for name, derivation := range sorted(im.Spec.Derivations) {
		errs.addIf(derivation.derive == nil, "derivations/%s has no function", name)
		var names []string
		for _, c := range derivation.cases {
			names = append(names, c.Name)
		}
		validateNames(&errs, "derivations/"+name, names)
	}
	im.validateFrame(&errs)
	return errors.Join(errs...)
}

func (im Implementation[S, Store, E]) validateSteps(errs *errorList, kind string, steps map[string]Step[S]) {
	for name, step := range sorted(steps) {
		errs.addIf(step.apply == nil, "%s%s has no function", kind, name)
		im.validateCases(errs, kind+name, step.cases)
	}
}

func (im Implementation[S, Store, E]) validateCases(errs *errorList, group string, cases []Case[S, any]) {
	var names []string
	for _, c := range cases {
		names = append(names, c.Name)
		where := group + "/" + c.Name
		errs.addIf(c.Throws != "" && (c.After != nil || c.Effects != nil), "%s: with Throws, After and Effects would go unchecked", where)
		if err := im.validateTags(reflect.TypeOf(c.Args)); err != nil {
			errs.add("%s: %w", where, err)
			continue
		}
		for service, calls := range sorted(c.Effects) {
			switch calls.(type) {
			case []Call, Set[Call]:
			default:
				errs.add("%s: the effects on %s are %T, not a []model.Call or a model.Set[model.Call]", where, service, calls)
			}
			if err := recordable(im.doubles(c)[service]); err != nil {
				errs.add("%s: the effects on %s cannot be checked: %w", where, service, err)
			}
		}
	}
	validateNames(errs, group, names)
}

func (im Implementation[S, Store, E]) validateTags(args reflect.Type) error {
	if args == nil || args.Kind() != reflect.Struct {
		return nil
	}
	for field := range args.Fields() {
		switch tag := role(field); {
		case tag == passedRole:
		case tag != serviceRole && tag != ambientRole:
			return fmt.Errorf("field %s is tagged %q, not %q or %q", field.Name, tag, serviceRole, ambientRole)
		case !field.IsExported():
			return fmt.Errorf("the %s field %s is not exported", tag, field.Name)
		case tag == ambientRole && im.SeedContext == nil:
			return fmt.Errorf("the ambient field %s needs SeedContext", field.Name)
		}
	}
	return nil
}

func validateNames(errs *errorList, group string, names []string) {
	errs.addIf(len(names) == 0, "%s has no cases, so nothing would be checked", group)
	seen := map[string]bool{}
	for i, name := range names {
		errs.addIf(name == "", "%s: case %d has no name", group, i+1)
		errs.addIf(name != "" && seen[name], "%s: two cases are named %q", group, name)
		seen[name] = true
	}
}

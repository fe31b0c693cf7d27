package model

import (
	"errors"
	"fmt"
	"strings"
)

// performer runs a case in the implementation. It keeps the operation's own error apart from a failure to call it,
// which must never satisfy Throws.
type performer[Store any] func(db loaded[Store], args any) (thrown, err error)

// applier is the same for the spec. It gets the services, to put into the arguments.
type applier[S any] func(state *S, args any, services map[string]any) (thrown, err error)

func (im Implementation[S, Store, E]) actionChecks(main Database[Store]) (checks []check) {
	for name, action := range sorted(im.Spec.Actions) {
		group := "actions/" + name
		checks = append(checks, im.specChecks(group, action.cases, action.run)...)
		if main.Actions[name] == nil {
			checks = append(checks, failing(group, "the implementation has no action %q", name))
			continue
		}
		checks = append(checks, im.storeChecks(group, action.cases, func(db loaded[Store], args any) (error, error) {
			return db.invoke(db.Actions[name], args)
		})...)
	}
	return checks
}

func (s Step[S]) run(state *S, args any, services map[string]any) (thrown, err error) {
	if args, err = specArguments(args, s.args, services); err != nil {
		return nil, err
	}
	return s.apply(state, args), nil
}

func (im Implementation[S, Store, E]) specChecks(group string, cases []Case[S, any], apply applier[S]) (checks []check) {
	for _, c := range cases {
		checks = append(checks, check{"spec/" + group + "/" + c.Name, func() error {
			state, log := im.Spec.state(c.Before), new(callLog)
			thrown, err := apply(&state, c.Args, im.services(c, log))
			if err != nil {
				return err
			}
			return im.Spec.judge(c, thrown, log.take(), func() S { return state })
		}})
	}
	return checks
}

func (im Implementation[S, Store, E]) storeChecks(group string, cases []Case[S, any], perform performer[Store]) (checks []check) {
	for _, c := range cases {
		checks = append(checks, check{group + "/" + c.Name, func() error {
			log := new(callLog)
			return im.open(im.Plugin, im.services(c, log), func(built Database[Store]) error {
				db, err := im.prepare(built, c.Before, c.Args)
				if err != nil {
					return err
				}
				log.take() // calls made while building and loading are not the operation's
				thrown, err := perform(db, c.Args)
				if err != nil {
					return err
				}
				return im.Spec.judge(c, thrown, log.take(), func() S { return im.Projection.ToState(db.Store) })
			})
		}})
	}
	return checks
}

func (s Spec[S]) judge(c Case[S, any], thrown error, calls map[string][]Call, state func() S) error {
	switch {
	case c.Throws == "" && thrown != nil:
		return fmt.Errorf("unexpected error: %w", thrown)
	case c.Throws == AnyString && thrown == nil:
		return errors.New("expected an error, got none")
	case c.Throws != "" && thrown == nil:
		return fmt.Errorf("expected an error with %q, got none", c.Throws)
	case c.Throws != "" && c.Throws != AnyString && !strings.Contains(thrown.Error(), c.Throws):
		return fmt.Errorf("expected an error with %q, got %q", c.Throws, thrown.Error())
	case c.Throws != "":
		return nil
	}
	differences := []error{s.compareStates(s.state(c.Before, c.After), state())}
	for service, expected := range sorted(c.Effects) {
		differences = append(differences, s.compareValues("calls to "+service, expected, calls[service]))
	}
	return errors.Join(differences...)
}

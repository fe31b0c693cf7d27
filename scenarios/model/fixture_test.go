package model_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

// The fixture is a store of names whose entities are strings, so that no id can pass for one.
type (
	state struct {
		Names map[model.ID]string
		Total float64
	}
	entity string
	store  struct {
		names map[entity]string
		total float64
	}
	binding  = model.Implementation[state, *store, entity]
	database = model.Database[*store]
	anyCase  = model.Case[state, any]
	named    = map[string]any
)

const nobody entity = "nobody"

func plugin(operations func(*store, model.Setup) database) func(model.Setup) (database, error) {
	return func(setup model.Setup) (database, error) {
		s := new(store)
		db := operations(s, setup)
		db.Store = s
		return db, nil
	}
}

func bare() binding {
	return binding{
		Spec:   model.Spec[state]{Default: state{Names: map[model.ID]string{1: "ant", 2: "bee"}}},
		Plugin: plugin(func(*store, model.Setup) database { return database{} }),
		Projection: model.Projection[state, *store, entity]{
			NoEntity: nobody,
			FromState: func(s *store, from state) map[model.ID]entity {
				s.names, s.total = map[entity]string{}, from.Total
				entities := map[model.ID]entity{}
				for id, name := range from.Names {
					entities[id] = entity("#" + name)
					s.names[entities[id]] = name
				}
				return entities
			},
			ToState: func(s *store) state {
				to := state{map[model.ID]string{}, s.total}
				for name := range maps.Values(s.names) {
					to.Names[model.ID(100+len(to.Names))] = name
				}
				return to
			},
			ToData: func(s *store, e entity) any { return s.names[e] },
		},
	}
}

func idle[A any](cases ...model.Case[state, A]) model.Step[state] {
	return model.NewStep(func(*state, A) error { return nil }, cases)
}

// acting binds one action, "act", whose one case is "case" and whose spec does nothing.
func acting[A any](c model.Case[state, A], action func(*store, model.Setup) any) binding {
	b := bare()
	c.Name = "case"
	b.Spec.Actions = map[string]model.Step[state]{"act": idle(c)}
	b.Plugin = plugin(func(s *store, setup model.Setup) database {
		return database{Actions: named{"act": action(s, setup), "extra": "ignored"}}
	})
	return b
}

func just(action any) func(*store, model.Setup) any {
	return func(*store, model.Setup) any { return action }
}

// expect asserts that a check fails with a message or, with none, that the binding is good and the check passes.
func expect(t *testing.T, b binding, check, message string) {
	t.Helper()
	failures := model.Failures(b)
	if err := failures[check]; message == "" && (err != nil || failures["binding"] != nil) {
		t.Errorf("want %s to pass, got %v", check, failures)
	} else if message != "" && (err == nil || !strings.Contains(err.Error(), message)) {
		t.Errorf("want %s to fail with %q, got %v", check, message, failures)
	}
}

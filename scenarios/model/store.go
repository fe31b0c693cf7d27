package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// loaded is a database that holds a case's starting state.
type loaded[Store any] struct {
	Database[Store]
	translator
}

// open builds a database for the time of one use.
func (im Implementation[S, Store, E]) open(plugin func(Setup) (Database[Store], error), services map[string]any, use func(Database[Store]) error) error {
	setup := Setup{Services: services}
	if im.Concurrency != nil {
		setup.Concurrency = im.Concurrency()
	}
	db, err := plugin(setup)
	if err != nil {
		return fmt.Errorf("building the database: %w", err)
	}
	if db.Close != nil {
		defer db.Close()
	}
	return use(db)
}

// inspect returns a closed database, which serves only to list its operations.
func (im Implementation[S, Store, E]) inspect(plugin func(Setup) (Database[Store], error)) (db Database[Store], err error) {
	err = im.open(plugin, im.fakes(), func(built Database[Store]) error { db = built; return nil })
	return db, err
}

// prepare loads a case's starting state and primes the ambient context.
func (im Implementation[S, Store, E]) prepare(db Database[Store], before func(*S), args any) (loaded[Store], error) {
	state := im.Spec.state(before)
	entities, err := im.load(db.Store, state)
	if err != nil {
		return loaded[Store]{}, err
	}
	if im.SeedContext != nil {
		im.SeedContext(db.Store, state, clone(args))
	}
	return loaded[Store]{db, translator{reflect.TypeFor[E](), func(id ID) reflect.Value {
		entity, known := entities[id]
		if !known {
			entity = im.Projection.NoEntity
		}
		return reflect.ValueOf(&entity).Elem()
	}}}, nil
}

// load requires an entity for each id. A forgotten one would become "no entity", and a case that expects no change would
// pass without reaching it.
func (im Implementation[S, Store, E]) load(store Store, state S) (map[ID]E, error) {
	ids := entityIDs(state)
	if slices.Contains(ids, 0) {
		return nil, errors.New("the state has an entity with id 0, which means no entity")
	}
	entities := im.Projection.FromState(store, clone(state))
	owners := map[E]ID{}
	for _, id := range ids {
		entity, made := entities[id]
		if !made {
			return nil, fmt.Errorf("FromState returned no entity for id %d", id)
		}
		if entity == im.Projection.NoEntity {
			return nil, fmt.Errorf("FromState returned %v for id %d, and that is Projection.NoEntity", entity, id)
		}
		if other, taken := owners[entity]; taken {
			return nil, fmt.Errorf("FromState returned entity %v for both id %d and id %d", entity, other, id)
		}
		owners[entity] = id
	}
	return entities, nil
}

func entityIDs(state any) []ID {
	var ids []ID
	for field, value := range reflect.ValueOf(state).Fields() {
		if field.Type.Kind() == reflect.Map && field.Type.Key() == idType && !isKeySet(field.Type) {
			for key := range value.Seq() {
				ids = append(ids, ID(key.Int()))
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (im Implementation[S, Store, E]) sampleChecks() []check {
	checks := []check{{"default", func() error { return im.roundTrip(im.Spec.Default) }}}
	for name, sample := range sorted(im.Spec.Samples) {
		checks = append(checks, check{"samples/" + name, func() error { return im.roundTrip(sample) }})
	}
	return checks
}

// roundTrip loads the default over the sample too, since a fresh store cannot show that FromState empties it.
func (im Implementation[S, Store, E]) roundTrip(sample S) error {
	return im.open(im.Plugin, im.fakes(), func(db Database[Store]) error {
		survives := func(state S) error {
			if _, err := im.load(db.Store, state); err != nil {
				return err
			}
			return im.Spec.compareStates(state, im.Projection.ToState(db.Store))
		}
		if err := survives(sample); err != nil {
			return fmt.Errorf("after FromState and ToState: %w", err)
		}
		if err := survives(im.Spec.Default); err != nil {
			return fmt.Errorf("after loading the default over it (FromState must empty the store): %w", err)
		}
		return nil
	})
}

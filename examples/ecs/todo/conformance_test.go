package todo_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/examples/ecs"
	"github.com/koder-dev/koder-audit/examples/ecs/todo"
	"github.com/koder-dev/koder-audit/scenarios/model"
)

func TestConformance(t *testing.T) { model.CheckFeature(t, implementation()) }

type (
	binding  = model.Implementation[State, *todo.Store, ecs.Entity]
	database = model.Database[*todo.Store]
)

// testSession lets a case choose the acting peer.
type testSession struct{ user string }

func (s *testSession) UserID() string { return s.user }

func newService(setup model.Setup) todo.Service {
	return todo.Service{
		Store:    todo.NewStore(setup.Concurrency.(todo.Session)),
		Notifier: setup.Services["Notifier"].(todo.Notifier),
	}
}

func implementation() binding {
	return binding{
		Spec: spec,
		Plugin: func(setup model.Setup) (database, error) {
			service := newService(setup)
			return database{Store: service.Store, Actions: service.Actions()}, nil
		},
		ComputedPlugin: func(setup model.Setup) (database, error) {
			store := todo.NewStore(setup.Concurrency.(todo.Session))
			return database{Store: store, Computed: store.Computed()}, nil
		},
		Projection: model.Projection[State, *todo.Store, ecs.Entity]{
			FromState: fromState, ToState: toState,
			ToData: func(store *todo.Store, e ecs.Entity) any { return toTodo(store, e) },
		},
		Hydrate:     []string{"visible", "selected"},
		Services:    func() map[string]any { return map[string]any{"Notifier": Notifier{}} },
		Concurrency: func() any { return new(testSession) },
		SeedContext: func(store *todo.Store, _ State, args any) {
			if args, acts := args.(claimArgs); acts {
				store.Session.(*testSession).user = args.User
			}
		},
	}
}

func fromState(store *todo.Store, state State) map[model.ID]ecs.Entity {
	store.Clear()
	entities := map[model.ID]ecs.Entity{}
	for _, id := range slices.Sorted(maps.Keys(state.Todos)) {
		e, value := store.Spawn(), state.Todos[id]
		entities[id], store.Title[e], store.Owner[e], store.Rank[e] = e, value.Title, value.Owner, value.Rank
		if value.Done {
			store.Done[e] = struct{}{}
		}
	}
	store.Selected, store.HideDone = entities[state.Selected], state.HideDone
	return entities
}

func toState(store *todo.Store) State {
	state := State{map[model.ID]Todo{}, model.ID(store.Selected), store.HideDone}
	// Done is read too, so that a tag left on no to-do shows up as an entity.
	for _, e := range slices.Concat(slices.Collect(store.Title.Entities()), slices.Collect(store.Done.Entities())) {
		state.Todos[model.ID(e)] = toTodo(store, e)
	}
	return state
}

func toTodo(store *todo.Store, e ecs.Entity) Todo {
	return Todo{store.Title[e], store.Owner[e], store.Rank[e], store.Done.Has(e)}
}

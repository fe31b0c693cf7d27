package arena_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/examples/ecs"
	"github.com/koder-dev/koder-audit/examples/ecs/arena"
	"github.com/koder-dev/koder-audit/scenarios/model"
)

func TestConformance(t *testing.T) { model.CheckFeature(t, implementation()) }

type (
	binding  = model.Implementation[State, *arena.Store, ecs.Entity]
	database = model.Database[*arena.Store]
)

func implementation() binding {
	return binding{
		Spec: spec,
		Plugin: func(model.Setup) (database, error) {
			store := arena.NewStore()
			systems := store.Systems(func(float64) { panic("there is no screen") })
			schedule, err := ecs.Schedule(systems)
			db := database{Store: store, Schedule: schedule, Systems: map[string]any{}}
			for name, system := range systems {
				db.Systems[name] = system.Run
			}
			// A thin action gives Launch the spec's name and shape.
			db.Actions = map[string]any{"launch": func(s Spark) { store.Launch(s.Height, s.Speed, s.Life) }}
			return db, err
		},
		Projection: model.Projection[State, *arena.Store, ecs.Entity]{FromState: fromState, ToState: toState},
		Frame: &model.Frame[State]{
			Args:       map[string]any{"Elapsed": func(store *arena.Store, seconds float64) { store.Elapsed = seconds }},
			Unmodelled: map[string]string{"render": "it only draws"},
			Cases:      frames,
		},
	}
}

func fromState(store *arena.Store, state State) map[model.ID]ecs.Entity {
	store.Clear()
	entities := map[model.ID]ecs.Entity{}
	for id, spark := range state.Sparks {
		entities[id] = store.Launch(spark.Height, spark.Speed, spark.Life)
	}
	store.Gravity, store.Bounces = state.Gravity, state.Bounces
	return entities
}

func toState(store *arena.Store) State {
	state := State{sparks{}, store.Gravity, store.Bounces}
	for e := range store.Height {
		state.Sparks[model.ID(e)] = Spark{store.Height[e], store.Speed[e], store.Life[e]}
	}
	return state
}

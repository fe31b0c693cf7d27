package model

// Implementation binds a spec with state S to a store whose entity ids have the named type E.
type Implementation[S, Store any, E comparable] struct {
	Spec Spec[S]
	// Plugin builds the main service. Every case gets a fresh one.
	Plugin     func(Setup) (Database[Store], error)
	Projection Projection[S, Store, E]
	// ComputedPlugin builds the computed values with no higher layer, whose cache could hold a value from before the
	// state was loaded. It is needed if the spec has derivations.
	ComputedPlugin func(Setup) (Database[Store], error)
	// Hydrate names exactly the computed values that hold an E. Each id in them is replaced by its ToData.
	Hydrate []string
	// Services makes the base fakes of one database, by name. A case's doubles take their place.
	Services func() map[string]any
	// Frame is needed if the spec or the plugin has systems.
	Frame *Frame[S]
	// Concurrency makes the test strategy of one database. It is handed to the plugin as it is.
	Concurrency func() any
	// SeedContext primes what lies outside the spec, after the state is loaded. It gets the case's own arguments,
	// which are nil for a derivation.
	SeedContext func(store Store, before S, args any)
}

// Setup is what a plugin must build its database with.
type Setup struct {
	// Services holds each fake or double under its name, with the type that it was given in.
	Services    map[string]any
	Concurrency any
}

// Database is a store and its operations, by name. Actions and computed values that the spec lacks are ignored.
type Database[Store any] struct {
	Store Store
	// Actions holds functions that take an optional context.Context, then the arguments if there are any. The
	// arguments need only have the shape of the spec's, with E for ID. A returned error is the action's, and a
	// returned channel is waited on.
	Actions map[string]any
	// Computed holds functions of the form func(notify func(V)) (cancel func()), or func() V.
	Computed map[string]any
	// Systems holds functions like actions, with no arguments.
	Systems map[string]any
	// Schedule lists the systems' names in tiers, which run in sequence.
	Schedule [][]string
	// Close, if set, is called when the case ends.
	Close func()
}

// Projection moves a state into a store and back.
type Projection[S, Store any, E comparable] struct {
	// FromState empties the store, loads the state, and returns the entity that it made for each id.
	FromState func(Store, S) map[ID]E
	// ToState reads the whole state. It may give the entities any ids but zero.
	ToState func(Store) S
	// ToData reads one entity's value. Only Hydrate needs it.
	ToData func(Store, E) any
	// NoEntity is what an argument's unknown id becomes.
	NoEntity E
}

// Frame binds the systems.
type Frame[S any] struct {
	// Args holds, under the field name of each input, a func(Store, T) that writes it into the store.
	Args map[string]any
	// Unmodelled gives the reason for each system that the spec leaves out. These never run.
	Unmodelled map[string]string
	// Cases run each modelled system once, in the schedule's order. Their Args is a struct with every system's inputs.
	Cases []Case[S, any]
}

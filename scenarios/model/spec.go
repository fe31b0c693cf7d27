// Package model checks an implementation by replaying the cases of an executable specification against it.
//
// A [Spec] is pure: a plain state, functions over it, and their cases. An [Implementation] binds it to a real store,
// and [CheckFeature] runs every case against both. The manual is docs/guides/model-conformance.md.
package model

import (
	"reflect"

	"github.com/koder-dev/koder-audit/internal/conformance/match"
)

// ID names an entity in a spec. Wherever it occurs, in state or in arguments, it is a reference. Zero is "no entity".
type ID int64

// Set is a list that is compared in any order.
type Set[T any] []T

func (Set[T]) unordered() {}

// The wildcards accept any value of their type in an expected state, value or call. AnyNumber fits floats, and signed
// integers of 32 bits or more.
const (
	AnyNumber = match.AnyNumber
	AnyString = match.AnyString
)

// Spec describes a feature whose state is the struct S. Its map[ID]T fields hold entities, and the rest are resources.
type Spec[S any] struct {
	Default S
	// Samples are complete states that the projection must store and read back.
	Samples     map[string]S
	Actions     map[string]Step[S]
	Derivations map[string]Derivation[S]
	// Systems are the steps of a frame. The fields of their arguments are the frame's inputs.
	Systems map[string]Step[S]
	// Tolerance is the greatest absolute difference between equal numbers. Nil means 0.01.
	Tolerance *float64
}

// Case is an example of an action, a system or a whole frame.
type Case[S, A any] struct {
	Name string
	// Before changes a copy of the default into the starting state.
	Before func(*S)
	// Args are the arguments. A field tagged `model:"service"` holds the double of the service with the field's name,
	// and one tagged `model:"ambient"` is for SeedContext. Neither is passed to the implementation's action.
	Args A
	// After changes a copy of the starting state into the expected one. What it leaves alone must stay unchanged.
	After func(*S)
	// Effects holds the exact calls that a service must get, as a []Call or a Set[Call]. Other services go unchecked.
	Effects map[string]any
	// Throws is part of the expected error's message, or AnyString for any error. It excludes After and Effects.
	Throws string
}

// Call is one call to a service. Its arguments leave out a context.Context.
type Call struct {
	Method string
	Args   []any
}

// Step is an action or a system, with its cases.
type Step[S any] struct {
	args  reflect.Type
	apply func(*S, any) error
	cases []Case[S, any]
}

// NewStep makes a step from a function that changes a private copy of the state. With no arguments, A is struct{}.
func NewStep[S, A any](apply func(*S, A) error, cases []Case[S, A]) Step[S] {
	step := Step[S]{args: reflect.TypeFor[A]()}
	if apply != nil {
		step.apply = func(state *S, args any) error {
			typed, _ := args.(A) // fails only for a nil interface
			return apply(state, typed)
		}
	}
	for _, c := range cases {
		step.cases = append(step.cases, Case[S, any]{c.Name, c.Before, c.Args, c.After, c.Effects, c.Throws})
	}
	return step
}

// DerivationCase is an example of a derivation.
type DerivationCase[S, V any] struct {
	Name string
	// Input changes a copy of the default into the state to derive from.
	Input func(*S)
	Value V
}

// Derivation is a value that follows from the state, with its cases.
type Derivation[S any] struct {
	derive func(S) any
	cases  []DerivationCase[S, any]
}

// NewDerivation makes a derivation from a pure function.
func NewDerivation[S, V any](derive func(S) V, cases []DerivationCase[S, V]) Derivation[S] {
	var derivation Derivation[S]
	if derive != nil {
		derivation.derive = func(state S) any { return derive(state) }
	}
	for _, c := range cases {
		derivation.cases = append(derivation.cases, DerivationCase[S, any]{c.Name, c.Input, c.Value})
	}
	return derivation
}

// state applies the overlays to the default. Copies keep an overlay from writing into a value that cases share.
func (s Spec[S]) state(overlays ...func(*S)) S {
	state := clone(s.Default)
	for _, overlay := range overlays {
		if overlay != nil {
			overlay(&state)
			state = clone(state)
		}
	}
	return state
}

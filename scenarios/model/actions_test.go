package model_test

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

const act = "actions/act/case"

func TestArgumentsAreTranslated(t *testing.T) {
	type specLink struct{ To model.ID }
	type specArgs struct {
		One, Unknown, None model.ID
		Link, Absent       *specLink
		List               model.Set[model.ID]
		Keyed              map[model.ID][1]model.ID
		Loose              any
		Plain              int
		Scale              float64
		When               time.Time
		Log                logger `model:"service"`
	}
	type link struct{ To entity }
	type args struct {
		When               time.Time
		One, Unknown, None entity
		Link, Absent       *link
		List               []entity
		Keyed              map[entity][1]entity
		Loose              any
		Plain              int8
		Scale              float32
	}
	when := time.Unix(5, 0)
	given := specArgs{1, 9, 0, &specLink{2}, nil, model.Set[model.ID]{2, 1}, map[model.ID][1]model.ID{1: {2}}, named{"a": model.ID(1)}, 1, 0.5, when, logger{}}
	want := args{when, "#ant", nobody, nobody, &link{"#bee"}, nil, []entity{"#bee", "#ant"}, map[entity][1]entity{"#ant": {"#bee"}}, named{"a": entity("#ant")}, 1, 0.5}
	var got args
	expect(t, acting(model.Case[state, specArgs]{Args: given}, just(func(_ context.Context, a args) { got = a })), act, "")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestAnActionThatCannotBeCalledNeverCountsAsThrowing(t *testing.T) {
	type pair struct{ A, B int }
	for message, c := range map[string]struct{ args, action any }{
		"not a function":                      {nil, 4},
		"add a thin one":                      {pair{}, func(int, int) {}},
		"does not take the spec's":            {pair{}, func() {}},
		"has no exported field B":             {pair{}, func(struct{ A int }) {}},
		"takes a field B":                     {struct{ A int }{}, func(pair) {}},
		"Args.B: the spec gives int":          {pair{B: 300}, func(struct{ A, B int8 }) {}},
		"Args[0]: the spec gives model.ID":    {[]model.ID{1}, func([]model.ID) {}},
		"a reference must be a model.ID":      {"#ant", func(entity) {}},
		"and the implementation takes string": {65, func(string) {}},
		"panic: boom":                         {nil, func() { panic(errors.New("boom")) }},
	} {
		expect(t, acting(anyCase{Args: c.args, Throws: model.AnyString}, just(c.action)), act, message)
	}
}

func TestBackgroundWorkIsAwaited(t *testing.T) {
	later := func(result error) func(*store, model.Setup) any {
		return func(s *store, _ model.Setup) any {
			return func() <-chan error {
				done := make(chan error)
				go func() { s.total++; done <- result }()
				return done
			}
		}
	}
	expect(t, acting(anyCase{After: func(s *state) { s.Total = 1 }}, later(nil)), act, "")
	expect(t, acting(anyCase{}, later(errors.New("late"))), act, "unexpected error: late")
}

func TestTheSpecIsCheckedToo(t *testing.T) {
	b := acting(anyCase{After: func(s *state) { s.Total = 1 }}, func(s *store, _ model.Setup) any { return func() { s.total++ } })
	expect(t, b, act, "")
	expect(t, b, "spec/"+act, "Total: expected 1, got 0")
}

func TestCasesShareNothing(t *testing.T) {
	shared := map[model.ID]string{1: "cat"}
	b := acting(model.Case[state, []int]{
		Before: func(s *state) { s.Names = shared }, Args: []int{1}, After: func(s *state) { delete(s.Names, 1) },
	}, just(func(list []int) {
		if list[0]++; list[0] != 2 {
			t.Error("the arguments were shared")
		}
	}))
	for range 2 {
		expect(t, b, act, `expected nothing, got id 100: "cat"`)
	}
}

func TestTolerance(t *testing.T) {
	b := acting(anyCase{}, func(s *store, _ model.Setup) any { return func() { s.total += 0.009 } })
	expect(t, b, act, "")
	b.Spec.Tolerance = new(0.0)
	expect(t, b, act, "expected 0, got 0.009")
}

func TestEachDatabaseIsFreshSeededAndClosed(t *testing.T) {
	var events []string
	b := acting(anyCase{Before: func(s *state) { s.Total = 3 }}, just(nil))
	b.Concurrency = func() any { return new(int) }
	b.Plugin = plugin(func(_ *store, setup model.Setup) database {
		if *setup.Concurrency.(*int)++; *setup.Concurrency.(*int) != 1 {
			t.Error("a strategy was reused")
		}
		events = []string{"open"}
		return database{
			Actions: named{"act": func() { events = append(events, "act") }},
			Close:   func() { events = append(events, "close") },
		}
	})
	b.SeedContext = func(s *store, before state, _ any) {
		if s.total == 3 && before.Total == 3 {
			events = append(events, "seed")
		}
	}
	expect(t, b, act, "")
	if want := []string{"open", "seed", "act", "close"}; !reflect.DeepEqual(events, want) {
		t.Errorf("got %v, want %v", events, want)
	}
}

func TestFromStateMustAccountForEachID(t *testing.T) {
	for message, spoil := range map[string]func(map[model.ID]entity){
		"no entity for id 2":          func(made map[model.ID]entity) { delete(made, 2) },
		"for both id 1 and id 2":      func(made map[model.ID]entity) { made[2] = made[1] },
		"that is Projection.NoEntity": func(made map[model.ID]entity) { made[1] = nobody },
	} {
		b := acting(anyCase{}, just(func() {}))
		b.Projection.FromState = func(s *store, from state) map[model.ID]entity {
			made := bare().Projection.FromState(s, from)
			spoil(made)
			return made
		}
		expect(t, b, act, message)
	}
	expect(t, acting(anyCase{Before: func(s *state) { s.Names[0] = "fly" }}, just(func() {})), act, "entity with id 0")
}

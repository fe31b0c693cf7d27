package model_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

const derived = "derivations/value/case"

func deriving(expected, computed any, hydrate ...string) binding {
	b := bare()
	b.Spec.Derivations = map[string]model.Derivation[state]{
		"value": model.NewDerivation(func(state) any { return "pure" }, []model.DerivationCase[state, any]{{Name: "case", Value: expected}}),
	}
	b.ComputedPlugin = plugin(func(*store, model.Setup) database {
		return database{Computed: named{"value": computed, "extra": func() entity { return nobody }}}
	})
	b.Hydrate = hydrate
	return b
}

func constant[V any](value V) func() V { return func() V { return value } }

func TestHydration(t *testing.T) {
	type row struct {
		Owner *entity
		Count int
	}
	for _, c := range []struct {
		expected, computed any
		message            string
	}{
		{"ant", constant(entity("#ant")), ""},
		{nil, constant(nobody), ""},
		{[]string{"bee", "ant"}, constant([]entity{"#bee", "#ant"}), ""},
		{[]string{"ant", "bee"}, constant([]entity{"#bee", "#ant"}), `[0]: expected "ant", got "bee"`},
		{model.Set[string]{"ant", "bee"}, constant([]entity{"#bee", "#ant"}), ""},
		{model.Set[string]{"ant", "bee"}, constant(map[entity]struct{}{"#bee": {}, "#ant": {}}), ""},
		{[]string{"ant"}, constant(model.Set[entity]{"#ant"}), "a set has no order"},
		{[]named{{"Owner": "ant", "Count": 2}, {"Owner": nil, "Count": 0}}, constant([]row{{new(entity("#ant")), 2}, {}}), ""},
		{named{"a": "ant", "b": nil}, constant(named{"a": entity("#ant"), "b": nobody}), ""},
		{model.Set[named]{{"Key": "ant", "Value": 3}}, constant(map[entity]int{"#ant": 3}), ""},
		{named{"id": "ant"}, constant(struct{ id entity }{"#ant"}), "cannot be hydrated"},
	} {
		expect(t, deriving(c.expected, c.computed, "value"), derived, c.message)
	}
}

func TestDerivedValuesKeepTheirIDs(t *testing.T) {
	expect(t, deriving(model.ID(1), constant(model.ID(2))), derived, "expected 1, got 2")
}

func TestThePureDerivationIsCheckedToo(t *testing.T) {
	expect(t, deriving("real", constant("real")), "spec/"+derived, `expected "real", got "pure"`)
}

func TestSubscription(t *testing.T) {
	cancelled := false
	expect(t, deriving(2, func(notify func(int)) func() {
		notify(1)
		notify(2)
		return func() { cancelled = true }
	}), derived, "")
	if !cancelled {
		t.Error("the subscription was left open")
	}
	expect(t, deriving(2, func(notify func(int)) func() { return func() { notify(2) } }), derived, "delivered nothing")
}

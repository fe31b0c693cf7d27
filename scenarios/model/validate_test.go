package model_test

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

type partial struct{ SendFunc func() }

func (p partial) Send() { p.SendFunc() }
func (partial) Flush()  {}

func TestBadBindingsAreRejected(t *testing.T) {
	changed := func(b binding, change func(*binding)) binding { change(&b); return b }
	withCase := func(c anyCase) binding { return acting(c, just(func() { t.Error("a case ran") })) }
	withFake := func(fake any) binding {
		return changed(withCase(anyCase{Effects: named{"Log": []model.Call{}}}), func(b *binding) {
			b.Services = func() named { return named{"Log": fake} }
		})
	}
	withStep := func(step model.Step[state]) binding {
		return changed(bare(), func(b *binding) { b.Spec.Actions = map[string]model.Step[state]{"act": step} })
	}
	type tick struct{ Elapsed float64 }
	withFrame := func(change func(*binding)) binding {
		b := bare()
		b.Spec.Systems = map[string]model.Step[state]{"age": idle(model.Case[state, tick]{Name: "case"})}
		b.Frame = &model.Frame[state]{Args: named{"Elapsed": func(*store, float64) {}}}
		b.Plugin = plugin(func(*store, model.Setup) database {
			return database{Systems: named{"age": func() {}}, Schedule: [][]string{{"age"}}}
		})
		return changed(b, change)
	}
	expect(t, withFrame(func(*binding) {}), "systems/age/case", "")
	expect(t, withFrame(func(b *binding) { b.Spec.Systems, b.Frame = nil, nil }), "systems/age", "neither in the spec")
	expect(t, withFrame(func(b *binding) { b.Frame.Cases = []anyCase{{Name: "case"}} }), "spec/frames/case", "no field Elapsed")

	for message, b := range map[string]binding{
		"Plugin is needed\nProjection.FromState is needed\nProjection.ToState": {},
		"in Plugin: building the database: no disk": changed(bare(), func(b *binding) {
			b.Plugin = func(model.Setup) (database, error) { return database{}, errors.New("no disk") }
		}),
		"Tolerance is NaN":                changed(bare(), func(b *binding) { b.Spec.Tolerance = new(math.NaN()) }),
		"ComputedPlugin is needed":        changed(deriving(1, constant(1)), func(b *binding) { b.ComputedPlugin = nil }),
		"Hydrate needs Projection.ToData": changed(deriving(1, constant(nobody), "value"), func(b *binding) { b.Projection.ToData = nil }),
		"so Hydrate must list it":         deriving(1, constant([]entity{})),
		"which yields no entity ids":      deriving(1, constant(1), "value"),
		`"typo", which is not a computed`: deriving(1, constant(1), "typo"),
		`"value" is int, not func`:        deriving(1, 1),
		"actions/act has no cases":        withStep(idle[int]()),
		"actions/act has no function":     withStep(model.Step[state]{}),
		"case 1 has no name":              withStep(idle(anyCase{})),
		`two cases are named "a"`:         withStep(idle(anyCase{Name: "a"}, anyCase{Name: "a"})),
		"would go unchecked":              withCase(anyCase{Throws: "x", After: func(*state) {}}),
		"are string, not a []model.Call":  withCase(anyCase{Effects: named{"Log": "Print"}}),
		"neither a double in Args nor":    withFake(nil),
		"not a struct with func fields":   withFake(func() {}),
		"has no field FlushFunc":          withFake(partial{}),
		"has funcs inside its field Nested": withFake(struct {
			Own    func()
			Nested logger
		}{}),
		`is tagged "servce"`: withCase(anyCase{Args: struct {
			Log logger `model:"servce"`
		}{}}),
		"User needs SeedContext": withCase(anyCase{Args: struct {
			User string `model:"ambient"`
		}{}}),
		"so Frame is needed":              withFrame(func(b *binding) { b.Frame = nil }),
		"no writer for an exported input": withFrame(func(b *binding) { b.Frame.Args = nil }),
		`Frame.Args["Elapsed"] is func()`: withFrame(func(b *binding) { b.Frame.Args["Elapsed"] = func() {} }),
		"not a struct of inputs":          withFrame(func(b *binding) { b.Frame.Cases = []anyCase{{Name: "a", Args: 1.0}} }),
		"gives no reason":                 withFrame(func(b *binding) { b.Frame.Unmodelled = map[string]string{"draw": ""} }),
		"which the spec models":           withFrame(func(b *binding) { b.Frame.Unmodelled = map[string]string{"age": "why"} }),
		`"draw", which is not a system`:   withFrame(func(b *binding) { b.Frame.Unmodelled = map[string]string{"draw": "why"} }),
		"frames has no cases":             withFrame(func(b *binding) { b.Spec.Systems["other"] = b.Spec.Systems["age"] }),
	} {
		expect(t, b, "binding", message)
	}
}

func TestTypesThatCannotBeChecked(t *testing.T) {
	type secretive struct {
		Inner []struct{ hidden map[int]int }
	}
	for message, err := range map[string]error{
		"has unexported fields":   model.Failures(model.Implementation[secretive, int, entity]{})["binding"],
		"the state is int":        model.Failures(model.Implementation[int, int, entity]{})["binding"],
		"needs a name of its own": model.Failures(model.Implementation[state, int, uint32]{})["binding"],
	} {
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("want %q, got %v", message, err)
		}
	}
}

// A failing test can only be watched from outside, so this one starts itself.
func TestCheckFeatureFailsTheTest(t *testing.T) {
	const variable = "MODEL_TEST_FAILING"
	if os.Getenv(variable) != "" {
		t.Run("faulty", func(t *testing.T) {
			model.CheckFeature(t, acting(anyCase{}, just(func() error { return errors.New("oops") })))
		})
		t.Run("unbound", func(t *testing.T) { model.CheckFeature(t, binding{}) })
		return
	}
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), variable+"=1")
	output, err := command.CombinedOutput()
	if err == nil {
		t.Error("the test passed")
	}
	for _, want := range []string{
		"PASS: " + t.Name() + "/faulty/spec/" + act, "FAIL: " + t.Name() + "/faulty/" + act, "unexpected error: oops",
		"FAIL: " + t.Name() + "/unbound", "bad binding:",
	} {
		if !strings.Contains(string(output), want) {
			t.Errorf("no %q in:\n%s", want, output)
		}
	}
}

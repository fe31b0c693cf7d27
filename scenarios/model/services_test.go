package model_test

import (
	"context"
	"sync"
	"testing"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

type logger struct {
	Print func(ctx context.Context, values ...any) int
	Write func([]byte)
}

type logArgs struct {
	Log *logger `model:"service"`
}

func printed(values ...any) model.Call { return model.Call{Method: "Print", Args: values} }

func logging(double *logger, calls any, use func(*logger)) binding {
	c := model.Case[state, logArgs]{Args: logArgs{double}, Effects: named{"Log": calls}}
	b := acting(c, func(_ *store, setup model.Setup) any {
		log := setup.Services["Log"].(*logger)
		log.Write([]byte("starting up is no effect"))
		return func() {
			setup.Services["Unlisted"].(logger).Write(nil)
			use(log)
		}
	})
	b.Services = func() named { return named{"Log": &logger{}, "Unlisted": logger{}, "Opaque": 7} }
	return b
}

func TestOrderOfEffects(t *testing.T) {
	count := func(log *logger) { log.Print(t.Context(), 1); log.Print(t.Context(), 2, "b") }
	expect(t, logging(nil, []model.Call{printed(1), printed(model.AnyNumber, model.AnyString)}, count), act, "")
	expect(t, logging(nil, []model.Call{printed(2, "b"), printed(1)}, count), act, "[0].Args[0]: expected 2, got 1")
	expect(t, logging(nil, model.Set[model.Call]{printed(2, "b"), printed(1)}, count), act, "")
	expect(t, logging(nil, model.Set[model.Call]{printed(1)}, count), act, "expected nothing")
	expect(t, logging(nil, []model.Call{printed(1), printed(2, "b")}, count), "spec/"+act, "got nothing")
}

func TestEffectsKeepTheirIDs(t *testing.T) {
	expect(t, logging(nil, []model.Call{printed(model.ID(1))}, func(log *logger) { log.Print(t.Context(), model.ID(2)) }), act, "expected 1, got 2")
}

func TestADoubleReplacesTheFakeAndIsCalled(t *testing.T) {
	double := &logger{Print: func(_ context.Context, values ...any) int { return len(values) }}
	echo := func(log *logger) { log.Print(t.Context(), log.Print(t.Context(), "a", "b")) }
	expect(t, logging(double, []model.Call{printed("a", "b"), printed(2)}, echo), act, "")
	expect(t, logging(nil, []model.Call{printed("a", "b"), printed(0)}, echo), act, "")
}

func TestArgumentsAreRecordedAsTheyWere(t *testing.T) {
	expect(t, logging(nil, []model.Call{{Method: "Write", Args: []any{[]byte{1}}}}, func(log *logger) {
		buffer := []byte{1}
		log.Write(buffer)
		buffer[0] = 2
	}), act, "")
	type ring struct{ Next *ring }
	expect(t, logging(nil, []model.Call{printed(nil)}, func(log *logger) {
		loop := new(ring)
		loop.Next = loop
		log.Print(t.Context(), loop)
	}), act, "contains itself")
}

func TestCallsFromManyGoroutines(t *testing.T) {
	expect(t, logging(nil, model.Set[model.Call]{printed(0), printed(1), printed(2)}, func(log *logger) {
		var group sync.WaitGroup
		for i := range 3 {
			group.Go(func() { log.Print(t.Context(), i) })
		}
		group.Wait()
	}), act, "")
}

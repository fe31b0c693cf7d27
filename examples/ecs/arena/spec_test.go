package arena_test

import (
	"maps"
	"math"

	"github.com/koder-dev/koder-audit/scenarios/model"
)

type State struct {
	Sparks  sparks
	Gravity float64
	Bounces int
}

type sparks map[model.ID]Spark

type Spark struct{ Height, Speed, Life float64 }

type tick struct{ Elapsed float64 }

type cases = []model.Case[State, tick]

func with(all sparks) func(*State) { return func(s *State) { s.Sparks = all } }

func (all sparks) update(change func(*Spark)) {
	for id, spark := range all {
		change(&spark)
		all[id] = spark
	}
}

var spec = model.Spec[State]{
	Default: State{Sparks: sparks{}, Gravity: 9.81},
	Samples: map[string]State{"twins on the moon": {sparks{1: {1, 2, 3}, 2: {1, 2, 3}, 3: {4, -1, 0.5}}, 1.62, 7}},
	Actions: map[string]model.Step[State]{"launch": launch},
	Systems: map[string]model.Step[State]{"fall": fall, "move": move, "bounce": bounce, "burn": burn},
}

var launch = model.NewStep(func(s *State, spark Spark) error {
	id := model.ID(1)
	for taken := range s.Sparks {
		id = max(id, taken+1)
	}
	s.Sparks[id] = spark
	return nil
}, []model.Case[State, Spark]{{Name: "adds a spark", Args: Spark{1, 2, 3}, After: with(sparks{7: {1, 2, 3}})}})

var fall = model.NewStep(func(s *State, t tick) error {
	s.Sparks.update(func(spark *Spark) { spark.Speed -= s.Gravity * t.Elapsed })
	return nil
}, cases{{
	Name: "gains speed", Args: tick{1.0 / 3},
	Before: with(sparks{1: {5, 0, 1}, 2: {5, 4, 1}}), After: with(sparks{1: {5, -3.27, 1}, 2: {5, 0.73, 1}}),
}})

var move = model.NewStep(func(s *State, t tick) error {
	s.Sparks.update(func(spark *Spark) { spark.Height += spark.Speed * t.Elapsed })
	return nil
}, cases{{
	Name: "follows its speed", Args: tick{1.0 / 3},
	Before: with(sparks{1: {5, 1, 1}}), After: with(sparks{1: {5.33, 1, 1}}),
}})

var bounce = model.NewStep(func(s *State, _ struct{}) error {
	s.Sparks.update(func(spark *Spark) {
		if spark.Height < 0 {
			spark.Height, spark.Speed = -spark.Height, math.Abs(spark.Speed)/2
			s.Bounces++
		}
	})
	return nil
}, []model.Case[State, struct{}]{
	{
		Name: "halves the speed", Before: with(sparks{1: {-1, -6, 1}}),
		After: func(s *State) { s.Sparks, s.Bounces = sparks{1: {1, 3, 1}}, 1 },
	},
	{Name: "leaves one on the floor", Before: with(sparks{1: {0, -6, 1}})},
})

var burn = model.NewStep(func(s *State, t tick) error {
	s.Sparks.update(func(spark *Spark) { spark.Life -= t.Elapsed })
	maps.DeleteFunc(s.Sparks, func(_ model.ID, spark Spark) bool { return spark.Life <= 0 })
	return nil
}, cases{{
	Name: "removes the spent", Args: tick{0.5},
	Before: with(sparks{1: {1, 0, 0.5}, 2: {2, 0, 2}}), After: with(sparks{2: {2, 0, 1.5}}),
}})

var frames = []model.Case[State, any]{
	{
		Name: "falls before it moves", Args: tick{1},
		Before: with(sparks{1: {20, 0, 3}}), After: with(sparks{1: {10.19, -9.81, 2}}),
	},
	{
		Name: "bounces before it burns out", Args: tick{1},
		Before: with(sparks{1: {1, 0, 1}}), After: func(s *State) { s.Sparks, s.Bounces = nil, 1 },
	},
}

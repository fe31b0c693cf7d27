// Package arena is a real-time feature on the entity-component store: sparks fall, bounce on the floor and burn out.
package arena

import (
	"math"

	"github.com/koder-dev/koder-audit/examples/ecs"
)

// Store holds the components and the resources. Heights are in metres above the floor, and times in seconds.
type Store struct {
	*ecs.World
	Height, Speed, Life ecs.Column[float64]
	// Moving is an index that only the implementation needs: the systems visit these entities.
	Moving           ecs.Column[struct{}]
	Gravity, Elapsed float64
	Bounces          int
}

// NewStore returns an empty store with no gravity.
func NewStore() *Store {
	w := new(ecs.World)
	return &Store{
		World:  w,
		Height: ecs.NewColumn[float64](w), Speed: ecs.NewColumn[float64](w), Life: ecs.NewColumn[float64](w),
		Moving: ecs.NewColumn[struct{}](w),
	}
}

// Launch adds a spark.
func (s *Store) Launch(height, speed, life float64) ecs.Entity {
	e := s.Spawn()
	s.Height[e], s.Speed[e], s.Life[e], s.Moving[e] = height, speed, life, struct{}{}
	return e
}

// Systems lists the steps of a frame. Each reads the frame's length from Elapsed.
func (s *Store) Systems(draw func(height float64)) map[string]ecs.System {
	return map[string]ecs.System{
		"fall":   {Run: s.each(func(e ecs.Entity) { s.Speed[e] -= s.Gravity * s.Elapsed })},
		"move":   {Run: s.each(func(e ecs.Entity) { s.Height[e] += s.Speed[e] * s.Elapsed }), After: []string{"fall"}},
		"bounce": {Run: s.each(s.bounce), After: []string{"move"}},
		"burn":   {Run: s.each(s.burn), After: []string{"bounce"}},
		"render": {Run: s.each(func(e ecs.Entity) { draw(s.Height[e]) }), After: []string{"burn"}},
	}
}

func (s *Store) each(visit func(ecs.Entity)) func() {
	return func() {
		for e := range s.Moving.Entities() {
			visit(e)
		}
	}
}

func (s *Store) bounce(e ecs.Entity) {
	if s.Height[e] < 0 {
		s.Height[e], s.Speed[e] = -s.Height[e], math.Abs(s.Speed[e])/2
		s.Bounces++
	}
}

func (s *Store) burn(e ecs.Entity) {
	if s.Life[e] -= s.Elapsed; s.Life[e] <= 0 {
		s.Delete(e)
	}
}

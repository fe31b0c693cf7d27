package arena_test

import (
	"math"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/examples/ecs"
	"github.com/koder-dev/koder-audit/examples/ecs/arena"
	"github.com/koder-dev/koder-audit/scenarios/model"
)

// system replaces a system by one that visits each spark.
func system(name string, visit func(*arena.Store, ecs.Entity)) func(*database) {
	return func(db *database) {
		db.Systems[name] = func() {
			for e := range db.Store.Moving.Entities() {
				visit(db.Store, e)
			}
		}
	}
}

func scheduled(names ...string) func(*database) {
	return func(db *database) { db.Schedule = [][]string{names} }
}

var bugs = []struct {
	bug, caughtBy, message string
	apply                  func(*database)
}{
	{"gravity is rounded", "systems/fall/gains speed", "Speed: expected", system("fall", func(s *arena.Store, e ecs.Entity) {
		s.Speed[e] -= 10 * s.Elapsed
	})},
	{"the clock is ignored", "systems/move/follows its speed", "Height: expected 5.33, got 6", system("move", func(s *arena.Store, e ecs.Entity) {
		s.Height[e] += s.Speed[e]
	})},
	{"a height is NaN", "systems/move/follows its speed", "NaN equals nothing", system("move", func(s *arena.Store, e ecs.Entity) {
		s.Height[e] = math.NaN()
	})},
	{"the floor itself bounces", "systems/bounce/leaves one on the floor", "Bounces: expected 0, got 1", system("bounce", func(s *arena.Store, e ecs.Entity) {
		if s.Height[e] <= 0 {
			s.Height[e], s.Speed[e], s.Bounces = -s.Height[e], -s.Speed[e]/2, s.Bounces+1
		}
	})},
	{"spent sparks stay", "systems/burn/removes the spent", "expected nothing", system("burn", func(s *arena.Store, e ecs.Entity) {
		s.Life[e] -= s.Elapsed
	})},
	{"a system is not declared", "systems/wind", "neither in the spec nor", system("wind", func(s *arena.Store, e ecs.Entity) { s.Speed[e]++ })},
	{"a system is missing", "systems/burn", `no system "burn"`, func(db *database) {
		delete(db.Systems, "burn")
		scheduled("fall", "move", "bounce")(db)
	}},
	{"moving comes first", "frames/falls before it moves", "schedule is [move fall bounce burn]", scheduled("move", "fall", "bounce", "burn")},
	{"burning comes first", "frames/bounces before it burns out", "Bounces: expected 1, got 0", scheduled("burn", "fall", "move", "bounce")},
	{"a system never runs", "binding", `"bounce" is scheduled 0 times`, scheduled("fall", "move", "burn")},
	{"a system runs twice", "binding", `"move" is scheduled 2 times`, scheduled("fall", "move", "move", "bounce", "burn")},
}

func TestBugsAreCaught(t *testing.T) {
	for _, c := range bugs {
		broken := implementation()
		broken.Plugin = func(setup model.Setup) (database, error) {
			db, err := implementation().Plugin(setup)
			c.apply(&db)
			return db, err
		}
		failures := model.Failures(broken)
		if err := failures[c.caughtBy]; err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: want %q to fail with %q, got %v", c.bug, c.caughtBy, c.message, failures)
		}
	}
}

package todo_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/examples/ecs"
	"github.com/koder-dev/koder-audit/examples/ecs/todo"
	"github.com/koder-dev/koder-audit/scenarios/model"
)

// action replaces one action of the real service.
func action[A any](name string, broken func(todo.Service, A) error) func(*binding) {
	return func(b *binding) {
		b.Plugin = func(setup model.Setup) (database, error) {
			service := newService(setup)
			actions := service.Actions()
			actions[name] = func(args A) error { return broken(service, args) }
			if broken == nil {
				delete(actions, name)
			}
			return database{Store: service.Store, Actions: actions}, nil
		}
	}
}

// computed replaces one computed value.
func computed(name string, broken func(*todo.Store) any) func(*binding) {
	return func(b *binding) {
		original := b.ComputedPlugin
		b.ComputedPlugin = func(setup model.Setup) (database, error) {
			db, err := original(setup)
			db.Computed[name] = broken(db.Store)
			return db, err
		}
	}
}

// notifying puts a buggy wrapper between the real actions and their notifier.
func notifying(send func(to todo.Notifier, event, title string) error) func(*binding) {
	return func(b *binding) {
		original := b.Plugin
		b.Plugin = func(setup model.Setup) (database, error) {
			to := setup.Services["Notifier"].(todo.Notifier)
			setup.Services["Notifier"] = Notifier{func(event, title string) error { return send(to, event, title) }}
			return original(setup)
		}
	}
}

var bugs = []struct {
	bug, caughtBy, message string
	apply                  func(*binding)
}{
	{"add is missing", "actions/add", `no action "add"`, action[todo.Draft]("add", nil)},
	{"add does nothing", "actions/add/appends", "got nothing", action("add", func(todo.Service, todo.Draft) error { return nil })},
	{"add runs twice", "actions/add/trims", "expected nothing", action("add", func(s todo.Service, d todo.Draft) error {
		return errors.Join(s.Add(d), s.Add(d))
	})},
	{"add does not trim", "actions/add/trims", `Title: expected "Jam", got " Jam "`, action("add", func(s todo.Service, d todo.Draft) error {
		s.Title[s.Spawn()] = d.Title
		return nil
	})},
	{"add ranks by count", "actions/add/appends", "Rank: expected 6, got 4", action("add", func(s todo.Service, d todo.Draft) error {
		e := s.Spawn()
		s.Title[e], s.Rank[e] = d.Title, len(s.Title)+1
		return nil
	})},
	{"add hides its error", "actions/add/refuses a blank", "got none", action("add", func(s todo.Service, d todo.Draft) error {
		_ = s.Add(d)
		return nil
	})},
	{"add gives the wrong error", "actions/add/refuses a blank", `got "invalid"`, action("add", func(s todo.Service, d todo.Draft) error {
		if s.Add(d) != nil {
			return errors.New("invalid")
		}
		return nil
	})},
	{"add panics", "actions/add/fails offline", "panic: offline", action("add", func(s todo.Service, d todo.Draft) error {
		if err := s.Add(d); err != nil {
			panic(err)
		}
		return nil
	})},
	{"add changes the filter", "actions/add/appends", "HideDone: expected false, got true", action("add", func(s todo.Service, d todo.Draft) error {
		s.HideDone = true
		return s.Add(d)
	})},
	{"toggle never reopens", "actions/toggle/reopens", "Done: expected false, got true", action("toggle", func(s todo.Service, t todo.Target) error {
		s.Done[t.Todo] = struct{}{}
		return nil
	})},
	{"toggle tags no entity", "actions/toggle/ignores an unknown id", "expected nothing", action("toggle", func(s todo.Service, t todo.Target) error {
		if s.Toggle(t); t.Todo == ecs.None {
			s.Done[t.Todo] = struct{}{}
		}
		return nil
	})},
	{"toggle moves the selection", "actions/toggle/finishes", "Selected: expected id 10", action("toggle", func(s todo.Service, t todo.Target) error {
		s.Toggle(t)
		s.Selected = t.Todo
		return nil
	})},
	{"remove takes the selected one", "actions/remove/deletes", "state: ", action("remove", func(s todo.Service, _ todo.Target) error {
		return s.Remove(todo.Target{Todo: s.Selected})
	})},
	{"remove keeps the selection", "actions/remove/deselects", "Selected: expected no id", action("remove", func(s todo.Service, t todo.Target) error {
		s.Delete(t.Todo)
		return nil
	})},
	{"remove announces nothing real", "actions/remove/ignores an unknown id", "calls to Notifier: [0]: expected nothing", action("remove", func(s todo.Service, t todo.Target) error {
		defer s.Delete(t.Todo)
		return s.Notifier.Send("removed", s.Title[t.Todo])
	})},
	{"clearDone clears all", "actions/clearDone/keeps the open ones", "Todos[30]", action("clearDone", func(s todo.Service, _ struct{}) error {
		defer s.Clear()
		return s.ClearDone()
	})},
	{"claim ignores the peer", "actions/claim/takes a free one", `Owner: expected "peer-2", got "peer-1"`, action("claim", func(s todo.Service, t todo.Target) error {
		s.Session = &testSession{"peer-1"}
		return s.Claim(t)
	})},
	{"claim steals", "actions/claim/refuses another's", "got none", action("claim", func(s todo.Service, t todo.Target) error {
		delete(s.Owner, t.Todo)
		return s.Claim(t)
	})},
	{"nothing is sent", "actions/clearDone/keeps the open ones", "calls to Notifier", notifying(func(todo.Notifier, string, string) error { return nil })},
	{"all is sent twice", "actions/add/appends", "calls to Notifier: [1]: expected nothing", notifying(func(to todo.Notifier, event, title string) error {
		return errors.Join(to.Send(event, title), to.Send(event, title))
	})},
	{"arguments are swapped", "actions/remove/deletes", `Args[0]: expected "removed", got "Milk"`, notifying(func(to todo.Notifier, event, title string) error {
		return to.Send(title, event)
	})},
	{"a failed send is ignored", "actions/add/fails offline", "expected an error, got none", notifying(func(to todo.Notifier, event, title string) error {
		_ = to.Send(event, title)
		return nil
	})},
	{"remaining is missing", "derivations/remaining", `no computed value "remaining"`, computed("remaining", func(*todo.Store) any { return nil })},
	{"remaining counts all", "derivations/remaining/counts the open ones", "expected 1, got 3", computed("remaining", func(s *todo.Store) any {
		return func() int { return len(s.Title) }
	})},
	{"remaining is cached", "derivations/remaining/counts the open ones", "expected 1, got 0", computed("remaining", func(s *todo.Store) any {
		cached := len(s.Title) - len(s.Done)
		return ecs.Observe(s.World, func() int { return cached })
	})},
	{"selected waits for a change", "derivations/selected/none", "delivered nothing", computed("selected", func(*todo.Store) any {
		return func(func(ecs.Entity)) func() { return func() {} }
	})},
	{"visible is unsorted", "derivations/visible/by rank", "value: [0]", computed("visible", func(s *todo.Store) any {
		return func() []ecs.Entity { return slices.Collect(s.Title.Entities()) }
	})},
	{"visible ignores the filter", "derivations/visible/filtered", "[1]: expected nothing", computed("visible", func(s *todo.Store) any {
		return func() []ecs.Entity {
			return slices.SortedFunc(s.Title.Entities(), func(a, b ecs.Entity) int { return s.Rank[a] - s.Rank[b] })
		}
	})},
	{"a resource is not loaded", "samples/shopping", "HideDone: expected true, got false", func(b *binding) {
		b.Projection.FromState = func(store *todo.Store, state State) map[model.ID]ecs.Entity {
			state.HideDone = false
			return fromState(store, state)
		}
	}},
	{"loading does not empty the store", "samples/shopping", "must empty the store", func(b *binding) {
		b.Projection.FromState = func(store *todo.Store, state State) map[model.ID]ecs.Entity {
			store.World = new(ecs.World) // it has no columns to clear
			return fromState(store, state)
		}
	}},
	{"a reference is not translated", "samples/shopping", "Selected: expected id 20", func(b *binding) {
		b.Projection.FromState = func(store *todo.Store, state State) map[model.ID]ecs.Entity {
			defer func() { store.Selected = ecs.Entity(state.Selected) }()
			return fromState(store, state)
		}
	}},
}

func TestBugsAreCaught(t *testing.T) {
	for _, c := range bugs {
		t.Run(c.bug, func(t *testing.T) {
			broken := implementation()
			c.apply(&broken)
			failures := model.Failures(broken)
			if err := failures[c.caughtBy]; err == nil || !strings.Contains(err.Error(), c.message) {
				t.Errorf("want %q to fail with %q, got %v", c.caughtBy, c.message, failures)
			}
		})
	}
}

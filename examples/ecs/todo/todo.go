// Package todo is a shared to-do list on the entity-component store. It knows nothing of its spec, which is in the tests.
package todo

import (
	"errors"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/examples/ecs"
)

// Notifier tells the other peers what happened.
type Notifier interface {
	Send(event, title string) error
}

// Session is the concurrency strategy: it knows which peer is acting.
type Session interface {
	UserID() string
}

// Store holds the components and the resources.
type Store struct {
	*ecs.World
	Title, Owner ecs.Column[string]
	Rank         ecs.Column[int]
	Done         ecs.Column[struct{}]
	Selected     ecs.Entity
	HideDone     bool
	Session      Session
}

// NewStore returns an empty store.
func NewStore(session Session) *Store {
	w := new(ecs.World)
	return &Store{
		World: w, Session: session,
		Title: ecs.NewColumn[string](w), Owner: ecs.NewColumn[string](w),
		Rank: ecs.NewColumn[int](w), Done: ecs.NewColumn[struct{}](w),
	}
}

// Computed lists the values that a view can subscribe to.
func (s *Store) Computed() map[string]any {
	return map[string]any{
		"visible":   ecs.Observe(s.World, s.visible),
		"selected":  ecs.Observe(s.World, func() ecs.Entity { return s.Selected }),
		"remaining": ecs.Observe(s.World, func() int { return len(s.Title) - len(s.Done) }),
	}
}

func (s *Store) visible() []ecs.Entity {
	all := slices.SortedFunc(s.Title.Entities(), func(a, b ecs.Entity) int { return s.Rank[a] - s.Rank[b] })
	return slices.DeleteFunc(all, func(e ecs.Entity) bool { return s.HideDone && s.Done.Has(e) })
}

// Service is what the UI calls.
type Service struct {
	*Store
	Notifier Notifier
}

// Actions lists the actions by the names that the UI uses.
func (s Service) Actions() map[string]any {
	return map[string]any{
		"add": s.Add, "toggle": s.Toggle, "remove": s.Remove, "clearDone": s.ClearDone, "claim": s.Claim,
		"select": func(e ecs.Entity) { s.Selected = e; s.Commit() },
		"filter": func(hideDone bool) { s.HideDone = hideDone; s.Commit() },
	}
}

// Draft is a to-do that is yet to be added.
type Draft struct{ Title string }

// Add puts a to-do at the end of the list, unless the peers cannot be notified.
func (s Service) Add(draft Draft) error {
	title := strings.TrimSpace(draft.Title)
	if title == "" {
		return errors.New("a to-do needs a title")
	}
	if err := s.Notifier.Send("added", title); err != nil {
		return err
	}
	last := 0
	for _, rank := range s.Rank {
		last = max(last, rank)
	}
	e := s.Spawn()
	s.Title[e], s.Rank[e] = title, last+1
	s.Commit()
	return nil
}

// Target names the to-do that an action is for.
type Target struct{ Todo ecs.Entity }

// Toggle marks a to-do as done, or as open again.
func (s Service) Toggle(t Target) {
	if s.Done.Has(t.Todo) {
		delete(s.Done, t.Todo)
	} else if s.Title.Has(t.Todo) {
		s.Done[t.Todo] = struct{}{}
	}
	s.Commit()
}

// Remove deletes a to-do.
func (s Service) Remove(t Target) error {
	if !s.Title.Has(t.Todo) {
		return nil
	}
	if err := s.Notifier.Send("removed", s.Title[t.Todo]); err != nil {
		return err
	}
	s.Delete(t.Todo)
	if s.Selected == t.Todo {
		s.Selected = ecs.None
	}
	s.Commit()
	return nil
}

// ClearDone removes the to-dos that are done.
func (s Service) ClearDone() error {
	for e := range s.Done.Entities() {
		if err := s.Remove(Target{e}); err != nil {
			return err
		}
	}
	return nil
}

// Claim gives a to-do to the acting peer, unless another has it.
func (s Service) Claim(t Target) error {
	user := s.Session.UserID()
	if owner := s.Owner[t.Todo]; owner != "" && owner != user {
		return errors.New("already claimed by " + owner)
	}
	if s.Title.Has(t.Todo) {
		s.Owner[t.Todo] = user
		s.Commit()
	}
	return nil
}

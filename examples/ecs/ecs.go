// Package ecs is a small entity-component store. The features in its subfolders show model conformance.
package ecs

import (
	"iter"
	"maps"
	"slices"
)

// Entity is an id that a world gives out once.
type Entity uint32

// None is no entity.
const None Entity = 0

// World owns entities and their columns. The zero value is empty and ready.
type World struct {
	last      Entity
	columns   []column
	observers []*func()
}

type column interface {
	remove(Entity)
	empty()
}

// Column holds one component. A Column[struct{}] is a tag.
type Column[T any] map[Entity]T

// NewColumn adds a column to a world.
func NewColumn[T any](w *World) Column[T] {
	c := Column[T]{}
	w.columns = append(w.columns, c)
	return c
}

func (c Column[T]) remove(e Entity) { delete(c, e) }
func (c Column[T]) empty()          { clear(c) }

// Has reports whether an entity has the component.
func (c Column[T]) Has(e Entity) bool {
	_, has := c[e]
	return has
}

// Entities yields the entities that have the component, oldest first. They may be deleted meanwhile.
func (c Column[T]) Entities() iter.Seq[Entity] { return slices.Values(slices.Sorted(maps.Keys(c))) }

// Spawn returns a new entity, with no components.
func (w *World) Spawn() Entity {
	w.last++
	return w.last
}

// Delete removes all of an entity's components.
func (w *World) Delete(e Entity) {
	for _, c := range w.columns {
		c.remove(e)
	}
}

// Clear deletes every entity.
func (w *World) Clear() {
	for _, c := range w.columns {
		c.empty()
	}
}

// Commit tells the observers that the world has changed.
func (w *World) Commit() {
	for _, observer := range slices.Clone(w.observers) {
		(*observer)()
	}
}

// Observe makes a computed value, which is delivered on subscription and after each commit.
func Observe[V any](w *World, compute func() V) func(notify func(V)) (cancel func()) {
	return func(notify func(V)) func() {
		deliver := func() { notify(compute()) }
		w.observers = append(w.observers, &deliver)
		deliver()
		return func() { w.observers = slices.DeleteFunc(w.observers, func(o *func()) bool { return o == &deliver }) }
	}
}

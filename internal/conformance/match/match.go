// Package match compares an expected Go value with an actual one: lists by position, sets and maps in any order,
// numbers within a tolerance, and ids up to a one-to-one renaming.
//
// Values are compared by shape, not by type: a struct equals a map with the same keys, an int equals a float, a
// pointer stands for its target, and a nil slice or map is an empty one.
package match

import (
	"fmt"
	"reflect"
)

// DefaultTolerance is the absolute difference that callers allow unless told otherwise.
const DefaultTolerance = 0.01

// The wildcards are untyped constants so that they fit typed fields. AnyNumber is exact in int32 and float32.
const (
	AnyNumber = -2147483520
	AnyString = "\x00any string\x00"
)

// Options tune a comparison. The zero value compares exactly, and knows no ids.
type Options struct {
	// Tolerance is the greatest absolute difference between equal numbers.
	Tolerance float64
	// Wildcards gives AnyNumber and AnyString their meaning in the expected value.
	Wildcards bool
	// IDType is the type of ids, as values and as map keys. Its zero value means "none" and equals only itself.
	IDType reflect.Type
	// IsID marks the numbers and non-empty strings at a path as ids. See At.
	IsID func(Path) bool
	// SetType is an interface: slices that implement it are compared in any order, as any map[K]struct{} is.
	SetType reflect.Type
	// IsSet marks the list at a path as unordered.
	IsSet func(Path) bool
	// IDs carries the pairing of ids from one comparison to the next. A failed comparison leaves it unchanged.
	IDs *Bijection
}

// Difference is the place at which two values differ. Expected and Actual are written for people.
type Difference struct {
	Path             Path
	Expected, Actual string
	// Reason is set when the two values alone do not explain the difference.
	Reason string
}

func (d *Difference) String() string {
	text := fmt.Sprintf("expected %s, got %s", d.Expected, d.Actual)
	if len(d.Path) > 0 {
		text = d.Path.String() + ": " + text
	}
	if d.Reason != "" {
		text += " (" + d.Reason + ")"
	}
	return text
}

// Compare returns nil if the values match, and otherwise one difference.
func Compare(expected, actual any, options Options) *Difference {
	want, got := read(expected, options, options.Wildcards), read(actual, options, false)
	m := &matcher{tolerance: options.Tolerance, ids: options.IDs}
	if m.ids == nil {
		m.ids = new(Bijection)
	}
	start := m.ids.mark()
	if m.equal(want, got) {
		return nil
	}
	defer m.ids.undo(start)
	if m.exhausted() {
		return &Difference{Expected: want.String(), Actual: got.String(), Reason: "undecided: too many ways to pair the ids"}
	}
	m.steps = 0
	if difference := m.explain(want, got); difference != nil && !m.exhausted() {
		return difference
	}
	return &Difference{Expected: want.String(), Actual: got.String(), Reason: "no pairing of the ids fits"}
}

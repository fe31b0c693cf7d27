package model

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"runtime/debug"
	"slices"
	"testing"
)

// CheckFeature checks every sample, action, derivation, system and frame, each case as a subtest. A bad binding fails
// the test before any case runs.
func CheckFeature[S, Store any, E comparable](t *testing.T, implementation Implementation[S, Store, E]) {
	t.Helper()
	checks, err := implementation.plan()
	if err != nil {
		t.Fatalf("bad binding:\n%v", err)
	}
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			t.Helper()
			if err := guarded(c.run); err != nil {
				t.Error(err)
			}
		})
	}
}

// Failures runs the checks of [CheckFeature] and returns those that fail, by name, such as "actions/add/trims". A bad
// binding has the name "binding". Use it to prove that a spec catches a deliberate bug.
func Failures[S, Store any, E comparable](implementation Implementation[S, Store, E]) map[string]error {
	checks, err := implementation.plan()
	if err != nil {
		return map[string]error{"binding": err}
	}
	failures := map[string]error{}
	for _, c := range checks {
		if err := guarded(c.run); err != nil {
			failures[c.name] = err
		}
	}
	return failures
}

type check struct {
	name string
	run  func() error
}

func failing(name, format string, values ...any) check {
	return check{name, func() error { return fmt.Errorf(format, values...) }}
}

// plan validates the binding against databases that it builds for the purpose, and lists the checks.
func (im Implementation[S, Store, E]) plan() (checks []check, err error) {
	err = guarded(func() error {
		if err := im.validate(); err != nil {
			return err
		}
		main, err := im.inspect(im.Plugin)
		if err != nil {
			return fmt.Errorf("in Plugin: %w", err)
		}
		var computed Database[Store]
		if im.ComputedPlugin != nil {
			if computed, err = im.inspect(im.ComputedPlugin); err != nil {
				return fmt.Errorf("in ComputedPlugin: %w", err)
			}
		}
		if err := errors.Join(im.validateComputed(computed), im.validateSchedule(main)); err != nil {
			return err
		}
		checks = slices.Concat(im.sampleChecks(), im.actionChecks(main), im.derivationChecks(computed), im.systemChecks(main))
		return nil
	})
	return checks, err
}

// guarded turns a panic into a failure of one check.
func guarded(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return run()
}

func sorted[V any](named map[string]V) iter.Seq2[string, V] {
	return func(yield func(string, V) bool) {
		for _, name := range slices.Sorted(maps.Keys(named)) {
			if !yield(name, named[name]) {
				return
			}
		}
	}
}

package model

import (
	"fmt"
	"reflect"

	"github.com/koder-dev/koder-audit/internal/conformance/match"
)

var (
	idType  = reflect.TypeFor[ID]()
	setType = reflect.TypeFor[interface{ unordered() }]()
)

// compareStates lets the ids differ by a one-to-one renaming.
func (s Spec[S]) compareStates(expected, actual S) error {
	return s.differ("state", expected, actual, idType)
}

// compareValues takes ids as plain numbers.
func (s Spec[S]) compareValues(what string, expected, actual any) error {
	return s.differ(what, expected, actual, nil)
}

func (s Spec[S]) differ(what string, expected, actual any, ids reflect.Type) error {
	options := match.Options{Tolerance: match.DefaultTolerance, Wildcards: true, IDType: ids, SetType: setType}
	if s.Tolerance != nil {
		options.Tolerance = *s.Tolerance
	}
	if difference := match.Compare(expected, actual, options); difference != nil {
		return fmt.Errorf("%s: %s", what, difference)
	}
	return nil
}

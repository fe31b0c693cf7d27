// Package cascade works out which declarations of a file take effect, and what their values may be.
// With no document to match against, it compares selectors by their text.
package cascade

import (
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Sheet indexes the declarations of one file. The indexes are built on demand, since most files need none.
type Sheet struct {
	*syntax.Sheet
	bySlot     map[string][]*syntax.Declaration
	bySelector map[string]map[string][]entry
	selectors  [][]Selector
}

// entry is a declaration under one of its rule's selectors.
type entry struct {
	*syntax.Declaration
	selector *Selector
}

// NewSheet takes a sheet that has been scanned to its end.
func NewSheet(scanned *syntax.Sheet) *Sheet {
	return &Sheet{Sheet: scanned, bySelector: map[string]map[string][]entry{}}
}

// Slot names the value that a property sets: width and inline-size share one. It assumes a horizontal writing mode.
func Slot(property string) string {
	switch property {
	case "inline-size":
		return "width"
	case "block-size":
		return "height"
	case "min-inline-size", "max-inline-size", "min-block-size", "max-block-size":
		return property[:len("min-")] + Slot(property[len("min-"):])
	case "font":
		return fontSize
	}
	return property
}

// Needs reports whether a slot can affect how the values of others are read.
func Needs(slot string) bool {
	return strings.HasPrefix(slot, "--") || slot == fontSize || slot == initialValue
}

const initialValue = "initial-value"

func (s *Sheet) declarationsOf(slot string) []*syntax.Declaration {
	if s.bySlot == nil {
		s.bySlot = map[string][]*syntax.Declaration{}
		for _, d := range s.Declarations {
			name := Slot(d.Property)
			if name == initialValue && d.Block.AtRule == "property" {
				name = d.Block.Prelude
			}
			s.bySlot[name] = append(s.bySlot[name], d)
		}
	}
	return s.bySlot[slot]
}

// entriesOf returns the declarations of a slot under one selector.
func (s *Sheet) entriesOf(slot, key string) []entry {
	index, built := s.bySelector[slot]
	if !built {
		declarations := s.declarationsOf(slot)
		index = make(map[string][]entry, len(declarations))
		for _, d := range declarations {
			selectors := s.Selectors(d.Block)
			for i := range selectors {
				index[selectors[i].key] = append(index[selectors[i].key], entry{d, &selectors[i]})
			}
		}
		s.bySelector[slot] = index
	}
	return index[key]
}

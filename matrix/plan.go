package matrix

import (
	"fmt"
	"slices"
	"strings"
)

// Category is one of the five families of rules.
type Category string

// The categories.
const (
	Overflow   Category = "A"
	Overlap    Category = "B"
	Proportion Category = "C"
	Collision  Category = "D"
	Reach      Category = "E"
)

// Categories returns all five.
func Categories() []Category { return []Category{Overflow, Overlap, Proportion, Collision, Reach} }

// DefaultState is the layout state of a surface as it opens.
const DefaultState = "default"

// LargeText is the text scale at which category E is judged a second time.
const LargeText = 2.0

// Cell is one situation in which a surface is measured.
type Cell struct {
	Viewport Viewport
	Chrome   Chrome
	// State names the layout state.
	State string
	// TextScale multiplies the user's default font size; 1 is normal.
	TextScale float64
}

// Plain reports whether the cell has no chrome and normal text.
func (c Cell) Plain() bool { return c.Chrome.Kind == NoChrome && c.TextScale == 1 }

// Judges reports whether a category applies in this cell.
func (c Cell) Judges(category Category) bool {
	row := c.Viewport
	if row.Device == Terminal {
		return category == Overflow
	}
	if c.TextScale != 1 {
		return category == Reach
	}
	switch category {
	case Overflow, Overlap:
		return true
	case Proportion:
		return c.Plain() && row.Compact()
	case Collision:
		return c.Plain() && (row.Compact() || row.Device == Phone) || c.Chrome.ID == Notch && row.Landscape()
	case Reach:
		return c.Plain()
	}
	return false
}

func (c Cell) String() string {
	parts := []string{c.Viewport.ID}
	if c.Chrome.Kind != NoChrome {
		parts = append(parts, c.Chrome.ID)
	}
	if c.TextScale != 1 {
		parts = append(parts, fmt.Sprintf("text ×%g", c.TextScale))
	}
	return strings.Join(parts, ", ")
}

// Plan lists the cells of one row that the categories need. The plain cell always comes first, since the others
// are compared with it. A row in which no category applies has no cells. On a phone, the caller's own chrome
// states join the standard ones, or replace those with the same ID.
func Plan(row Viewport, categories []Category, own ...Chrome) []Cell {
	states := ChromeStates(row)
	for _, chrome := range own {
		if at := slices.IndexFunc(states, func(known Chrome) bool { return known.ID == chrome.ID }); at > 0 {
			states[at] = chrome
		} else if at < 0 && row.Device == Phone {
			states = append(states, chrome)
		}
	}
	return PlanWith(row, categories, states[1:])
}

// PlanWith is Plan with these chrome states in place of the row's standard ones.
func PlanWith(row Viewport, categories []Category, states []Chrome) []Cell {
	cells := []Cell{{row, Bare, DefaultState, 1}}
	for _, chrome := range states {
		if chrome.Kind != NoChrome {
			cells = append(cells, Cell{row, chrome, DefaultState, 1})
		}
	}
	plain := cells[0]
	if row.Device == Phone && row.Compact() {
		cells = append(cells, Cell{row, plain.Chrome, DefaultState, LargeText})
	}
	var needed []Cell
	for _, cell := range cells {
		for _, category := range categories {
			if cell.Judges(category) {
				needed = append(needed, cell)
				break
			}
		}
	}
	if len(needed) > 0 && !needed[0].Plain() {
		needed = append([]Cell{plain}, needed...)
	}
	return needed
}

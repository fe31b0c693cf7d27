package matrix

import "slices"

// ChromeWith is ChromeStates with the caller's own states. On a phone they join the standard ones, or replace those
// with the same ID.
func ChromeWith(viewport Viewport, own ...Chrome) []Chrome {
	states := ChromeStates(viewport)
	for _, chrome := range own {
		if at := slices.IndexFunc(states, func(known Chrome) bool { return known.ID == chrome.ID }); at > 0 {
			states[at] = chrome
		} else if at < 0 && viewport.Device == Phone {
			states = append(states, chrome)
		}
	}
	return states
}

// Select lists the wanted cells of a viewport, out of its chrome states and its variants. Unless none is wanted, the
// plain cell comes first, since the others are compared with it.
func Select(viewport Viewport, states []Chrome, wanted func(Cell) bool) []Cell {
	plain := NewCell(viewport)
	cells := []Cell{plain}
	for _, chrome := range states {
		cell := plain
		if cell.Chrome = chrome; chrome.Kind != NoChrome && wanted(cell) {
			cells = append(cells, cell)
		}
	}
	for _, variant := range Variants(viewport) {
		if cell := plain.With(variant); wanted(cell) {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 1 && !wanted(plain) {
		return nil
	}
	return cells
}

// SelectWith is Select with the named variants too. The viewport of a zoom has that variant's cell, and no other.
func SelectWith(viewport Viewport, states []Chrome, names []VariantName, wanted func(Cell) bool) []Cell {
	plain, zoom := NewCell(viewport), viewport.Zoom()
	var named []Cell
	for _, name := range names {
		_, isZoom := name.Viewport()
		if cell := plain.With(Variant{Name: name}); (name == zoom || zoom == "" && !isZoom) && wanted(cell) {
			named = append(named, cell)
		}
	}
	if zoom != "" {
		return named
	}
	return append(Select(viewport, states, func(cell Cell) bool { return wanted(cell) || cell.Plain() && len(named) > 0 }), named...)
}

// Plan lists the cells of one viewport in which the categories are usually judged, for code that cannot ask the
// rules themselves, such as a renderer's tests. An audit uses audits.Plan. For own, see ChromeWith.
func Plan(viewport Viewport, categories []Category, own ...Chrome) []Cell {
	return PlanWith(viewport, categories, ChromeWith(viewport, own...))
}

// PlanWith is Plan with these chrome states in place of the viewport's standard ones.
func PlanWith(viewport Viewport, categories []Category, states []Chrome) []Cell {
	return Select(viewport, states, func(cell Cell) bool { return slices.ContainsFunc(categories, cell.Judges) })
}

// Judges reports whether a category is usually judged in this cell. Each rule chooses its own cells.
func (c Cell) Judges(category Category) bool {
	viewport := c.Viewport
	if viewport.Device == Terminal {
		return category == Overflow
	}
	if !c.Variant().IsNone() {
		return category == Reach || category == Content || category == Overflow && c.VariantName != ""
	}
	switch category {
	case Overflow, Overlap:
		return true
	case Proportion:
		return c.Plain() && viewport.Compact()
	case Collision:
		return c.Plain() && (viewport.Compact() || viewport.Device == Phone) || c.Chrome.ID == Notch && viewport.Landscape()
	case Reach, Content:
		return c.Plain()
	}
	return false
}

package geometry

// Lines gives the lines of a text. One without FactLines is one line.
func (t *Tree) Lines(id NodeID) []Rect {
	values := t.FactOf(id, FactLines)
	if len(values) < 4 {
		return []Rect{t.Nodes[id].Box}
	}
	lines := make([]Rect, len(values)/4)
	for i := range lines {
		lines[i] = t.RectIn(id, values[4*i:])
	}
	return lines
}

// RectIn reads the rectangle with which some values of a node's fact start.
func (t *Tree) RectIn(id NodeID, values []float64) Rect {
	return Rect{{values[0], values[1]}, {values[2], values[3]}}.Shift(t.Nodes[id].Box.Corner())
}

package content

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

// Column is text that wraps in the room which a sibling leaves it.
type Column struct {
	// Text is the first of the block's texts that wraps. Branch is the child of Row that holds it, and Beside its widest neighbour.
	Text, Row, Branch, Beside geometry.NodeID
	// Lines counts those that wrapping has made.
	Lines          int
	Room, RowWidth float64
	// HasEqual is set if a neighbour is as wide, as in a grid of equal columns.
	HasEqual bool
}

// Columns lists those that have so many lines, and may be no wider than so many em.
func (p *Page) Columns(lines int, ems float64) (columns []Column) {
	type wrapped struct {
		text   geometry.NodeID
		lines  int
		bounds geometry.Rect
	}
	var order []geometry.NodeID
	blocks := map[geometry.NodeID]*wrapped{}
	for _, fact := range p.Facts {
		if fact.Kind != geometry.FactLines || !p.IsWords(fact.Node) {
			continue
		}
		block, own := p.BlockOf(fact.Node), p.Lines(fact.Node)
		for i, line := range own {
			// Beside a float, only the first lines are thin.
			if line.Width() >= ems*line.Height() || line.Intersect(p.Window(fact.Node).Reach).Empty() {
				break
			} else if blocks[block] == nil {
				blocks[block], order = &wrapped{fact.Node, 1, line}, append(order, block)
			}
			blocks[block].lines, blocks[block].bounds = blocks[block].lines+min(i, 1), blocks[block].bounds.Union(line)
		}
	}
	for _, block := range order {
		if each := blocks[block]; each.lines >= lines {
			if column, found := p.columnAround(each.text, each.bounds); found {
				column.Lines = each.lines
				columns = append(columns, column)
			}
		}
	}
	return columns
}

// columnAround looks for the nearest box in which something stands beside the text.
func (p *Page) columnAround(text geometry.NodeID, bounds geometry.Rect) (Column, bool) {
	for branch := range p.Lineage(text, geometry.Root) {
		row := p.Nodes[branch].Parent
		if p.Floats(branch) {
			break
		} else if p.Is(row, geometry.Inline) && p.Is(branch, geometry.Inline) {
			continue
		}
		column := Column{Text: text, Row: row, Branch: branch, Beside: geometry.Screen}
		whole, free := p.Box(row)[geometry.X], p.Box(branch)[geometry.X]
		if p.Is(branch, geometry.Inline) {
			free = whole
		}
		for sibling := range p.Children(row) {
			box := p.Box(sibling)
			if sibling == branch || p.Is(sibling, geometry.Inline|geometry.OutOfFlow) || !p.IsDrawn(sibling) || box[geometry.Y].Intersect(bounds[geometry.Y]).Len() <= Tolerance ||
				box[geometry.X].Intersect(bounds[geometry.X]).Len() > Tolerance && !p.isBesideFirstLine(text, box) {
				continue
			}
			if box[geometry.X].Lo > bounds[geometry.X].Lo {
				free.Hi = min(free.Hi, box[geometry.X].Lo)
			} else {
				free.Lo = max(free.Lo, box[geometry.X].Hi)
			}
			whole = geometry.Span{Lo: min(whole.Lo, box[geometry.X].Lo), Hi: max(whole.Hi, box[geometry.X].Hi)}
			column.HasEqual = column.HasEqual || p.isEqualColumn(sibling, branch)
			if column.Beside == geometry.Screen || box.Width() > p.Box(column.Beside).Width() {
				column.Beside = sibling
			}
		}
		if column.Beside != geometry.Screen {
			column.Room, column.RowWidth = max(bounds.Width(), free.Intersect(p.Box(p.BlockOf(text))[geometry.X]).Len()), min(whole.Len(), p.Page.Width())
			// A box that is much wider than the text's own is not what keeps it thin.
			return column, free.Len() < 2*column.Room+maxBadgeHeight
		}
	}
	return Column{}, false
}

// isEqualColumn allows for columns that share a row by their content, and so are only about as wide.
func (p *Page) isEqualColumn(id, other geometry.NodeID) bool {
	difference := math.Abs(p.Box(id).Width() - p.Box(other).Width())
	for each := id; each < p.After(id) && difference <= p.Box(id).Width()/3; each++ {
		if p.Is(each, geometry.Text) && (difference <= Tolerance || p.FactOf(each, geometry.FactLines) != nil) {
			return true
		}
	}
	return false
}

func (p *Page) isBesideFirstLine(text geometry.NodeID, box geometry.Rect) bool {
	first := p.Lines(text)[0]
	return first[geometry.X].Intersect(box[geometry.X]).Len() <= Tolerance && first[geometry.Y].Intersect(box[geometry.Y]).Len() > 0
}

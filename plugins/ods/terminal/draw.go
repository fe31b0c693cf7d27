package terminal

import (
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// region is the part of a grid that one node was drawn on. It keeps the node's names, and none of what the user reads.
type region struct {
	role                  ui.Role
	name, id, index, kind string
	unset, framed         bool
	// sheet is the screen, or for a hidden node a grid that is never shown.
	sheet               *grid
	x, y, width, height int
	// sign is what is drawn before the text, such as "[x] ".
	sign       run
	text, hint []run
	children   []*region
}

const (
	// minColumnWidth is the width below which columns are stacked.
	minColumnWidth = 12
	gap            = 2
)

// signs go before and after a node's text: the first pair when it is off, and the second when it is on.
var signs = map[ui.Role][2][2]string{
	ui.Action: {{"[ ", " ]"}},
	ui.Link:   {{"<", ">"}},
	ui.Input:  {{"> ", ""}},
	ui.Grip:   {{"≡ ", ""}},
	ui.Alert:  {{"! ", ""}},
	ui.Title:  {{"# ", ""}},
	ui.Check:  {{"[ ]", ""}, {"[x]", ""}},
	ui.Option: {{"( ) ", ""}, {"(•) ", ""}},
	ui.Tab:    {{"| ", " |"}, {"|*", "*|"}},
}

func draw(sheet *grid, node *ui.Node, x, y, width int) *region {
	if node.Hidden {
		sheet, y = &grid{}, 0
	}
	r := &region{
		role: node.Role, name: node.Name, id: node.ID, index: node.Index, kind: node.Type, unset: node.Unset, sheet: sheet, x: x, y: y,
	}
	switch node.Role {
	case ui.App, ui.Page, ui.Panel, ui.Tabs:
		r.stack(node.Children, x, width, 1)
	case ui.Form, ui.List, ui.Chart, ui.Summary, ui.Detail, ui.Dialog, ui.Column, ui.Tile, ui.Notice:
		r.frame(node.Children, width)
	case ui.Menu, ui.Account, ui.Line, ui.Message, ui.Pair, ui.Point:
		r.flow(node.Children, width)
	case ui.Head, ui.Cells, ui.Board:
		r.columns(node, width)
	case ui.Series:
		r.plot(node, width)
	case ui.Header, ui.Text, ui.Button, ui.Kanban, ui.Field, ui.Row, ui.Card:
		r.stack(node.Children, x, width, 0)
	default:
		r.write(node, width)
	}
	if node.Index != "" {
		// A component takes a line even when it is empty.
		r.cover(x, y, width, 1)
	}
	return r
}

// cover grows the region to hold some cells.
func (r *region) cover(x, y, width, height int) {
	r.width, r.height = max(r.width, x+width-r.x), max(r.height, y+height-r.y)
}

func (r *region) put(x, y int, text string) run {
	written := r.sheet.put(x, y, cellsOf(text))
	r.cover(x, y, written.width, 1)
	return written
}

func (r *region) add(node *ui.Node, x, y, width int) *region {
	child := draw(r.sheet, node, x, y, width)
	if r.children = append(r.children, child); !node.Hidden && child.height > 0 {
		r.cover(child.x, child.y, child.width, child.height)
	}
	return child
}

func (r *region) write(node *ui.Node, width int) {
	sign, text := signs[node.Role][0], node.Text
	if node.On {
		sign = signs[node.Role][1]
	}
	if node.Role == ui.Input && node.Name == "password" {
		text = strings.Repeat("*", len(cellsOf(text)))
	}
	r.sign = r.put(r.x, r.y, sign[0])
	r.text = r.sheet.write(r.x+r.sign.width, r.y, width-len(cellsOf(sign[0]+sign[1])), text)
	last := r.text[len(r.text)-1]
	if node.Role == ui.Input {
		sign[1] = strings.Repeat("_", max(0, r.x+width-last.x-last.width))
	}
	r.put(last.x+last.width, last.y, sign[1])
	if node.Hint != "" {
		r.hint = r.sheet.write(r.x+r.sign.width, last.y+1, width-r.sign.width, node.Hint)
	}
	for _, line := range slices.Concat(r.text, r.hint) {
		r.cover(line.x, line.y, line.width, 1)
	}
}

func (r *region) stack(nodes []*ui.Node, x, width, spacing int) {
	for _, node := range nodes {
		r.add(node, x, r.y+r.height+min(r.height, spacing), width)
	}
}

func (r *region) frame(nodes []*ui.Node, width int) {
	r.framed = true
	rule := strings.Repeat("─", max(0, width-2))
	r.put(r.x, r.y, "┌"+rule+"┐")
	r.stack(nodes, r.x+2, width-4, 0)
	for y := r.y + 1; y < r.y+r.height; y++ {
		r.put(r.x, y, "│")
		r.put(r.x+max(width, 1)-1, y, "│")
	}
	r.put(r.x, r.y+r.height, "└"+rule+"┘")
}

// flow puts nodes side by side, and goes to a new line for one that does not fit.
func (r *region) flow(nodes []*ui.Node, width int) {
	x, y := r.x, r.y
	for _, node := range nodes {
		if trial := draw(&grid{}, node, 0, 0, width); x > r.x && (x+trial.width > r.x+width || trial.height > 1 || r.y+r.height > y+1) {
			x, y = r.x, r.y+r.height
		}
		x += r.add(node, x, y, width).width + gap
	}
}

// columns shares the width out equally. Where that leaves too little, each cell goes on its own line, with its label.
func (r *region) columns(node *ui.Node, width int) {
	share := (width + gap) / max(len(node.Children), 1)
	switch roomy := share-gap >= minColumnWidth || len(node.Children) == 1; {
	case roomy:
		for i, child := range node.Children {
			if child.Role == ui.Pair {
				child = child.Children[1]
			}
			r.add(child, r.x+i*share, r.y, share-gap)
		}
	case node.Role == ui.Head:
		r.flow(node.Children, width)
	case node.Role == ui.Cells:
		r.put(r.x, r.y, strings.Repeat("╌", max(0, width)))
		fallthrough
	default:
		r.stack(node.Children, r.x, width, 0)
	}
	if node.Role == ui.Head && r.height > 0 && share-gap >= minColumnWidth {
		r.put(r.x, r.y+r.height, strings.Repeat("─", width))
	}
}

// plot draws a bar or a dot for each point, against the largest, or for a pie its share of the whole.
func (r *region) plot(series *ui.Node, width int) {
	scale := 0.0
	for _, point := range series.Children {
		if series.Name == "pie" {
			scale += max(0, point.Amount)
		} else {
			scale = max(scale, point.Amount)
		}
	}
	for _, point := range series.Children {
		r.add(point, r.x, r.y+r.height, width)
		length := 0
		if share := point.Amount / scale; share > 0 && share <= 1 && width > 0 {
			length = int(math.Round(share * float64(width)))
		}
		bar := strings.Repeat("█", length)
		switch series.Name {
		case "line":
			bar = strings.Repeat("·", max(0, length-1)) + "•"
		case "pie":
			bar += strings.Repeat("░", max(0, width-length))
		}
		r.put(r.x, r.y+r.height, bar)
	}
}

// readBack takes the text and the state of each node from the cells.
func (r *region) readBack(screen *grid) *ui.Node {
	node := &ui.Node{
		Role: r.role, Name: r.name, ID: r.id, Index: r.index, Type: r.kind, Unset: r.unset, Hidden: r.sheet != screen,
		Text: r.sheet.read(r.text...), Hint: r.sheet.read(r.hint...),
	}
	node.On = r.sign.width > 0 && r.sheet.read(r.sign) == signs[r.role][1][0]
	for _, child := range r.children {
		node.Add(child.readBack(screen))
	}
	return node
}

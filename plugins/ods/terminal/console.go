package terminal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// key is the bytes that a terminal sends for one key, or for one paste.
type key string

const (
	keyTab   key = "\t"
	keyEnter key = "\r"
	keyClear key = "\x15"
	keyRight key = "\x1b[C"
	// keyPaste goes before text in which a tab or a line break is only text.
	keyPaste key = "\x1b[200~"
)

// console is the terminal UI: keys go in, and a grid comes out.
type console struct {
	host  *app.Host
	width int
	root  *region
	// stops are the controls in the order in which Tab visits them.
	stops []stop
	// cursor is the id of the control that has the focus.
	cursor string
	// carried is the grip of a card that has been picked up. The cursor then moves among its board's columns.
	carried *stop
}

type stop struct {
	*region
	// board holds a grip.
	board *region
}

func (c *console) redraw() {
	c.root, c.stops, c.carried = draw(&grid{}, c.host.View(), 0, 0, c.width), nil, nil
	if c.collectStops(c.root, nil); c.focused() < 0 {
		c.cursor = ""
	}
}

func (c *console) focused() int {
	return slices.IndexFunc(c.stops, func(s stop) bool { return s.id == c.cursor })
}

func (c *console) collectStops(r, board *region) {
	switch {
	case r.sheet != c.root.sheet:
		return
	case r.role == ui.Board:
		board = r
	case r.id != "" && r.role != ui.Column:
		c.stops = append(c.stops, stop{r, board})
	}
	for _, child := range r.children {
		c.collectStops(child, board)
	}
}

func (c *console) press(k key) {
	if c.carried != nil {
		c.carry(k)
		return
	}
	switch at := c.focused(); {
	case k == keyTab && len(c.stops) > 0:
		c.cursor = c.stops[(at+1)%len(c.stops)].id
	case at < 0:
	case c.stops[at].role == ui.Input:
		c.edit(k)
	case k == keyEnter && c.stops[at].role == ui.Grip:
		c.carried, c.cursor = &c.stops[at], c.stops[at].board.children[0].id
	case k == keyEnter:
		c.send(c.cursor, "")
	}
}

func (c *console) carry(k key) {
	columns := c.carried.board.children
	at := slices.IndexFunc(columns, func(column *region) bool { return column.id == c.cursor })
	switch k {
	case keyRight:
		c.cursor = columns[(at+1)%len(columns)].id
	case keyEnter:
		c.send(c.carried.id, columns[at].name)
	}
}

func (c *console) edit(k key) {
	text, pasted := strings.CutPrefix(string(k), string(keyPaste))
	if k == keyClear {
		c.send(c.cursor, "")
	} else if pasted || !strings.ContainsFunc(text, unicode.IsControl) {
		// The text so far cannot be read from the grid, which masks a password.
		for node := range c.host.View().Walk() {
			if node.ID == c.cursor {
				c.send(c.cursor, node.Text+text)
			}
		}
	}
}

func (c *console) send(id, value string) {
	c.host.Handle(id, value)
	c.redraw()
}

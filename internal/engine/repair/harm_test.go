package repair

import (
	"testing"

	"github.com/koder-dev/koder-audit/geometry"
)

// card holds one node, and crops it if asked to.
func card(crops bool, flags geometry.Flags, box geometry.Rect) *geometry.Tree {
	screen := geometry.XYWH(0, 0, 360, 800)
	tree := &geometry.Tree{Page: screen, Nodes: []geometry.Node{
		{Box: screen, Parent: geometry.Screen, Container: geometry.Screen},
		{Box: geometry.XYWH(0, 0, 200, 400)},
		{Box: box, Flags: flags, Parent: 1, Container: 1},
	}}
	if crops {
		tree.Clips = []geometry.Clip{{Node: 1, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Crops}}}
	}
	return tree
}

func TestWhatCountsAsHarm(t *testing.T) {
	line, icon, photo := geometry.XYWH(0, 0, 300, 20), geometry.XYWH(0, 0, 44, 44), geometry.XYWH(0, 0, 350, 200)
	for name, c := range map[string]struct {
		before, after *geometry.Tree
		harms         bool
	}{
		"text wraps":               {card(false, geometry.Text, line), card(false, geometry.Text, geometry.XYWH(0, 0, 150, 40)), false},
		"a photo shrinks":          {card(false, geometry.Image, photo), card(false, geometry.Image, geometry.XYWH(0, 0, 70, 40)), false},
		"text is cut":              {card(false, geometry.Text, line), card(true, geometry.Text, line), true},
		"text is hidden":           {card(false, geometry.Text, line), card(false, geometry.Text|geometry.Hidden, line), true},
		"text leaves the page":     {card(false, geometry.Text, line), card(false, geometry.Text, line.Shift(geometry.Point{-999, 0})), true},
		"text becomes a column":    {card(false, geometry.Text, line), card(false, geometry.Text, geometry.XYWH(0, 0, 20, 300)), true},
		"a button takes no clicks": {card(false, geometry.Control|geometry.TakesInput, icon), card(false, geometry.Control, icon), true},
		"a button is squeezed":     {card(false, geometry.Control, icon), card(false, geometry.Control, geometry.XYWH(0, 0, 26, 44)), true},
	} {
		if got := harmsContent(c.before, c.after); got != c.harms {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

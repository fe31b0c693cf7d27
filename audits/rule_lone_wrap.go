package audits

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "lone-wrap", Category: matrix.Content, Severity: Warning, Advisory: true,
	Summary: "The last item of a row wraps onto a line of its own.",
	Doc: `The last of three or more navigation links, tabs, icons or form controls wraps alone, while the row fits on one line at a
wider viewport. It ignores running text, lists of tags, grids of cards, and a control that takes the whole width.`,
	Hint: "make the items narrower, or let the row scroll or stack at this width",
	Example: Example{
		Failing: `<style>nav a { display: inline-block; width: 110px }</style>
<nav><a href="/a">Shoes</a><a href="/b">Jackets</a><a href="/c">Tents</a><a href="/d">Sale</a></nav>`,
		Passing: `<style>nav a { display: inline-block; width: 25% }</style>
<nav><a href="/a">Shoes</a><a href="/b">Jackets</a><a href="/c">Tents</a><a href="/d">Sale</a></nav>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Appearances},
	cells: plainOrVariant,
	check: checkLoneWrap,
})

// maxItemHeight tells an item of a row from a card, in px at the normal text size.
const maxItemHeight = 90.0

func checkLoneWrap(c *ruleContext) {
	p := c.content()
	var candidates []content.Candidate
	for row := geometry.Root + 1; int(row) < len(c.Nodes); row++ {
		items := rowItems(c, row)
		if len(items) < 3 {
			continue
		}
		last, others := items[len(items)-1], items[:len(items)-1]
		drop := c.Box(last)[geometry.Y].Lo - c.Box(others[0])[geometry.Y].Lo
		if !shareALine(c.View, others) || shareALine(c.View, items[len(items)-2:]) || drop <= 0 || c.Box(last).Width() >= 0.8*spanOf(c.View, items) {
			continue
		}
		candidates = append(candidates, content.Candidate{
			Draft: finding.Draft{
				Node: last, Related: []geometry.NodeID{row}, Amount: drop, Unit: "px", Evidence: finding.Evidence{Against: row, Area: c.Box(last)},
				Message:    fmt.Sprintf("this is the last of %d items in a row, and it wraps onto a line of its own", len(items)),
				Suspects:   []blame.Suspect{blame.On(last, "padding-left", "width"), blame.On(row, "column-gap")},
				Comparison: &finding.Comparison{Nodes: items, IsRight: shareALine, Required: true, Wider: true},
			},
			Test: func(*finding.Draft) bool { return p.Counts(last) && isNavigationOrControls(c, items) },
		})
	}
	c.report(p.Confirm(candidates)...)
}

// rowItems lists a box's children, if each is one control or one icon. Separators are left out.
func rowItems(c *ruleContext, row geometry.NodeID) (items []geometry.NodeID) {
	const maxNodesInItem = 30
	for child := range c.Children(row) {
		switch {
		case !c.IsDrawn(child) || c.Is(child, geometry.OutOfFlow|geometry.Generated) || c.Is(child, geometry.Text) && c.Is(child, geometry.Ornament):
		case c.After(child)-child > maxNodesInItem || c.Box(child).Height() > maxItemHeight*c.Cell.TextScale:
			return nil
		case c.Is(child, geometry.Control) || c.CountIn(child, geometry.Control) == 1:
			items = append(items, child)
		case c.HoldsAny(child, geometry.Image) && !c.HoldsAny(child, geometry.Text) && c.Box(child).Width() <= maxItemHeight/2*c.Cell.TextScale:
			items = append(items, child)
		case c.HoldsAny(child, geometry.Control|geometry.Image) || slices.ContainsFunc(c.Nodes[child:c.After(child)], isWords):
			return nil
		}
	}
	return items
}

func isWords(node geometry.Node) bool {
	return node.Is(geometry.Text) && !node.Is(geometry.Ornament|geometry.Hidden)
}

func shareALine(v *visibility.View, items []geometry.NodeID) bool {
	line := v.Box(items[0])[geometry.Y]
	for _, item := range items {
		line = line.Intersect(v.Box(item)[geometry.Y])
	}
	return line.Len() > 2*content.Tolerance
}

func spanOf(v *visibility.View, items []geometry.NodeID) float64 {
	all := v.Box(items[0])
	for _, item := range items {
		all = all.Union(v.Box(item))
	}
	return all.Width()
}

// isNavigationOrControls is false for tags, cards, and links that are content.
func isNavigationOrControls(c *ruleContext, items []geometry.NodeID) bool {
	item := items[len(items)-1]
	control := item
	for id := c.After(item) - 1; id >= item; id-- {
		if c.Is(id, geometry.Control) && c.IsDrawn(id) {
			control = id
		}
	}
	look, texts := c.content().Appearance(control), c.CountIn(item, geometry.Text)
	return look.Region != "tags" && texts <= 2 && (look.Region == "navigation" || look.Role != "link" || texts == 0)
}

package audits

import (
	"fmt"
	"math"
	"strings"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "row-misaligned", Category: matrix.Content, Severity: Warning, Advisory: true,
	Summary: "Fields or buttons that stand side by side are out of line.",
	Doc: `Fields or buttons of one kind stand in neighbouring columns, and are more than 4 px out of line, while they line up at
another viewport. The usual cause is a label or a description that wraps in one column only. It ignores masonry,
staggered designs, and rows that are out of line at every size.`,
	Hint: "align the columns' ends (align-items: end, margin-top: auto), or share their rows with subgrid",
	Example: Example{
		Failing: `<form style="display: grid; grid-template-columns: 1fr 1fr">
  <label>Date <input style="display: block; width: 90%"></label>
  <label>Reference that the supplier gave you <input style="display: block; width: 90%"></label>
</form>`,
		Passing: `<form style="display: grid; grid-template-columns: 1fr 1fr; align-items: end">
  <label>Date <input style="display: block; width: 90%"></label>
  <label>Reference that the supplier gave you <input style="display: block; width: 90%"></label>
</form>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Appearances},
	cells: plainOrVariant,
	check: checkRowMisaligned,
})

const (
	maxMisalignment = 4.0
	// maxColumnControls tells a column of a form or a card from a column of the page.
	maxColumnControls = 6
)

func checkRowMisaligned(c *ruleContext) {
	var candidates []content.Candidate
	for row := geometry.Root + 1; int(row) < len(c.Nodes); row++ {
		before := geometry.Screen
		for column := range c.Children(row) {
			if c.Is(column, geometry.Inline|geometry.OutOfFlow) || !c.IsDrawn(column) {
				continue
			}
			if before != geometry.Screen && areSideBySide(c.View, before, column) {
				candidates = append(candidates, misalignedIn(c, before, column)...)
			}
			before = column
		}
	}
	c.report(c.content().Confirm(candidates)...)
}

func areSideBySide(v *visibility.View, a, b geometry.NodeID) bool {
	shared := v.Box(a).Intersect(v.Box(b))
	return shared.Width() <= geometry.Rounding && shared.Height() > maxMisalignment
}

// offsetOf is how far two boxes are from sharing a top, a middle or a bottom.
func offsetOf(v *visibility.View, a, b geometry.NodeID) float64 {
	top, bottom := v.Box(a)[geometry.Y].Lo-v.Box(b)[geometry.Y].Lo, v.Box(a)[geometry.Y].Hi-v.Box(b)[geometry.Y].Hi
	return min(math.Abs(top), math.Abs(bottom), math.Abs(top+bottom)/2)
}

// boxedControls lists a column's fields and buttons. It is empty if there are too many.
func boxedControls(c *ruleContext, column geometry.NodeID) (controls []geometry.NodeID) {
	for id := column; id < c.After(column); id++ {
		if c.Is(id, geometry.Control) && c.Is(id, geometry.Painted|geometry.TextField) && !c.Is(id, geometry.Inline) && c.content().Counts(id) &&
			c.Box(id).Height() <= maxItemHeight*c.Cell.TextScale && c.Holds(c.NearestFloat(id), column) {
			if controls = append(controls, id); len(controls) > maxColumnControls {
				return nil
			}
		}
	}
	return controls
}

func misalignedIn(c *ruleContext, left, right geometry.NodeID) []content.Candidate {
	ofLeft, ofRight := boxedControls(c, left), boxedControls(c, right)
	for i := 0; i < len(ofLeft) && len(ofLeft) == len(ofRight); i++ {
		higher, lower := ofLeft[i], ofRight[i]
		if c.Box(lower)[geometry.Y].Lo < c.Box(higher)[geometry.Y].Lo {
			higher, lower = lower, higher
		}
		by := offsetOf(c.View, higher, lower)
		isStaggered := ofLeft[i] != left && offsetOf(c.View, left, right) > content.Tolerance
		if by <= maxMisalignment || isStaggered || math.Abs(c.Box(higher).Height()-c.Box(lower).Height()) > c.Box(lower).Height()/4 {
			continue
		}
		area := c.Box(lower)
		area[geometry.Y] = geometry.Span{Lo: c.Box(higher)[geometry.Y].Lo, Hi: area[geometry.Y].Lo}
		return []content.Candidate{{
			Other: higher,
			Draft: finding.Draft{
				Node: lower, Amount: by, Unit: "px", Evidence: finding.Evidence{Against: higher, Area: area},
				Message:  fmt.Sprintf("this control lies %s below the one beside it", finding.Px(by)),
				Suspects: []blame.Suspect{blame.On(c.Nodes[left].Parent, "align-items", "display")},
				Comparison: &finding.Comparison{Nodes: []geometry.NodeID{higher, lower}, Required: true, IsRight: func(v *visibility.View, nodes []geometry.NodeID) bool {
					return areSideBySide(v, nodes[0], nodes[1]) && offsetOf(v, nodes[0], nodes[1]) <= geometry.Rounding
				}},
			},
			Test: func(*finding.Draft) bool {
				isFeatured := c.content().IsPlaced(higher, c.Nodes[left].Parent) != c.content().IsPlaced(lower, c.Nodes[left].Parent) ||
					c.content().Appearance(left).Paints() && c.Box(left)[geometry.Y].Lo != c.Box(right)[geometry.Y].Lo && ofLeft[i] != left
				return areOfOneKind(c, higher, lower) && !isFeatured
			},
		}}
	}
	return nil
}

func areOfOneKind(c *ruleContext, a, b geometry.NodeID) bool {
	role := func(id geometry.NodeID) string {
		return strings.Replace(c.content().Appearance(id).Role, "link", "button", 1)
	}
	return role(a) == role(b)
}

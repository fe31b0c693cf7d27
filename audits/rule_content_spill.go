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
	ID: "content-spill", Category: matrix.Content, Severity: Warning,
	Summary: "Text or a control sticks out of the box that holds it.",
	Doc: `Text or a control, in the flow or floated, crosses the background, border or shadow of a box around it by more than
2 px. A screenshot confirms that the box's edge can be seen there.

It ignores a box with no visible edge, and content that is positioned, translated or given a negative margin to stick
out, such as a badge, a ribbon or a tooltip. A card that hangs out of a banner at every viewport may be intentional, and
is always a warning. So is a tab that has been moved up or down and hangs out of its bar at every viewport.`,
	Hint: "let the box grow (min-width, min-height, display: flow-root), or let its content wrap",
	Example: Example{
		Failing: `<p style="width: 120px; border: 1px solid; white-space: nowrap">Use this template right now</p>`,
		Passing: `<p style="width: 120px; border: 1px solid">Use this template right now</p>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.TextLines, contract.PaintedEdges, contract.Appearances},
	cells: plainOrVariant,
	check: checkContentSpill,
})

// spill is a node that crosses a painted edge of a box around it.
type spill struct {
	node, box geometry.NodeID
	edge      geometry.Edge
}

// minEdgeContrast is the difference in colour, out of 255, from which an edge can be seen.
const minEdgeContrast = 8

func checkContentSpill(c *ruleContext) {
	p := c.content()
	suspects := content.Limit(p, findSpills(c), func(s spill) geometry.NodeID { return s.node })
	var nodes []geometry.NodeID
	for _, s := range suspects {
		nodes = append(nodes, s.node)
	}
	p.LoadLineages(nodes...)
	var candidates []content.Candidate
	seen := map[geometry.NodeID]bool{}
	for _, s := range suspects {
		if seen[s.node] || seen[p.ControlAround(s.node)] {
			continue
		} else if candidate, found := spilledContent(c, s); found {
			candidates, seen[s.node] = append(candidates, candidate), true
		}
	}
	c.report(p.Confirm(candidates)...)
}

// findSpills lists them by node, and for each from the innermost box outwards.
func findSpills(c *ruleContext) (spills []spill) {
	p := c.content()
	for _, fact := range slices.Backward(c.Facts) {
		if fact.Kind != geometry.FactPaintedEdges || len(fact.Values) < 4 || c.Is(fact.Node, geometry.Hidden) {
			continue
		}
		box := fact.Node
		clip, _ := c.ClipOf(box)
		for id := box + 1; id < c.After(box); id++ {
			if c.Floats(id) {
				id = c.After(id) - 1
				continue
			}
			isControl := c.Is(id, geometry.Control) && c.Is(id, geometry.Painted) && !c.Is(id, geometry.Inline) && p.Counts(id)
			if !isControl && !p.IsWords(id) || p.IsReported(id) {
				continue
			}
			shown := c.Box(id).Intersect(c.Window(id).Reach)
			for _, edge := range geometry.Edges {
				isPainted := fact.Values[2*int(edge.Axis)+int(edge.End)] != 0 && clip.Overflow[edge.Axis] == geometry.Spills
				// What also crosses the side of the viewport is reported by viewport-overflow, in the cells that it checks.
				isOverflow := anyChromeOrNamedVariant(c.Cell) && edge.Axis == geometry.X && c.Window(id).Scroller <= geometry.Root && shown.Past(c.Page, edge) > geometry.Rounding
				if isPainted && !shown.Empty() && shown.Past(c.Box(box), edge) > content.Tolerance && !isOverflow && p.MoveTogether(id, box) {
					spills = append(spills, spill{id, box, edge})
				}
			}
		}
	}
	slices.SortStableFunc(spills, func(a, b spill) int { return int(a.node - b.node) })
	return spills
}

func spilledContent(c *ruleContext, s spill) (candidate content.Candidate, found bool) {
	p, box, axis := c.content(), c.Box(s.box), s.edge.Axis
	var pushed float64
	var inPaintedBox bool
	for id := range c.Lineage(s.node, s.box) {
		look := p.Appearance(id)
		if look.Scaled || look.Turned || c.Is(id, geometry.Masked) {
			return candidate, false
		}
		pushed, inPaintedBox = pushed+look.Pushed.At(s.edge), inPaintedBox || id != s.node && (look.Fill > 0 || look.Shadow)
	}
	rect := furthestPart(p, s)
	by := rect.Past(box, s.edge)
	isText := c.Is(s.node, geometry.Text)
	if by-pushed <= content.Tolerance || isText && !p.IsReadable(s.node) || p.Appearance(s.node).Opacity == 0 || c.Is(s.box, geometry.Masked) {
		return candidate, false
	}
	outside, strip := rect, rect
	at := [2]float64{box[axis].Lo, box[axis].Hi}[s.edge.End]
	outside[axis] = geometry.Span{Lo: at - by, Hi: at}
	if s.edge.End == geometry.High {
		outside[axis] = geometry.Span{Lo: at, Hi: at + by}
	}
	strip[axis] = geometry.Span{Lo: at - 3, Hi: at + 3}
	what, sizes := "text", []string{"height", "max-height", "display"}
	if !isText {
		what = "a control"
	}
	if axis == geometry.X {
		sizes = []string{"width", "max-width"}
	}
	candidate = content.Candidate{Draft: finding.Draft{
		Node: s.box, Related: []geometry.NodeID{s.node}, Amount: by, Unit: "px", Evidence: finding.Evidence{Victim: s.node, Area: outside.Intersect(rect)},
		Message:  fmt.Sprintf("%s sticks out %s past the %s edge of this box", what, finding.Px(by), s.edge),
		Suspects: []blame.Suspect{blame.On(s.node, "float", "white-space", "min-width"), blame.On(s.box, sizes...), blame.On(s.node, "width")},
	}}
	isMovedTab := !isText && p.Appearance(s.node).Pushed[geometry.Y] != [2]float64{}
	if (inPaintedBox || isMovedTab) && axis == geometry.Y || isText && p.Appearance(s.node).FontSize >= 2*displaySize {
		candidate.Comparison = &finding.Comparison{Nodes: []geometry.NodeID{s.node, s.box}, IsRight: func(v *visibility.View, nodes []geometry.NodeID) bool {
			shown := v.Box(nodes[0])
			if isText {
				shown = v.ContentBox(nodes[0])
			}
			return shown.Past(v.Box(nodes[1]), s.edge) <= content.Tolerance
		}}
	}
	candidate.Test = func(d *finding.Draft) bool {
		return p.Sees(d, p.InView(s.node, strip), func(ink contract.Ink) bool { return ink.Backdrop >= minEdgeContrast }, contract.Part{Node: outermostBelow(c, s)})
	}
	return candidate, true
}

// furthestPart is the control, or the glyphs of the line that reaches furthest past the edge.
func furthestPart(p *content.Page, s spill) (rect geometry.Rect) {
	reach := p.Window(s.node).Reach
	if !p.Is(s.node, geometry.Text) {
		return p.Box(s.node).Intersect(reach)
	}
	rect = p.Box(s.box)
	for _, line := range p.Lines(s.node) {
		if glyphs := p.Glyphs(s.node, line).Intersect(reach); !glyphs.Empty() && glyphs.Past(rect, s.edge) > 0 {
			rect = glyphs
		}
	}
	return rect
}

// outermostBelow is the child of the box that holds the node. Without it, only the box's own edge is left to see.
func outermostBelow(c *ruleContext, s spill) (child geometry.NodeID) {
	for id := range c.Lineage(s.node, s.box) {
		child = id
	}
	return child
}

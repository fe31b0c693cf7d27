package audits

import (
	"cmp"
	"fmt"
	"regexp"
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
	ID: "text-clipped", Category: matrix.Content, Severity: Warning,
	Summary: "A box cuts off text, and no scrolling brings it in.",
	Doc: "A box with `overflow: hidden` or `clip` cuts through glyphs by more than 2 px, or hides lines. The label of a button\n" +
		"counts. The wheel, a finger and any \"show more\" button are tried first.\n\n" +
		"It ignores an ellipsis, a line clamp, a fade or a mask, an excerpt with a control that expands it, the value of a field,\n" +
		"screen-reader text, and whatever is closed or off screen on purpose. A `text-overflow` that draws no ellipsis, as on a\n" +
		"flex container, does not count. Whole lines that are hidden at every viewport may be intentional, and are always a warning.",
	Hint: "let the box grow or the text wrap, or end the text with text-overflow: ellipsis",
	Example: Example{
		Failing: `<button style="width: 90px; overflow: hidden; white-space: nowrap">Add to the shopping basket</button>`,
		Passing: `<button style="width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Add to the shopping basket</button>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges, contract.TextLines},
	cells: plainOrVariant,
	check: checkTextClipped, precedence: 1,
})

func checkTextClipped(c *ruleContext) {
	p := c.content()
	var suspects []visibility.Clipping
	for id := range c.Drawn(geometry.Text) {
		if clipping, found := unintendedClipping(c, id); found {
			suspects = append(suspects, clipping)
		}
	}
	suspects = content.Limit(p, withEffectiveEllipsesDropped(p, suspects), func(cut visibility.Clipping) geometry.NodeID { return cut.Node })
	var nodes []geometry.NodeID
	for _, cut := range suspects {
		nodes = append(nodes, cut.Node)
	}
	p.LoadLineages(nodes...)
	var candidates []content.Candidate
	for _, cut := range suspects {
		if candidate, found := clippedText(c, cut); found {
			candidates = append(candidates, candidate)
		}
	}
	c.report(p.Confirm(candidates)...)
}

// unintendedClipping goes by the tree alone. It leaves the viewport's edges to the rules of A and E.
func unintendedClipping(c *ruleContext, id geometry.NodeID) (visibility.Clipping, bool) {
	p := c.content()
	if c.Box(id).Within(c.Window(id).Reach, content.Tolerance) || !p.IsWords(id) || p.IsReported(id) || c.Window(id).Reach.Empty() {
		return visibility.Clipping{}, false
	}
	all := visibility.Clippings(c.Layout, id, c.Box(id))
	kept, intent := c.Unintended(all)
	if intent.IgnoreReason == visibility.Truncated {
		kept = all
	}
	at := slices.IndexFunc(kept, func(cut visibility.Clipping) bool {
		clip, _ := c.ClipOf(cut.Clipper)
		return cut.By > content.Tolerance && !c.IsWholePage(cut.Clipper) && clip.Overflow[cut.Edge.Axis] == geometry.Crops && c.IsShown(cut.Clipper) &&
			(cut.Edge.Axis == geometry.Y || !c.IsAtViewportSide(cut, c.Box(id)))
	})
	if at < 0 || intent.WarningReason != "" {
		return visibility.Clipping{}, false
	}
	return kept[at], true
}

func withEffectiveEllipsesDropped(p *content.Page, suspects []visibility.Clipping) []visibility.Clipping {
	var truncating []contract.Part
	for _, cut := range suspects {
		for id := range p.Lineage(cut.Node, p.Nodes[cut.Clipper].Parent) {
			if p.Is(id, geometry.Truncates) {
				truncating = append(truncating, contract.Part{Node: id})
			}
		}
	}
	p.Load(truncating...)
	return slices.DeleteFunc(suspects, func(cut visibility.Clipping) bool {
		for id := range p.Lineage(cut.Node, p.Nodes[cut.Clipper].Parent) {
			if p.Is(id, geometry.Masked) || p.Is(id, geometry.Truncates) && endsInEllipsis(p, id, cut) {
				return true
			}
		}
		return false
	})
}

// endsInEllipsis allows for an ellipsis marking only the lines of the box that declares it.
func endsInEllipsis(p *content.Page, box geometry.NodeID, cut visibility.Clipping) bool {
	ellipsis := p.Appearance(box).Ellipsis
	if ellipsis[geometry.Y] {
		return true
	}
	return ellipsis[geometry.X] && (cut.Edge.Axis == geometry.X || p.Box(cut.Node).Past(p.Box(box), p.FarEdge(box, geometry.X)) > 0)
}

func clippedText(c *ruleContext, cut visibility.Clipping) (candidate content.Candidate, found bool) {
	p, id, edge := c.content(), cut.Node, cut.Edge
	look := p.Appearance(id)
	lost, split := lostGlyphs(p, cut)
	cut.By = lost.Past(cut.Window.Reach, edge)
	linesAxis := geometry.Y
	if look.Vertical {
		linesAxis = geometry.X
	}
	isMoved := isMovedOn(p, cut)
	switch {
	case lost.Empty() || !p.IsReadable(id) || look.Turned || c.reach.HasProved(p.ControlAround(id)):
		return candidate, false
	case split.Empty() && (edge.Axis != linesAxis || edge.End == geometry.Low || isMoved || !hidesNextLine(p, cut)):
		return candidate, false
	case isFadedOut(p, cut) || edge == geometry.Bottom && hasExpander(c, cut.Clipper):
		return candidate, false
	}
	candidate.Draft = finding.Draft{
		Node: id, Related: []geometry.NodeID{cut.Clipper}, Amount: cut.By, Unit: "px", Evidence: finding.Evidence{Against: cut.Clipper, Area: lost},
		Message:  fmt.Sprintf("%s of this text is cut off at the %s", finding.Px(cut.By), edge),
		Suspects: []blame.Suspect{blame.On(cut.Clipper, "height", "max-height", "overflow-y")},
	}
	if c.CountIn(cut.Clipper, geometry.Text) > 2 {
		candidate.Cause = p.CauseKey(cut.Clipper, edge.Axis)
	}
	if edge.Axis == geometry.X {
		candidate.Suspects = []blame.Suspect{blame.On(id, "white-space"), blame.On(cut.Clipper, "width", "max-width", "overflow-x")}
	}
	if split.Empty() || isMoved || look.FontSize >= 2*displaySize {
		candidate.Comparison = &finding.Comparison{Nodes: []geometry.NodeID{id}, IsRight: func(v *visibility.View, nodes []geometry.NodeID) bool {
			return v.ContentBox(nodes[0]).Within(v.Window(nodes[0]).Reach, content.Tolerance)
		}}
	}
	candidate.Test = func(d *finding.Draft) bool {
		if shown := cmp.Or(split, p.Lines(id)[0]).Intersect(cut.Window.Reach); content.Thickness(shown) > content.Tolerance &&
			!p.Sees(d, p.InView(id, shown), func(ink contract.Ink) bool { return ink.Each[0] > 0 }, contract.Part{Node: id}) {
			return false
		}
		trial := c.reach.Try(cut)
		d.WarningReason = cmp.Or(d.WarningReason, trial.WarningReason)
		return !trial.Reachable && (d.WarningReason == "" || !c.reach.Has(p.ControlAround(id)))
	}
	return candidate, true
}

// lostGlyphs bounds those beyond the clipping edge. Split is a line that the edge runs through, if there is one.
func lostGlyphs(p *content.Page, cut visibility.Clipping) (lost, split geometry.Rect) {
	axis, reach := cut.Edge.Axis, cut.Window.Reach
	for _, line := range p.Lines(cut.Node) {
		glyphs := p.Glyphs(cut.Node, line)
		if glyphs.Past(reach, cut.Edge) <= content.Tolerance || glyphs[axis.Cross()].Intersect(reach[axis.Cross()]).Len() <= content.Tolerance {
			continue
		}
		if glyphs[axis].Intersect(reach[axis]).Len() > content.Tolerance {
			split = glyphs
		}
		if cut.Edge.End == geometry.High {
			glyphs[axis].Lo = max(glyphs[axis].Lo, reach[axis].Hi)
		} else {
			glyphs[axis].Hi = min(glyphs[axis].Hi, reach[axis].Lo)
		}
		lost = cmp.Or(lost, glyphs).Union(glyphs)
	}
	return lost, split
}

func isMovedOn(p *content.Page, cut visibility.Clipping) bool {
	for id := range p.Lineage(cut.Node, cut.Clipper) {
		if p.Floats(id) || p.Appearance(id).Pushed.At(cut.Edge) >= min(cut.By, p.Box(cut.Node)[cut.Edge.Axis].Len())/2 {
			return true
		}
	}
	return false
}

// hidesNextLine is false for a row that drops the items which do not fit, and for a box that shows no text at all.
func hidesNextLine(p *content.Page, cut visibility.Clipping) bool {
	if !cut.HidesAll(p.ContentBox(cut.Node)) {
		return true
	}
	outermost := p.OutermostClipped(cut)
	var shown []geometry.Rect
	for sibling := range p.Children(p.Nodes[outermost].Parent) {
		if sibling < outermost && p.IsShown(sibling) && !p.Is(sibling, geometry.Text) {
			shown = append(shown, p.Box(sibling))
		}
	}
	if len(shown) > 1 && shown[0][geometry.Y].Intersect(shown[1][geometry.Y]).Len() > content.Tolerance {
		return false
	}
	for id := cut.Clipper; id < cut.Node; id++ {
		if p.IsWords(id) && p.IsShown(id) {
			return true
		}
	}
	return false
}

// isFadedOut looks for a gradient, an arrow or a drawn "…" that lies along the clipping edge.
func isFadedOut(p *content.Page, cut visibility.Clipping) bool {
	opening, around := p.Opening(cut.Clipper), cut.Clipper
	for range 2 {
		if parent := p.Nodes[around].Parent; parent > geometry.Root && p.After(parent)-parent < 500 {
			around = parent
		}
	}
	for id := around; id < p.After(around); id++ {
		overlays := p.Overlays(id)
		if p.Is(id, geometry.OutOfFlow) && p.Is(id, geometry.Painted) && p.IsDrawn(id) && !p.AreNested(id, cut.Node) {
			overlays = append(overlays, content.Shape{Part: contract.Part{Node: id}, Rect: p.Box(id)})
		}
		for _, overlay := range overlays {
			shared := overlay.Rect.Intersect(opening)
			inLine := shared[cut.Edge.Axis.Cross()].Intersect(p.Box(cut.Node)[cut.Edge.Axis.Cross()]).Len() > 0
			if inLine && content.Thickness(shared) > 2*content.Tolerance && shared.Past(opening, cut.Edge) >= -2*content.Tolerance &&
				p.AppearanceOf(overlay.Part).Opacity > 0 && p.IsAbove(content.Pair{A: content.Shape{Part: contract.Part{Node: cut.Node}}, B: overlay}) {
				return true
			}
		}
	}
	return false
}

// expanderLabel matches "read more" in the most common languages.
var expanderLabel = regexp.MustCompile(`(?i)\b(more|expand|continue|full|all|mehr|weiter\w*|plus|suite|mais|meer|mer|altro|tutto)\b|más|più|więcej|ещ[её]|далее|подробнее|もっと|続き|更多|展开|展開|全文|더 ?보기|المزيد|עוד|…|\.\.\.`)

// hasExpander looks for a control that opens the rest, in the box or right after it.
func hasExpander(c *ruleContext, clipper geometry.NodeID) bool {
	const near, lookedAt = 80.0, 12
	box := c.Box(clipper)
	for id := max(clipper+1, c.After(clipper)-lookedAt); id < min(c.After(clipper)+lookedAt, geometry.NodeID(len(c.Nodes))); id++ {
		if !c.Is(id, geometry.Text) || !c.IsShown(id) || c.Box(id).Past(box, geometry.Bottom) > near*c.Cell.TextScale || c.Box(id)[geometry.X].Intersect(box[geometry.X]).Len() == 0 {
			continue
		}
		holder := c.content().Appearance(c.Nodes[id].Parent)
		if label := c.probe.Describe(id)[0].Text; (c.IsWithin(id, geometry.Control) || holder.Clickable || holder.Role == "label") && len([]rune(label)) < 50 && expanderLabel.MatchString(label) {
			return true
		}
	}
	return false
}

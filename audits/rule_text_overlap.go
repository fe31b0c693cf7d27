package audits

import (
	"fmt"
	"math"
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
	ID: "text-overlap", Category: matrix.Content, Severity: Warning,
	Summary: "Text is drawn over other text, or runs into a control.",
	Doc: `The glyphs of two lines are drawn over each other. They may belong to two elements, or to one whose line height is too
small. Text that runs into a control which it does not label counts too. Screenshots with and without each text confirm it.

It ignores boxes that overlap while their glyphs do not, floating labels, a duplicate that is drawn as a shadow, faint
watermarks, text behind a popup, and text that scrolling frees. Large text that overlaps at every viewport may be
intentional, and is always a warning.`,
	Hint: "let the text's box grow with it (min-height, a unitless line-height), or let the text wrap",
	Example: Example{
		Failing: `<h1 style="width: 200px; height: 20px; margin: 0; font-size: 20px">Everything for the winter mountains</h1>
<p style="margin: 0">Boots, jackets and tents</p>`,
		Passing: `<h1 style="width: 200px; min-height: 20px; margin: 0; font-size: 20px">Everything for the winter mountains</h1>
<p style="margin: 0">Boots, jackets and tents</p>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.TextLines},
	cells: plainOrVariant,
	check: checkTextOverlap, precedence: 3,
})

// displaySize is the font size in px from which designers overlap text on purpose.
const displaySize = 24.0

func checkTextOverlap(c *ruleContext) {
	p := c.content()
	pairs := p.Pairs()
	texts := slices.DeleteFunc(slices.Clone(pairs.Texts), func(pair content.Pair) bool {
		return !p.IsWords(pair.A.Node) || !p.IsWords(pair.B.Node) || pair.Shared().Width() <= content.Tolerance || !p.MoveTogether(pair.A.Node, pair.B.Node)
	})
	controls := slices.DeleteFunc(slices.Clone(pairs.TextAndBox), func(pair content.Pair) bool {
		return pair.B.Pseudo != 0 || !c.Is(pair.B.Node, geometry.Control) || !p.Counts(pair.B.Node) || !p.IsWords(pair.A.Node) ||
			content.Thickness(pair.Shared()) <= content.Tolerance || !p.MoveTogether(pair.A.Node, pair.B.Node)
	})
	var nodes []geometry.NodeID
	for _, pair := range slices.Concat(texts, controls) {
		nodes = append(nodes, pair.A.Node, pair.B.Node)
	}
	p.LoadLineages(nodes...)
	var candidates []content.Candidate
	for _, pair := range texts {
		if candidate, found := textOverText(c, pair); found {
			candidates = append(candidates, candidate)
		}
	}
	c.report(p.Confirm(candidates)...)
	candidates = nil
	for _, pair := range controls {
		if candidate, found := textIntoControl(c, pair); found && !p.IsReported(pair.A.Node) && !c.reach.Has(pair.B.Node) {
			candidates = append(candidates, candidate)
		}
	}
	c.report(p.Confirm(candidates)...)
}

func glyphsOfLine(p *content.Page, line content.Shape) geometry.Rect {
	return p.Glyphs(line.Node, p.Line(line.Node, line.FromLine)).Intersect(p.Window(line.Node).Reach)
}

func textOverText(c *ruleContext, pair content.Pair) (candidate content.Candidate, found bool) {
	p, a, b := c.content(), pair.A.Node, pair.B.Node
	one, other := p.Appearance(a), p.Appearance(b)
	small, large := min(one.FontSize, other.FontSize), max(one.FontSize, other.FontSize)
	shared := glyphsOfLine(p, pair.A).Intersect(glyphsOfLine(p, pair.B))
	if !p.IsReadable(a) || !p.IsReadable(b) || content.Thickness(shared) <= max(content.Tolerance, small/5) || a == b && (one.Turned || one.Vertical) {
		return candidate, false
	}
	if a != b && (p.IsLayered(pair) || p.IsLayered(content.Pair{A: pair.B, B: pair.A})) && !areBareStack(c, pair) {
		return candidate, false
	}
	candidate = content.Candidate{Other: b, Draft: overlapDraft(pair, shared)}
	candidate.Message = fmt.Sprintf("this text and other text are drawn over each other, for %s", finding.Px(candidate.Amount))
	candidate.Suspects = slices.Concat(outgrowing(c, a), outgrowing(c, b))
	isOneBlock := p.BlockOf(a) == p.BlockOf(b)
	if isOneBlock && math.Abs(pair.A.Rect[geometry.Y].Hi-pair.B.Rect[geometry.Y].Hi) > content.Tolerance {
		candidate.Amount, candidate.Hint = shared.Height(), "give it a unitless line-height, such as 1.2, so that its lines grow with the font"
		candidate.Message, candidate.Suspects = "the lines of this text run into each other by "+finding.Px(shared.Height()), []blame.Suspect{blame.On(a, "line-height")}
	}
	common, _, _ := p.Branches(a, b)
	if isPlaced := p.IsPlaced(a, common) || p.IsPlaced(b, common); one.Turned || other.Turned || large >= displaySize && (isOneBlock || isPlaced || large >= 2*small) {
		candidate.Comparison = &finding.Comparison{Nodes: []geometry.NodeID{a, b}, IsRight: linesAreApart}
	}
	candidate.Test = func(d *finding.Draft) bool {
		if a != b {
			details := c.probe.Describe(a, b)
			isCopy := details[0].Text != "" && details[0].Text == details[1].Text && c.Box(a).Within(c.Box(b), large/2)
			if isCopy {
				return false
			}
		}
		collide := func(ink contract.Ink) bool { return float64(ink.Shared) >= max(4, small*small/100) }
		return p.Sees(d, p.InView(a, shared), collide, pair.A.Part, pair.B.Part)
	}
	return candidate, true
}

// areBareStack reports whether two texts lie on each other in slides or panels that have nothing to hide the one below.
func areBareStack(c *ruleContext, pair content.Pair) bool {
	_, own, other := c.content().Branches(pair.A.Node, pair.B.Node)
	_, inPopup := c.PopupAround(pair.A.Node)
	_, otherInPopup := c.PopupAround(pair.B.Node)
	return !inPopup && !otherInPopup && c.Box(own).Intersect(c.Box(other)).Area() >= c.Box(own).Area()/2 && !c.IsWithin(own, geometry.Slides) &&
		c.Box(own).Area() < 2*c.Box(other).Area() && c.Box(other).Area() < 2*c.Box(own).Area()
}

func textIntoControl(c *ruleContext, pair content.Pair) (candidate content.Candidate, found bool) {
	p, text, control := c.content(), pair.A.Node, pair.B.Node
	shared := glyphsOfLine(p, pair.A).Intersect(pair.B.Rect)
	if !p.IsReadable(text) || p.Appearance(control).Opacity < 0.5 || content.Thickness(shared) <= 2*content.Tolerance || p.Labels(text, control) ||
		p.IsLayered(pair) || p.IsLayered(content.Pair{A: pair.B, B: pair.A}) || p.FillsHolder(pair) {
		return candidate, false
	}
	if hidesControl(c, pair) {
		return candidate, false
	}
	// A link around a picture or a whole card is a background for its captions.
	if c.Box(control).Height() > 2*visibility.MinPanelSize/3*c.Cell.TextScale && !c.Is(control, geometry.TextField) {
		return candidate, false
	}
	candidate = content.Candidate{Other: control, Draft: overlapDraft(pair, shared)}
	candidate.Message, candidate.Hint = "this text runs into a control for "+finding.Px(candidate.Amount), "leave room for the control, with padding-inline-end or by putting it in the flow"
	candidate.Suspects = append(outgrowing(c, text), blame.On(control, "position", "margin-top", "margin-left"))
	candidate.Test = func(d *finding.Draft) bool {
		reason, gone := p.Doubt(pair)
		d.WarningReason = reason
		size := p.Appearance(text).FontSize
		return !gone && p.Sees(d, p.InView(text, shared), func(ink contract.Ink) bool {
			// In a painted control, text on top of the fill collides with nothing, and is out of place all the same.
			isOnTop := c.Is(control, geometry.Painted) && float64(ink.Each[0]) >= size
			return isOnTop || float64(max(ink.Shared, ink.Lost)) >= max(4, size*size/50)
		}, pair.A.Part, pair.B.Part)
	}
	return candidate, true
}

// hidesControl reports whether the text has a background of its own over the control, so that the two do not mix.
func hidesControl(c *ruleContext, pair content.Pair) bool {
	p := c.content()
	common, _, _ := p.Branches(pair.A.Node, pair.B.Node)
	for id := range c.Lineage(c.Nodes[pair.A.Node].Parent, common) {
		if p.Appearance(id).Fill >= minFill && pair.Shared().Within(c.Box(id), content.Tolerance) && !p.IsAbove(pair) {
			return true
		}
	}
	return false
}

func overlapDraft(pair content.Pair, shared geometry.Rect) finding.Draft {
	return finding.Draft{Node: pair.A.Node, Amount: shared.Width(), Unit: "px", Evidence: finding.Evidence{Against: pair.B.Node, Area: shared}}
}

// outgrowing lists the declarations that let a text outgrow its box.
func outgrowing(c *ruleContext, text geometry.NodeID) []blame.Suspect {
	block := c.content().BlockOf(text)
	if c.Box(text).Past(c.Box(block), geometry.Bottom) > content.Tolerance {
		return []blame.Suspect{blame.On(block, "height", "max-height", "line-height")}
	}
	return []blame.Suspect{blame.On(text, "white-space"), blame.On(block, "position", "width", "max-width")}
}

func linesAreApart(v *visibility.View, nodes []geometry.NodeID) bool {
	for i, one := range v.Lines(nodes[0]) {
		for j, other := range v.Lines(nodes[1]) {
			if (nodes[0] != nodes[1] || i != j) && content.Thickness(content.Band(one).Intersect(content.Band(other))) > geometry.Rounding {
				return false
			}
		}
	}
	return true
}

package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "content-covered", Category: matrix.Content, Severity: Warning,
	Summary: "An element hides a line of text, or takes the clicks meant for a control.",
	Doc: `No scroll position shows a line of text whole, because another element lies over it. Screenshots with and without that
element confirm it. Or a click on the middle of a control lands on another element, which a hit test confirms.

It ignores the page behind an open modal, menu, popup or drawer; stacked slides, cards and avatars; a stretched link or a
label over its own card or field; a badge on a corner; a map that can be dragged; and a picture or a panel that fills the text's own box. What looks
like a menu, a notice or a floating button is always a warning.`,
	Hint: "leave room for the element that lies on top, or correct its z-index",
	Example: Example{
		Failing: `<nav style="position: fixed; inset: 0 auto 0 0; width: 100px; background: teal"></nav>
<p style="margin-left: 60px">Twelve items are low in stock</p>`,
		Passing: `<nav style="position: fixed; inset: 0 auto 0 0; width: 100px; background: teal"></nav>
<p style="margin-left: 110px">Twelve items are low in stock</p>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges, contract.TextLines, contract.Appearances},
	cells: plainOrVariant,
	check: checkContentCovered, precedence: 2,
})

// minFill is the opacity from which a box hides what lies beneath it.
const minFill = 0.7

func checkContentCovered(c *ruleContext) {
	p := c.content()
	pairs := p.Pairs()
	texts := coveredBy(c, slices.Concat(pairs.TextAndBox, p.UnderBars()), func(pair content.Pair) bool {
		_, free := p.LeastCovered(pair)
		return !free && p.IsWords(pair.A.Node) && !c.Is(pair.B.Node, geometry.Hidden)
	}, func(cover contract.Appearance) bool { return cover.Fill*cover.Opacity >= minFill })
	var candidates []content.Candidate
	for _, pair := range texts {
		if p.IsReadable(pair.A.Node) && !p.FillsHolder(pair) && !labelsOwnControl(p, pair) {
			candidates = append(candidates, coveredText(c, pair))
		}
	}
	drafts := p.Confirm(candidates)

	controls := coveredBy(c, pairs.ControlAndBox, func(pair content.Pair) bool {
		id := pair.A.Node
		return p.Counts(id) && c.Is(id, geometry.TakesInput) && !c.Is(id, geometry.Ornament) && !c.IsWithin(c.Nodes[id].Parent, geometry.Image) &&
			p.MoveTogether(id, pair.B.Node) && middleOf(pair.A.Rect).Within(pair.B.Rect, 0)
	}, func(cover contract.Appearance) bool { return cover.TakesClicks })
	candidates = nil
	for _, pair := range controls {
		isReported := slices.ContainsFunc(drafts, func(d finding.Draft) bool { return c.AreNested(d.Node, pair.B.Node) && pair.B.Pseudo == 0 })
		if !isReported && !takesClicksOnPurpose(c, pair) {
			candidates = append(candidates, coveredControl(c, pair))
		}
	}
	c.report(append(drafts, p.Confirm(candidates)...)...)
}

// coveredBy keeps, for each line or control, the outermost boxes that are painted over it and are not meant to be.
func coveredBy(c *ruleContext, pairs []content.Pair, isSuspect func(content.Pair) bool, covers func(contract.Appearance) bool) (kept []content.Pair) {
	p := c.content()
	pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair content.Pair) bool { return p.IsReported(pair.A.Node) || !isSuspect(pair) })
	var parts []contract.Part
	for _, pair := range pairs {
		parts = append(parts, contract.Part{Node: pair.A.Node}, pair.B.Part)
	}
	p.Load(parts...)
	pairs = slices.DeleteFunc(pairs, func(pair content.Pair) bool { return !covers(p.AppearanceOf(pair.B.Part)) || !p.IsAbove(pair) })
	slices.SortStableFunc(pairs, func(a, b content.Pair) int {
		return cmp.Or(cmp.Compare(a.A.Node, b.A.Node), a.A.FromLine-b.A.FromLine, cmp.Compare(a.B.Node, b.B.Node))
	})
	var nodes []geometry.NodeID
	for _, pair := range pairs {
		if last := len(kept) - 1; last < 0 || kept[last].A.Part != pair.A.Part || kept[last].B.Pseudo != 0 || !c.Holds(kept[last].B.Node, pair.B.Node) {
			kept, nodes = append(kept, pair), append(nodes, pair.A.Node, pair.B.Node)
		}
	}
	p.LoadLineages(nodes...)
	return slices.DeleteFunc(kept, func(pair content.Pair) bool {
		return p.IsLayered(pair) || c.reach.Has(p.ControlAround(pair.A.Node))
	})
}

// labelsOwnControl reports whether text lies under the field for which it stands in, as a custom placeholder does.
func labelsOwnControl(p *content.Page, pair content.Pair) bool {
	control := p.ControlAround(pair.B.Node)
	return control != geometry.Screen && !p.Holds(control, pair.A.Node) && p.Appearance(control).Role == "field" && p.Labels(pair.A.Node, control)
}

func coveredText(c *ruleContext, pair content.Pair) content.Candidate {
	p, text := c.content(), pair.A.Node
	place, _ := p.LeastCovered(pair)
	hidden := pair.A.Rect
	hidden[geometry.X] = hidden[geometry.X].Intersect(pair.B.Rect[geometry.X])
	if p.MoveTogether(text, pair.B.Node) {
		hidden = pair.Shared()
	}
	candidate := content.Candidate{Draft: coverDraft(c, pair, hidden)}
	size := p.Appearance(text).FontSize
	if size >= 2*displaySize && p.MoveTogether(text, pair.B.Node) || p.AppearanceOf(pair.B.Part).Turned {
		candidate.Comparison = &finding.Comparison{Nodes: []geometry.NodeID{text, pair.B.Node}, IsRight: func(v *visibility.View, nodes []geometry.NodeID) bool {
			return !slices.ContainsFunc(v.Lines(nodes[0]), func(line geometry.Rect) bool { return !content.Band(line).Intersect(v.Box(nodes[1])).Empty() })
		}}
	}
	candidate.Test = func(d *finding.Draft) bool {
		var lost contract.Ink
		isHidden := func(ink contract.Ink) bool {
			lost = ink
			// A line through the text, or a sliver off its edge, leaves it readable.
			return float64(ink.Lost) >= max(6, size*size/25) && float64(min(ink.LostSize[0], ink.LostSize[1])) >= max(4, size/3)
		}
		if !p.Sees(d, place, isHidden, pair.A.Part, pair.B.Part) {
			return false
		} else if lost.Tried {
			d.Amount = float64(lost.LostSize[geometry.X])
		}
		d.Message = fmt.Sprintf("%s hides %s of the text in %s, at every scroll position", coverNoun(pair.B), finding.Px(d.Amount), c.probe.Selector(text))
		reason, gone := p.Doubt(pair)
		d.WarningReason = cmp.Or(reason, d.WarningReason)
		return !gone && !isFreedByPanning(c, pair, d)
	}
	return candidate
}

func takesClicksOnPurpose(c *ruleContext, pair content.Pair) bool {
	p, control, cover := c.content(), pair.A.Node, pair.B.Node
	look := p.AppearanceOf(pair.B.Part)
	isStretchedLink := p.ControlAround(cover) != geometry.Screen && pair.A.Rect.Within(pair.B.Rect, content.Tolerance) && pair.B.Rect.Area() >= 2*pair.A.Rect.Area()
	switch hasContent := c.After(cover) > cover+1 || c.Is(cover, geometry.Image); {
	case p.FillsHolder(pair) && (isStretchedLink || look.Clickable || look.Opacity == 0):
		return true
	case pair.B.Pseudo != 0:
		isCustomField := p.Appearance(control).Role == "field" && pair.B.Rect.Area() <= 4*pair.A.Rect.Area()
		return isStretchedLink || isCustomField
	default:
		return isStretchedLink && c.Is(cover, geometry.OutOfFlow) || p.FillsHolder(pair) && hasContent || p.Labels(cover, control)
	}
}

func coveredControl(c *ruleContext, pair content.Pair) content.Candidate {
	p, control := c.content(), pair.A.Node
	candidate := content.Candidate{Draft: coverDraft(c, pair, pair.Shared())}
	candidate.Hint = "move it off the control, or give it pointer-events: none"
	candidate.Test = func(d *finding.Draft) bool {
		target, _ := probe.Ask(c.probe, contract.AskClickTarget, p.InView(control, middleOf(pair.A.Rect)))
		if target <= geometry.Root || !c.Holds(pair.B.Node, target) || c.Holds(control, target) {
			return false
		}
		d.Message = fmt.Sprintf("%s takes the clicks meant for the middle of %s", coverNoun(pair.B), c.probe.Selector(control))
		reason, gone := p.Doubt(pair)
		if look := p.AppearanceOf(pair.B.Part); p.FillsHolder(pair) && look.Fill*look.Opacity >= minFill/2 {
			reason = cmp.Or(reason, "it may be meant to disable what it covers")
		} else if c.Box(control).Height() > visibility.MinPanelSize && pair.Shared().Area() < pair.A.Rect.Area()/2 {
			return false
		}
		d.WarningReason = reason
		return !gone && !isFreedByPanning(c, pair, d)
	}
	return candidate
}

// isFreedByPanning drags what may be a map or a board, to see whether A comes out from under a cover that stays put.
func isFreedByPanning(c *ruleContext, pair content.Pair, d *finding.Draft) bool {
	p, id := c.content(), pair.A.Node
	frame := c.Window(id).Clipper[geometry.Y]
	if !c.Measurement.Scripted || c.IsWholePage(frame) || !p.IsPlaced(id, frame) {
		return false
	}
	cut := visibility.Clipping{Node: id, Clipper: frame, Edge: geometry.Bottom, By: pair.Shared().Height(), Window: c.Window(id), Layout: c.Layout}
	if middleOf(pair.B.Rect)[geometry.Y].Lo < middleOf(c.Box(frame))[geometry.Y].Lo {
		cut.Edge = geometry.Top
	}
	for pane := range c.Lineage(id, frame) {
		passesFrame := func(node geometry.Node) bool {
			return !node.Box.Empty() && !node.Box.Within(c.Box(frame), content.Tolerance)
		}
		if !c.Holds(pane, pair.B.Node) && slices.ContainsFunc(c.Nodes[pane:c.After(pane)], passesFrame) {
			trial := c.reach.Try(cut)
			d.WarningReason = cmp.Or(d.WarningReason, trial.WarningReason)
			return trial.Reachable
		}
	}
	return false
}

func coverDraft(c *ruleContext, pair content.Pair, hidden geometry.Rect) finding.Draft {
	return finding.Draft{
		Node: pair.B.Node, Related: []geometry.NodeID{pair.A.Node}, Amount: hidden.Width(), Unit: "px",
		Evidence: finding.Evidence{Victim: pair.A.Node, Against: pair.B.Node, Area: hidden, Scrolled: !c.content().MoveTogether(pair.A.Node, pair.B.Node)},
		Suspects: []blame.Suspect{blame.On(pair.B.Node, "z-index", "position", "margin-top", "margin-left", "transform")},
	}
}

func coverNoun(cover content.Shape) string {
	if cover.Pseudo != 0 {
		return "its pseudo-element"
	}
	return "this element"
}

func middleOf(r geometry.Rect) geometry.Rect {
	return geometry.XYWH(r[geometry.X].Lo+r.Width()/2, r[geometry.Y].Lo+r.Height()/2, 0, 0)
}

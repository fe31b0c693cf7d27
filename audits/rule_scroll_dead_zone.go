package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "scroll-dead-zone", Category: matrix.Reach, Severity: Error,
	Summary: "A scroller cannot be scrolled to both of its ends.",
	Doc: `It finds three things. A real finger or wheel does not move the scroller, because of the page's touch-action or event
handlers. One of the scroller's ends lies outside what can be seen. Or content lies before its scroll origin, as when a
flex container centres something that is too large for it.`,
	Hint: "let input reach the scroller, and keep both of its ends in view",
	Example: Example{
		Failing: `<div style="height: 200px; overflow-y: auto; touch-action: none">
  <p style="height: 600px">The first message</p>
  <p>The last message</p>
</div>`,
		Passing: `<div style="height: 200px; overflow-y: auto; touch-action: pan-y">
  <p style="height: 600px">The first message</p>
  <p>The last message</p>
</div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	cells: plainOrVariant,
	check: checkScrollDeadZone, checkClipped: checkOpenEnds, clippedNeeds: contract.RealInput,
})

func checkScrollDeadZone(c *ruleContext) {
	for _, group := range c.reach.Groups(func(u reach.Unreachable) bool {
		return u.Kind == reach.BeyondScroller || u.Kind == reach.StuckScroller && u.Cause != geometry.Root
	}) {
		u, d := group[0], c.reach.Draft(group[0])
		d.Node, d.Amount, d.Related = u.Cause, group.Furthest(), append([]geometry.NodeID{c.OutermostClipped(u.Clipping)}, group.Nodes()...)
		switch {
		case u.Kind == reach.StuckScroller:
			d.Evidence.Area = stripBeyond(c.Box(u.Cause), u.Edge, d.Amount)
			d.Message = fmt.Sprintf("%s does not move this scroller, so %s of content at its %s stays out of view", finding.ScrollInput(c.Cell), finding.Px(d.Amount), u.Edge)
		case u.Cause == u.Clipper:
			d.Message = fmt.Sprintf("%s of content lies beyond the %s end of this scroller, where no scrolling goes", finding.Px(d.Amount), u.Edge)
		default:
			d.Message = fmt.Sprintf("the %s end of this scroller is out of sight, so %s of its content never shows", u.Edge, finding.Px(d.Amount))
		}
		c.report(d)
	}
	c.listUntriedScrollers(anyWay)
}

func stripBeyond(box geometry.Rect, edge geometry.Edge, thickness float64) geometry.Rect {
	if span := &box[edge.Axis]; edge.End == geometry.Low {
		span.Lo, span.Hi = span.Lo-thickness, span.Lo
	} else {
		span.Lo, span.Hi = span.Hi, span.Hi+thickness
	}
	return box
}

// checkOpenEnds judges scrollers that say they have more to show, and whose content is clipped away.
func checkOpenEnds(c *ruleContext) {
	c.judgedNothing = true
	for _, clip := range c.Clips {
		results := map[contract.ScrollResult]bool{}
		for _, edge := range geometry.Edges {
			if clip.Node != geometry.Root && clip.Room(edge) > geometry.Rounding && c.IsShown(clip.Node) {
				results[c.probe.TryScroll(clip.Node, edge)] = true
			}
		}
		stuck := results[contract.Stuck] && len(results) == 1
		c.judgedNothing = c.judgedNothing && !stuck && !results[contract.Moved]
		if stuck {
			c.report(finding.Draft{Node: clip.Node, Message: "this scroller says that it has more to show, but " + finding.ScrollInput(c.Cell) + " does not move it"})
		} else if c.Is(clip.Node, geometry.OpenEnded) {
			c.undecided(clip.Node, unknownRange)
		}
	}
}

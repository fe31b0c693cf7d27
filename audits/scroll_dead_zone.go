package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "scroll-dead-zone", Category: matrix.Reach, Severity: Error,
	Summary: "A scroller cannot be brought to both of its ends.",
	Doc: `A real finger or wheel does not move the scroller, with the page's touch-action and event handlers in force. Or one
of its ends lies outside what can be seen. Or content lies before its scroll origin, as when a flex container centres
something that is too large for it.`,
	Hint:  "let input reach the scroller, and keep both of its ends in view",
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	check: checkScrollDeadZone, checkClipped: checkOpenEnds, clippedNeeds: contract.RealInput,
})

func checkScrollDeadZone(s *scene) {
	for _, group := range s.groupTraps(func(t trap) bool { return t.kind == beyondScroller || t.kind == deadScroller && t.cause != root }) {
		t, f := group[0], s.trapFault(group)
		f.node, f.amount, f.related = t.cause, furthest(group), append([]nodeID{s.outermostCut(t.cut)}, nodesOf(group)...)
		switch {
		case t.kind == deadScroller:
			f.message = fmt.Sprintf("%s does not move this scroller, so %s of content at its %s stays out of view", s.input(), px(f.amount), t.edge)
		case t.cause == t.cutter:
			f.message = fmt.Sprintf("%s of content lies beyond the %s end of this scroller, where no scrolling goes", px(f.amount), t.edge)
		default:
			f.message = fmt.Sprintf("the %s end of this scroller is out of sight, so %s of its content never shows", t.edge, px(f.amount))
		}
		s.report(f)
	}
	s.listUntriedScrollers()
}

// checkOpenEnds judges scrollers that say they have more to show, and whose content is clipped away.
func checkOpenEnds(s *scene) {
	s.idle = true
	for _, clip := range s.Clips {
		answers := map[contract.ScrollResult]bool{}
		for _, edge := range geometry.Edges {
			if clip.Node != root && clip.Room(edge) > rounding && s.isShown(clip.Node) {
				answers[s.tryScroll(clip.Node, edge)] = true
			}
		}
		stuck := answers[contract.Stuck] && len(answers) == 1
		s.idle = s.idle && !stuck && !answers[contract.Moved]
		if stuck {
			s.report(fault{node: clip.Node, message: "this scroller says that it has more to show, but " + s.input() + " does not move it"})
		} else if s.is(clip.Node, geometry.OpenEnded) {
			s.undecided(clip.Node, unknownRange)
		}
	}
}

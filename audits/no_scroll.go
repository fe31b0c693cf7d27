package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "no-scroll", Category: matrix.Reach, Severity: Error,
	Summary: "Text or controls lie past the viewport, and nothing scrolls to them.",
	Doc: `Text or controls extend past the viewport on an axis, and the user has no way to scroll to them: a wide table
in a card that crops it, or a long form on a locked page. A script can scroll a box that crops its overflow, but a
person cannot, so the wheel, a finger and a mouse drag are tried first.`,
	Hint:  "let the box that crops it scroll, or make it fit",
	Needs: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges},
	check: checkNoScroll,
})

func checkNoScroll(s *scene) {
	for _, group := range s.groupTraps(func(t trap) bool {
		return t.kind == noScroller && t.pastViewport || t.kind == deadScroller && t.cause == root
	}) {
		t, f := group[0], s.trapFault(group)
		f.node, f.amount = s.culprit(s.outermostCut(t.cut), t.edge), furthest(group)
		f.related = append([]nodeID{t.cause}, nodesOf(group)...)
		f.shown = Evidence{Edge: t.edge, By: s.box(f.node).Past(t.window.Reach, t.edge), Scrolled: t.kind != deadScroller}
		if f.shown.By <= rounding {
			f.shown.Victim, f.shown.By = t.node, t.by
		}
		obstacle := "nothing lets the user scroll to it"
		if t.kind == deadScroller {
			obstacle = s.input() + " does not scroll the page"
		}
		f.message = fmt.Sprintf("content runs %s past what the viewport shows at the %s, and %s", px(f.amount), t.edge, obstacle)
		s.report(f)
	}
	s.listUnseenFrames()
}

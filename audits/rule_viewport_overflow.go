package audits

import (
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/overflow"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "viewport-overflow", Category: matrix.Overflow, Severity: Error,
	Summary: "Something crosses the edge of the screen.",
	Doc: `A box, pseudo-element or run of text makes the page scroll sideways. Or the viewport's edge cuts off text or a
control, and no scrolling brings the rest in; ` + "`overflow: hidden`" + ` on the page or on a full-width wrapper only hides
that bug, so it is still reported. An image counts too, unless a box below ` + "`body`" + ` clips it. The top and bottom
edges count for fixed boxes, and for content above the top of the page. Looping animations are checked in motion.
In an app shell, the pane that scrolls in place of the page counts as the page when it scrolls sideways onto nothing.
In the variant ` + "`zoom-400`" + `, running text whose lines are wider than the box that scrolls them counts too.

` + "`data-visual-overflow=\"allowed-by:<spec-ref>\"`" + ` exempts an element and all within it.`,
	Hint: "let it shrink or wrap (max-width: 100%, min-width: 0, flex-wrap: wrap), or put it in a box with overflow-x: auto",
	Example: Example{
		Failing: `<div style="width: 480px; background: teal">Order summary</div>`,
		Passing: `<div style="max-width: 480px; background: teal">Order summary</div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds},
	cells: anyChromeOrNamedVariant,
	check: checkViewportOverflow,
})

const maxIgnoredExamples = 3

func checkViewportOverflow(c *ruleContext) {
	result := overflow.Check(c.View, c.probe, c.animations, c.reach, overflow.Options{Strict: c.options.Strict, Explain: c.options.Explain})
	for _, d := range result.Findings {
		c.report(d)
	}
	for _, reason := range slices.Sorted(maps.Keys(result.Ignored)) {
		nodes := result.Ignored[reason]
		ignored := Harmless{Reason: string(reason), Examples: c.probe.Describe(nodes[:min(len(nodes), maxIgnoredExamples)]...)}
		for _, id := range nodes {
			ignored.Keys = append(ignored.Keys, c.KeyOf(id))
		}
		c.verdict.Harmless = append(c.verdict.Harmless, ignored)
	}
	c.listOverflowExemptions(result.Exemptions)
	c.listOpaqueFrames()
	if c.probe.Experiments() && !c.HasChrome() {
		// What lies above or below the fold is ignored here, so only the scrollers that go sideways matter.
		c.listUntriedScrollers(func(way geometry.Way) bool { return way.Towards.Axis == geometry.X && way.Node != geometry.Root })
	}
}

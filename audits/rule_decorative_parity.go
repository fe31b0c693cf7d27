package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-parity", Category: matrix.Proportion, Severity: Error,
	Summary: "Decoratives that stand side by side differ in width by more than 12%.",
	Doc: `At rest, two decoratives of one container whose vertical spans overlap differ in width by more than 12% of the wider.
A decorative and its own descendant are never a pair.`,
	Hint: "give the shapes that stand side by side one width, or widths that scale together",
	Example: Example{
		Failing: `<style>.dot { position: absolute; top: 80px; height: 60px; background: teal }</style>
<div class="dot" style="left: 10%; width: 90px" data-kds-decorative="true"></div>
<div class="dot" style="left: 60%; width: 15%" data-kds-decorative="true"></div>`,
		Passing: `<style>.dot { position: absolute; top: 80px; height: 60px; background: teal }</style>
<div class="dot" style="left: 10%; width: 15%" data-kds-decorative="true"></div>
<div class="dot" style="left: 60%; width: 15%" data-kds-decorative="true"></div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Decoratives},
	cells: plainCompact,
	check: checkDecorativeParity,
})

const maxWidthDifference = 0.12

// checkDecorativeParity reports, for each line of shapes whose spans chain together, its most unequal pair.
func checkDecorativeParity(c *ruleContext) {
	span := func(id geometry.NodeID) geometry.Span { return c.Box(id)[geometry.Y] }
	for _, group := range decorative.ByContainer(c.shapes()) {
		slices.SortStableFunc(group, func(a, b geometry.NodeID) int { return cmp.Compare(span(a).Lo, span(b).Lo) })
		for len(group) > 0 {
			length, bottom := 1, span(group[0]).Hi
			for ; length < len(group) && span(group[length]).Lo < bottom-decorative.Precision; length++ {
				bottom = max(bottom, span(group[length]).Hi)
			}
			checkWidths(c, group[:length])
			group = group[length:]
		}
	}
}

// checkWidths goes from the widest down, and pairs each with the narrowest, so it ends at once when all are alike.
func checkWidths(c *ruleContext, line []geometry.NodeID) {
	width := func(id geometry.NodeID) float64 { return c.Box(id).Width() }
	slices.SortFunc(line, func(a, b geometry.NodeID) int { return cmp.Or(cmp.Compare(width(b), width(a)), cmp.Compare(a, b)) })
	var worst finding.Draft
	var involved []geometry.NodeID
	for _, wide := range line {
		for _, narrow := range slices.Backward(line) {
			difference := width(wide) - width(narrow)
			if difference <= maxWidthDifference*width(wide)+decorative.Precision || len(involved) > 2*finding.MaxRelated {
				break
			}
			if c.Box(wide)[geometry.Y].Intersect(c.Box(narrow)[geometry.Y]).Len() <= decorative.Precision || c.AreNested(wide, narrow) {
				continue
			}
			involved = append(involved, wide, narrow)
			if share := difference / width(wide); 100*share > worst.Amount {
				worst = finding.Draft{Node: narrow, Amount: 100 * share, Unit: "%", Suspects: []blame.Suspect{blame.On(narrow, "width"), blame.On(wide, "width")}}
				worst.Evidence = finding.Evidence{Against: wide, Area: stripBeyond(c.Box(narrow), geometry.Right, difference), Label: "narrower"}
				worst.Message = fmt.Sprintf("this shape is %s wide beside one of %s, a difference of %s; the limit is 12%%",
					finding.Px(width(narrow)), finding.Px(width(wide)), finding.Percent(share, maxWidthDifference))
			}
		}
	}
	if len(involved) > 0 {
		worst.Peers = involved
		c.report(worst)
	}
}

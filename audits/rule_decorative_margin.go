package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-margin", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative comes nearer to its container's edge than 4%.",
	Doc: "At rest or during an animation, it is nearer to an edge of its container than 4% of the container's width (left and\n" +
		"right) or height (top and bottom). `--kds-decorative-margin: 6%` on the container raises the margin; nothing lowers it.",
	Hint: "move it inwards, or shorten the animation's travel",
	Example: Example{
		Failing: `<div style="position: absolute; top: 20%; left: 4px; width: 60px; height: 60px; background: teal" data-kds-decorative="true"></div>`,
		Passing: `<div style="position: absolute; top: 20%; left: 6%; width: 60px; height: 60px; background: teal" data-kds-decorative="true"></div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Decoratives},
	cells: plainCompact,
	check: checkDecorativeMargin,
})

func checkDecorativeMargin(c *ruleContext) {
	for container, reason := range decorative.MinMargin.Unreadable(c.Tree) {
		c.undecided(container, reason)
	}
	var sequences []animation.Sequence
	for _, shape := range c.shapes() {
		if len(shape.Animations) > 0 {
			sequences = append(sequences, c.animations.Plan(shape.Animations, shape.Node, shape.Container))
		}
	}
	sequences = c.animations.Sample(sequences)
	for _, shape := range c.shapes() {
		margin := decorative.MinMargin.In(c.Tree, shape.Container)
		var worst finding.Draft
		if shape.AtRest {
			worst = marginDraft(c.Box(shape.Node), decorative.ContainerBox(c.View, shape.Container), margin, "")
		}
		if len(shape.Animations) > 0 {
			// What shows at rest is the plainer one to report.
			if worst.Amount == 0 {
				worst = worstMarginInMotion(c, sequences[0], shape, margin)
			}
			sequences = sequences[1:]
		}
		if worst.Amount > 0 {
			worst.Node, worst.Suspects = shape.Node, []blame.Suspect{blame.On(shape.Node, worst.Evidence.Edge.String(), "transform", "width")}
			if worst.Sample != "" {
				worst.Suspects = []blame.Suspect{blame.On(c.Measurement.Animations[shape.Animations[0]].Node, "animation-name")}
			}
			c.report(worst)
		}
	}
}

func worstMarginInMotion(c *ruleContext, sequence animation.Sequence, shape decorative.Shape, margin float64) (worst finding.Draft) {
	for i, frame := range sequence.Frames {
		placed, container := frame.Nodes[0], frame.Nodes[1].Box
		if shape.Container == geometry.Root {
			container = decorative.ContainerBox(c.View, geometry.Root)
		}
		if !placed.Hidden && !placed.Box.Empty() {
			if found := marginDraft(placed.Box, container, margin, sequence.Samples[i].Label); found.Amount > worst.Amount+decorative.Precision {
				found.Evidence.Moment = sequence.Moment(i)
				worst = found
			}
		}
	}
	return worst
}

// marginDraft has no amount when the margin is kept.
func marginDraft(box, container geometry.Rect, margin float64, sample string) (worst finding.Draft) {
	for _, edge := range geometry.Edges {
		gap, needed := -box.Past(container, edge), margin*container[edge.Axis].Len()
		if needed-gap <= max(decorative.Precision, worst.Amount) {
			continue
		}
		where := fmt.Sprintf("is %s from", finding.Px(gap))
		if gap < 0 {
			where = fmt.Sprintf("sticks out %s past", finding.Px(-gap))
		}
		worst = finding.Draft{
			Amount: needed - gap, Unit: "px", Sample: sample, Evidence: finding.Evidence{Edge: edge, By: needed - gap, Label: "too far out"},
			Message: fmt.Sprintf("%s, this shape %s the %s edge of its container; it must keep %s (%s%%) inside",
				finding.When(sample), where, edge, finding.Px(needed), finding.Number(100*margin)),
		}
	}
	return worst
}

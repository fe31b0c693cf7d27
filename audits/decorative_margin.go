package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-margin", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative comes nearer to its container's edge than 4%.",
	Doc: "At rest or at any sample at which it shows, it is nearer to an edge of its container than 4% of the container's\n" +
		"width (left and right) or height (top and bottom). `--kds-decorative-margin: 6%` on the container raises the\n" +
		"margin; nothing lowers it.",
	Hint:  "move it inwards, or shorten the animation's travel",
	Needs: needsDecoratives,
	check: checkDecorativeMargin,
})

const leastMargin = 0.04

func checkDecorativeMargin(s *scene) {
	s.listUnreadableLimits(geometry.MarkMargin)
	var films []film
	for _, shape := range s.shapes() {
		if len(shape.animations) > 0 {
			films = append(films, s.plan(shape.animations, []nodeID{shape.node, shape.container}))
		}
	}
	films = s.shoot(films)
	for _, shape := range s.shapes() {
		margin := s.raisedLimit(shape.container, geometry.MarkMargin, leastMargin)
		var worst fault
		if shape.atRest {
			worst = marginFault(s.box(shape.node), s.frameOf(shape.container), margin, "")
		}
		if len(shape.animations) > 0 {
			// A fault that shows at rest is the plainer one to report.
			if worst.amount == 0 {
				worst = s.worstMarginIn(films[0], shape, margin)
			}
			films = films[1:]
		}
		if worst.amount > 0 {
			worst.node, worst.suspects[0].node = shape.node, shape.node
			if worst.sample != "" {
				worst.suspects = []suspect{suspecting(s.measurement.Animations[shape.animations[0]].Node, "animation-name")}
			}
			s.report(worst)
		}
	}
}

func (s *scene) worstMarginIn(f film, shape shape, margin float64) (worst fault) {
	for i, pose := range f.poses {
		placed, frame := pose.Nodes[0], pose.Nodes[1].Box
		if shape.container == root {
			frame = s.frameOf(root)
		}
		if !placed.Hidden && !placed.Box.Empty() {
			if found := marginFault(placed.Box, frame, margin, f.samples[i].Label); found.amount > worst.amount+grain {
				found.shown.Moment = f.moment(i)
				worst = found
			}
		}
	}
	return worst
}

// marginFault has no amount when the margin is kept.
func marginFault(box, frame geometry.Rect, margin float64, sample string) (worst fault) {
	for _, edge := range geometry.Edges {
		gap, needed := -box.Past(frame, edge), margin*frame[edge.Axis].Len()
		if needed-gap <= max(grain, worst.amount) {
			continue
		}
		where := fmt.Sprintf("is %s from", px(gap))
		if gap < 0 {
			where = fmt.Sprintf("sticks out %s past", px(-gap))
		}
		worst = fault{
			amount: needed - gap, unit: "px", sample: sample, shown: Evidence{Edge: edge, By: needed - gap},
			suspects: []suspect{suspecting(root, edge.String(), "transform", "width")},
			message:  fmt.Sprintf("%s, this shape %s the %s edge of its container; it must keep %s (%s%%) inside", moment(sample), where, edge, px(needed), figure(100*margin)),
		}
	}
	return worst
}

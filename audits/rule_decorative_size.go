package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-size", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative is wider than 33% of its container.",
	Doc: "A decorative has `data-kds-decorative=\"true\"`. Its container is its nearest positioned ancestor, or else the page.\n" +
		"It is checked at rest on viewports under 600 px wide, by its bounding box after transforms.",
	Hint: "size it from its container, as in width: min(120px, 30%)",
	Example: Example{
		Failing: `<div style="width: 200px; height: 60px; margin: 40px; background: teal" data-kds-decorative="true"></div>`,
		Passing: `<div style="width: min(200px, 30%); height: 60px; margin: 40px; background: teal" data-kds-decorative="true"></div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Decoratives},
	cells: plainCompact,
	check: checkDecorativeSize,
})

const maxWidthShare = 0.33

func checkDecorativeSize(c *ruleContext) {
	c.listFramesWithShapes()
	for _, shape := range c.shapes() {
		width, room := c.Box(shape.Node).Width(), decorative.ContainerBox(c.View, shape.Container).Width()
		if shape.AtRest && room > 0 && width > maxWidthShare*room+decorative.Precision {
			c.report(finding.Draft{
				Node: shape.Node, Amount: 100 * width / room, Unit: "%",
				Suspects: []blame.Suspect{blame.On(shape.Node, "scale", "rotate", "width", "min-width", "transform")},
				Evidence: finding.Evidence{Edge: geometry.Right, By: width - maxWidthShare*room, Label: "of its container"},
				Message:  fmt.Sprintf("this shape is %s wide, %s of its container's %s; the limit is 33%%", finding.Px(width), finding.Percent(width/room, maxWidthShare), finding.Px(room)),
			})
		}
	}
}

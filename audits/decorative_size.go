package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "decorative-size", Category: matrix.Proportion, Severity: Error,
	Summary: "A decorative is wider than 33% of its container.",
	Doc: "A decorative has `data-kds-decorative=\"true\"`. Its container is its nearest positioned ancestor, or else the page.\n" +
		"It is judged at rest on compact viewports, by its bounding box after transforms.",
	Hint:  "size it from its container, as in width: min(120px, 30%)",
	Needs: needsDecoratives,
	check: checkDecorativeSize,
})

const widestShare = 0.33

func checkDecorativeSize(s *scene) {
	s.listUnseenShapes()
	for _, shape := range s.shapes() {
		width, room := s.box(shape.node).Width(), s.frameOf(shape.container).Width()
		if shape.atRest && room > 0 && width > widestShare*room+grain {
			s.report(fault{
				node: shape.node, amount: 100 * width / room, unit: "%", suspects: []suspect{suspecting(shape.node, "scale", "rotate", "width", "min-width", "transform")},
				shown:   Evidence{Edge: geometry.Right, By: width - widestShare*room},
				message: fmt.Sprintf("this shape is %s wide, %s of its container's %s; the limit is 33%%", px(width), percent(width/room, widestShare), px(room)),
			})
		}
	}
}

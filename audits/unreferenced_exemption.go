package audits

import (
	"iter"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreferenced-exemption", Category: matrix.Collision, Severity: Warning,
	Summary: "A container raises the collision limit without saying what allows it.",
	Doc: "`--kds-decorative-collision-floor` is in force on a container that lacks\n" +
		"`data-kds-decorative-collision=\"allowed-by:<spec-ref>\"`. The raised limit still applies.",
	Hint:  `add data-kds-decorative-collision="allowed-by:<spec-ref>" to the container`,
	Needs: needsDecoratives,
	check: func(s *scene) {
		for container, limit := range s.raisedFloors() {
			if reference, _ := s.MarkOf(container, geometry.MarkCollisionReference); referenceIn(reference) == "" {
				s.report(fault{
					node: container, message: "this container raises the collision limit to " + figure(100*limit) + "% with no reference",
					suspects: []suspect{suspecting(container, "--kds-decorative-collision-floor")},
				})
			}
		}
	},
})

// raisedFloors yields each container that allows more overlap than the standard, and its limit.
func (s *scene) raisedFloors() iter.Seq2[nodeID, float64] {
	return func(yield func(nodeID, float64) bool) {
		for _, mark := range s.Marks {
			limit, valid := shareIn(mark.Value)
			if mark.Kind == geometry.MarkCollisionFloor && valid && limit > largestOverlap && !yield(mark.Node, limit) {
				return
			}
		}
	}
}

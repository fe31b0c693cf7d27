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
	ID: "decorative-collision", Category: matrix.Collision, Severity: Error,
	Summary: "Two decoratives overlap by more than 5% of the smaller.",
	Doc: "At rest or during an animation, two decoratives of one container, or of one `data-kds-decorative-group`, overlap by more\n" +
		"than 5% of the smaller one's area. Animations share one clock, delays included, so only positions that occur together\n" +
		"are compared. Loops of unequal length are followed through their common period, for five minutes at most.\n\n" +
		"`--kds-decorative-collision-floor: 12%` on the container raises the limit, and is listed among the exemptions.",
	Hint: "space the shapes in the same units that size them, so that they shrink as they close in",
	Example: Example{
		Failing: `<style>.dot { position: absolute; top: 80px; width: 80px; height: 80px; background: teal }</style>
<div class="dot" style="left: 10%" data-kds-decorative="true"></div>
<div class="dot" style="left: 25%" data-kds-decorative="true"></div>`,
		Passing: `<style>.dot { position: absolute; top: 80px; width: 12%; height: 80px; background: teal }</style>
<div class="dot" style="left: 10%" data-kds-decorative="true"></div>
<div class="dot" style="left: 25%" data-kds-decorative="true"></div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Decoratives},
	cells: cramped,
	check: checkDecorativeCollision,
})

func checkDecorativeCollision(c *ruleContext) {
	for container, reason := range decorative.MaxOverlap.Unreadable(c.Tree) {
		c.undecided(container, reason)
	}
	for container, limit := range decorative.MaxOverlap.Raised(c.Tree) {
		reference, _ := c.MarkOf(container, geometry.MarkCollisionReference)
		c.exempt(container, Exemption{Reference: finding.AllowedBy(reference), Note: "limit raised to " + finding.Number(100*limit) + "%"})
	}
	c.listFramesWithShapes()
	for _, group := range decorative.Collisions(c.View, c.animations, c.shapes()) {
		worst := group.Worst
		d := finding.Draft{
			Node: worst.A, Peers: append([]geometry.NodeID{worst.B}, group.Members...), Amount: 100 * worst.Share, Unit: "%", Sample: worst.Sample,
			Evidence: finding.Evidence{Against: worst.B, Moment: worst.Moment},
			Suspects: []blame.Suspect{blame.On(worst.A, "width", "left", "right")},
			Message: fmt.Sprintf("%s, this shape and %s overlap by %s of the smaller; the limit is %s%%",
				finding.When(worst.Sample), c.probe.Selector(worst.B), finding.Percent(worst.Share, worst.Limit), finding.Number(100*worst.Limit)),
		}
		if worst.Sample != "" {
			d.Suspects = []blame.Suspect{blame.On(worst.A, "animation-name"), blame.On(worst.B, "animation-name")}
			d.Hint = "shorten the animation's travel, or give the shapes more room"
		}
		c.report(d)
	}
}

package audits

import (
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "unreferenced-exemption", Category: matrix.Collision, Severity: Warning,
	Summary: "A container raises the collision limit without saying what allows it.",
	Doc: "`--kds-decorative-collision-floor` is set on a container that lacks\n" +
		"`data-kds-decorative-collision=\"allowed-by:<spec-ref>\"`. The raised limit still applies.",
	Hint: `add data-kds-decorative-collision="allowed-by:<spec-ref>" to the container`,
	Example: Example{
		Failing: `<section style="position: relative; padding: 40px; --kds-decorative-collision-floor: 12%">
  <div style="width: 60px; height: 60px; background: teal" data-kds-decorative="true"></div>
</section>`,
		Passing: `<section style="position: relative; padding: 40px; --kds-decorative-collision-floor: 12%" data-kds-decorative-collision="allowed-by:WEB-123">
  <div style="width: 60px; height: 60px; background: teal" data-kds-decorative="true"></div>
</section>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.Decoratives},
	cells: cramped,
	check: func(c *ruleContext) {
		for container, limit := range decorative.MaxOverlap.Raised(c.Tree) {
			if reference, _ := c.MarkOf(container, geometry.MarkCollisionReference); finding.AllowedBy(reference) == "" {
				c.report(finding.Draft{
					Node: container, Message: "this container raises the collision limit to " + finding.Number(100*limit) + "% with no reference",
					Suspects: []blame.Suspect{blame.On(container, "--kds-decorative-collision-floor")},
				})
			}
		}
	},
})

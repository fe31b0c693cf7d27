package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "bad-exemption", Category: matrix.Overflow, Severity: Error,
	Summary: "An exemption names no reference.",
	Doc: "The value of `data-visual-overflow` must be `allowed-by:` followed by a reference, such as a ticket. Any other value exempts nothing.\n" +
		"For `data-visual-overlap`, such a value is a warning.",
	Hint: `write data-visual-overflow="allowed-by:<spec-ref>", naming the spec that allows the overflow`,
	Example: Example{
		Failing: `<div style="width: 500px" data-visual-overflow="true">Seating plan</div>`,
		Passing: `<div style="width: 500px" data-visual-overflow="allowed-by:WEB-123">Seating plan</div>`,
	},
	cells: matrix.Cell.Plain,
	check: func(c *ruleContext) {
		for _, mark := range c.Marks {
			if mark.Kind != geometry.MarkOverflow && mark.Kind != geometry.MarkOverlap || finding.AllowedBy(mark.Value) != "" {
				continue
			}
			d := finding.Draft{Node: mark.Node, Message: fmt.Sprintf("the exemption %.80q is not allowed-by: followed by a reference", mark.Value)}
			if mark.Kind == geometry.MarkOverlap {
				d.WarningReason, d.Hint = "the element's content is checked all the same", `write data-visual-overlap="allowed-by:<spec-ref>", naming the spec that allows it`
			}
			c.report(d)
		}
	},
})

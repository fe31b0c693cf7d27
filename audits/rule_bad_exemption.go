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
	Doc:     "The value of `data-visual-overflow` must be `allowed-by:` followed by a reference, such as a ticket. Any other value exempts nothing.",
	Hint:    `write data-visual-overflow="allowed-by:<spec-ref>", naming the spec that allows the overflow`,
	Example: Example{
		Failing: `<div style="width: 500px" data-visual-overflow="true">Seating plan</div>`,
		Passing: `<div style="width: 500px" data-visual-overflow="allowed-by:WEB-123">Seating plan</div>`,
	},
	cells: matrix.Cell.Plain,
	check: func(c *ruleContext) {
		for _, mark := range c.Marks {
			if mark.Kind == geometry.MarkOverflow && finding.AllowedBy(mark.Value) == "" {
				c.report(finding.Draft{Node: mark.Node, Message: fmt.Sprintf("the exemption %.80q is not allowed-by: followed by a reference", mark.Value)})
			}
		}
	},
})

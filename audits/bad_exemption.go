package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "bad-exemption", Category: matrix.Overflow, Severity: Error,
	Summary: "An exemption names no reference.",
	Doc:     "`data-visual-overflow` is not `allowed-by:<spec-ref>` with a reference in it. Such an attribute exempts nothing.",
	Hint:    `write data-visual-overflow="allowed-by:<spec-ref>", naming the spec that allows the overflow`,
	applies: matrix.Cell.Plain,
	check: func(s *scene) {
		for _, mark := range s.Marks {
			if mark.Kind == geometry.MarkOverflow && referenceIn(mark.Value) == "" {
				s.report(fault{node: mark.Node, message: fmt.Sprintf("the exemption %.80q is not allowed-by: followed by a reference", mark.Value)})
			}
		}
	},
})

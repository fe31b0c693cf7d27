package audits

import (
	"github.com/koder-dev/koder-audit/matrix"
)

// It has no check, since no one cell can tell.
var unusedExemption = register(Rule{
	ID: "unused-exemption", Category: matrix.Overflow, Severity: Warning,
	Summary: "An exemption is no longer needed.",
	Doc: "Nothing within an element that has `data-visual-overflow` crosses an edge in any layout of the run. The exemption\n" +
		"would hide a bug that came later.",
	Hint: "remove the attribute",
	Example: Example{
		Failing: `<div data-visual-overflow="allowed-by:WEB-123">Seating plan</div>`,
		Passing: `<div>Seating plan</div>`,
	},
})

// Unused is the finding for an exemption that was idle in every cell.
func (e Exemption) Unused() Finding {
	return Finding{
		Rule: unusedExemption.ID, Severity: unusedExemption.Severity, Hint: unusedExemption.Hint, Element: e.Element,
		Message: "the exemption for " + e.Reference + " is no longer needed",
	}
}

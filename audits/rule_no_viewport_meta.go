package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "no-viewport-meta", Category: matrix.Overflow, Severity: Error,
	Summary: "The page has no usable viewport meta tag.",
	Doc: `Without a tag that sets the width to the device's, a mobile browser lays the page out at a desktop width and shrinks
it to fit. The page is still audited on phones and tablets, at the width that the browser gives it.`,
	Hint: `add <meta name="viewport" content="width=device-width, initial-scale=1"> to the head`,
	Example: Example{
		Failing: `<meta name="viewport" content="width=1024">
<h1>Welcome</h1>`,
		Passing: `<meta name="viewport" content="width=device-width, initial-scale=1">
<h1>Welcome</h1>`,
	},
	Needs: []contract.Capability{contract.ViewportMeta},
	cells: func(cell matrix.Cell) bool { return cell.Plain() && cell.Viewport.Mobile() },
	check: checkViewportMeta,
})

func checkViewportMeta(c *ruleContext) {
	fit := c.Measurement.Fit
	if fit.Adapts {
		return
	}
	cause := "the page has no viewport meta tag"
	if fit.Meta != "" {
		cause = fmt.Sprintf("the viewport meta tag %q does not follow the device's width", fit.Meta)
	}
	c.report(finding.Draft{Node: geometry.Root, Message: fmt.Sprintf("%s, so a %d px screen lays it out at %s", cause, c.Cell.Viewport.Width, finding.Px(c.Page.Width()))})
}

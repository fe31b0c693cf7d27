package audits

import (
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "safe-area-without-cover", Category: matrix.Overlap, Severity: Warning,
	Summary: "The page reads the safe area's insets, which are always 0 for it.",
	Doc: "The page's styles use `env(safe-area-inset-*)`, and its viewport meta tag lacks `viewport-fit=cover`. The browser\n" +
		"then keeps the page inside the insets and reports them as 0, so those styles do nothing.",
	Hint: "add viewport-fit=cover to the viewport meta tag, or drop the env() values",
	Example: Example{
		Failing: `<meta name="viewport" content="width=device-width">
<style>header { padding-top: env(safe-area-inset-top) }</style>
<header>Welcome</header>`,
		Passing: `<meta name="viewport" content="width=device-width, viewport-fit=cover">
<style>header { padding-top: env(safe-area-inset-top) }</style>
<header>Welcome</header>`,
	},
	Needs: []contract.Capability{contract.ViewportMeta},
	cells: plainPhone,
	check: func(c *ruleContext) {
		if fit := c.Measurement.Fit; fit.UsesSafeArea && !fit.Cover {
			c.report(finding.Draft{Node: geometry.Root, Message: "the page uses env(safe-area-inset-*) without viewport-fit=cover, so every inset is 0"})
		}
	},
})

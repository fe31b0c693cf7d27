package audits

import (
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "safe-area-without-cover", Category: matrix.Overlap, Severity: Warning,
	Summary: "The page reads the safe area's insets, which most phones give it as 0.",
	Doc: "The page's styles use `env(safe-area-inset-*)`, and its viewport meta tag lacks `viewport-fit=cover`. Safari on iOS\n" +
		"then keeps the page inside the insets and reports them as 0. Chrome for Android, from version 135, lets any page run\n" +
		"under the gesture bar as the user scrolls, and sets the bottom inset. So keep the `env()` values, with or without the tag.",
	Hint: "add viewport-fit=cover to the viewport meta tag if the page is meant to reach the screen's edges; keep the env() values either way, since Chrome for Android sets the bottom inset without it",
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
			c.report(finding.Draft{Node: geometry.Root, Message: "the page uses env(safe-area-inset-*) without viewport-fit=cover, so most phones give it no insets"})
		}
	},
})

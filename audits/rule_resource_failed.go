package audits

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "resource-failed", Severity: Warning,
	Summary: "A stylesheet, script or font did not load.",
	Doc: "The page was measured without it, so its layout may not be the one that visitors get. Scripts that `--offline` blocks\n" +
		"share one warning for the whole run, unless a page shows signs of needing them.",
	Hint: "fix its address; for a local page see --root, and under --offline see --allow-origin",
	Example: Example{
		Failing: `<link rel="stylesheet" href="missing.css">
<h1>Welcome</h1>`,
		Passing: `<link rel="stylesheet" href="site.css">
<h1>Welcome</h1>`,
	},
	check: func(c *ruleContext) {
		for _, notice := range c.Measurement.Notices {
			if notice.Kind != contract.ResourceFailed {
				continue
			}
			// Baselines know the finding by its message, so advice stays out of that.
			cause, advice, isBlocked := strings.Cut(notice.Detail, "; --allow-origin")
			f := c.noticeFinding(notice, fmt.Sprintf("%.300s did not load (%s), which may change the layout", notice.Subject, cause))
			if isBlocked {
				f.Hint = "--allow-origin" + advice
			}
			f.SideScript = slices.Contains(c.Measurement.Notices, contract.Notice{Kind: contract.SideScript, Subject: notice.Subject})
			c.verdict.Findings = append(c.verdict.Findings, f)
		}
		c.listOtherNotices()
	},
})

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "resource-failed", Severity: Warning,
	Summary: "A stylesheet, script or font did not load.",
	Doc:     "The page was measured without it, so its layout may not be the one that visitors get.",
	Hint:    "fix its address; for a local page see --root, and under --offline see --allow-origin",
	Example: Example{
		Failing: `<link rel="stylesheet" href="missing.css">
<h1>Welcome</h1>`,
		Passing: `<link rel="stylesheet" href="site.css">
<h1>Welcome</h1>`,
	},
	check: func(c *ruleContext) {
		c.reportNotices(contract.ResourceFailed, func(notice contract.Notice) string {
			return fmt.Sprintf("%.300s did not load (%s), which may change the layout", notice.Subject, notice.Detail)
		})
		c.listOtherNotices()
	},
})

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "script-error", Severity: Warning,
	Summary: "A script threw an error that nothing caught.",
	Doc: "A part of the page may not have rendered. If the page then shows nothing but a placeholder, it is not audited, and the\n" +
		"run exits 2.",
	Hint: "open the page in a browser, and look for the error in its console",
	Example: Example{
		Failing: `<h1>Orders</h1>
<script>document.querySelector("h2").append(" (3)")</script>`,
		Passing: `<h1>Orders</h1>
<script>document.querySelector("h1").append(" (3)")</script>`,
	},
	check: func(c *ruleContext) {
		c.reportNotices(contract.ScriptError, func(notice contract.Notice) string {
			return fmt.Sprintf("a script threw %q, so a part of the page may not have rendered", notice.Detail)
		})
	},
})

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "redirected", Severity: Warning,
	Summary: "The target led to another page.",
	Doc:     "The findings, or the lack of them, belong to the page where the browser ended up, such as a sign-in page.",
	Hint:    "audit that address directly, or serve the page that you meant without the redirect",
	Example: Example{
		Failing: `<script>location.replace("sign-in.html")</script>`,
		Passing: `<a href="sign-in.html">Sign in</a>`,
	},
	check: func(c *ruleContext) {
		c.reportNotices(contract.Redirected, func(notice contract.Notice) string {
			return fmt.Sprintf("it led to %.300s, which was audited in its place", notice.Subject)
		})
	},
})

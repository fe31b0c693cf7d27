package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "request-failed", Severity: Warning,
	Summary: "A request for data failed.",
	Doc: "A `fetch` or `XMLHttpRequest` got no answer, or an error status, so the page may lack content that visitors get. If the\n" +
		"page then shows nothing but a placeholder, it is not audited, and the run exits 2. Polls and beacons do not count.",
	Hint: "start the server that it asks, or fix its address; under --offline see --allow-origin",
	Example: Example{
		Failing: `<h1>Orders</h1>
<script>fetch("missing.json")</script>`,
		Passing: `<h1>Orders</h1>
<script>fetch("orders.json")</script>`,
	},
	check: func(c *ruleContext) {
		c.reportNotices(contract.RequestFailed, func(notice contract.Notice) string {
			return fmt.Sprintf("the request for %.300s failed (%s), so the page may lack content", notice.Subject, notice.Detail)
		})
	},
})

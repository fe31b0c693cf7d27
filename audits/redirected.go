package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

var _ = register(Rule{
	ID: "redirected", Severity: Warning,
	Summary: "The target led to another page.",
	Doc:     "The findings, or the lack of them, belong to the page at which the target came to rest, such as a sign-in page.",
	Hint:    "audit that address directly, or serve the page that you meant without the redirect",
	check: func(s *scene) {
		for _, notice := range s.measurement.Notices {
			if notice.Kind == contract.Redirected {
				s.reportNotice(fmt.Sprintf("it led to %.300s, which was audited in its place", notice.Subject))
			}
		}
	},
})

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
	check:   checkNotices,
})

func checkNotices(s *scene) {
	for _, notice := range s.measurement.Notices {
		switch notice.Kind {
		case contract.ResourceFailed:
			s.reportNotice(fmt.Sprintf("%.300s did not load (%s), which may change the layout", notice.Subject, notice.Detail))
		case contract.Redirected, contract.RequestFailed, contract.ScriptError, contract.LoggedError, contract.ErrorOverlay:
		default:
			s.verdict.Gaps = append(s.verdict.Gaps, Gap{Reason: fmt.Sprintf("%s: %s", notice.Kind, notice.Detail)})
		}
	}
}

func (s *scene) reportNotice(message string) {
	s.verdict.Findings = append(s.verdict.Findings, Finding{Rule: s.rule.ID, Severity: s.rule.Severity, Message: message, Hint: s.rule.Hint})
}

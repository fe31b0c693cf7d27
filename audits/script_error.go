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
	check: func(s *scene) {
		for _, notice := range s.measurement.Notices {
			if notice.Kind == contract.ScriptError {
				s.reportNotice(fmt.Sprintf("a script threw %q, so a part of the page may not have rendered", notice.Detail))
			}
		}
	},
})

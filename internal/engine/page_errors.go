package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
)

var errorNotices = []contract.NoticeKind{contract.ScriptError, contract.LoggedError, contract.RequestFailed, contract.ResourceFailed, contract.Redirected}

// unreportedErrors lists what went wrong in the page and is no finding. An error boundary only logs the crash that it catches.
func (a *pageAudit) unreportedErrors() (messages []string) {
	for _, result := range a.results {
		for _, notice := range result.Notices {
			rule, isRule := audits.Lookup(string(notice.Kind))
			if slices.Contains(errorNotices, notice.Kind) && (!isRule || !a.options.Audit.IsOn(rule)) {
				messages = append(messages, fmt.Sprintf("%s: %.300s", notice.Kind, a.where.InUsersTerms(strings.TrimSpace(notice.Subject+" "+notice.Detail))))
			}
		}
	}
	slices.Sort(messages)
	return slices.Compact(messages)
}

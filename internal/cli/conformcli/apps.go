package conformcli

import (
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/conformance/scenariofile"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/scenarios"
)

func readApps(files []string) (apps []scenarios.Scenario, unread []report.Failure) {
	for _, file := range files {
		spec, err := scenariofile.Disk.App(file)
		if err != nil {
			unread = append(unread, report.Failure{Target: file, Message: err.Error()})
		} else {
			apps = append(apps, conformance.VisitAllPages(file, spec))
		}
	}
	return apps, unread
}

// Package drivertest runs the scenario library on a Go driver from go test, in the test's own process.
package drivertest

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/scenarios"
)

// Options tune Run. The zero value runs the whole library, with no geometry audit.
type Options struct {
	// Scenarios are run in place of scenarios.All. scenarios.Load reads them from files.
	Scenarios []scenarios.Scenario
	// Audit checks each screen, at Viewports or else at the renderer's default viewports. It needs a contract.Surface.
	Audit     bool
	Viewports []matrix.Viewport
	// Timeout bounds each call. It is ten seconds unless set.
	Timeout time.Duration
}

// Run runs each scenario as a subtest. If the driver is also a contract.Surface, Run starts it, and checks that it draws
// what it reports. Closing it is left to the caller.
func Run(t *testing.T, driver contract.Driver, options Options) {
	t.Helper()
	runner, err := conformance.Open(t.Context(), conformance.InProcess(t.Name(), driver), conformance.Options{
		Timeout: cmp.Or(options.Timeout, conformance.DefaultTimeout), Audit: options.Audit, Viewports: options.Viewports,
	})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	if !runner.Draws && options.Audit {
		t.Fatal("the driver is not a contract.Surface, so there is nothing to audit")
	} else if !runner.Draws {
		t.Log(conformance.Unverified)
	}
	if options.Scenarios == nil {
		options.Scenarios = scenarios.All()
	}
	skipped := 0
	for _, scenario := range options.Scenarios {
		t.Run(scenario.Name, func(t *testing.T) {
			result := runner.Run(t.Context(), scenario)
			switch account := "\n" + strings.Join(result.Lines(), "\n"); {
			case result.Status == conformance.Skipped:
				skipped++
				t.Skip(result.Reason)
			case result.Advisory:
				t.Skipf("this failed, but is newer than the driver: to count it, set LibraryVersion to %d in the driver's Support%s", scenario.Since, account)
			case result.Status != conformance.Passed:
				t.Error(account)
			case len(result.Lines()) > 0:
				t.Log(account)
			}
		})
	}
	if skipped == len(options.Scenarios) {
		t.Error("nothing was checked: every scenario was skipped")
	}
}

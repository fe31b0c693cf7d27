package scenarios_test

import (
	"context"
	"encoding/json"
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/plugins/ods/web"
	"github.com/koder-dev/koder-audit/scenarios"
	"github.com/koder-dev/koder-audit/scenarios/drivertest"
)

func TestNamesAreUniqueAndEveryTagIsNeeded(t *testing.T) {
	form, seen, needed := regexp.MustCompile(`^[a-z]+/[a-z]+(-[a-z]+)*$`), map[string]bool{}, map[contract.Tag]bool{}
	for _, scenario := range scenarios.All() {
		if seen[scenario.Name] || !form.MatchString(scenario.Name) {
			t.Errorf("the name %q is taken or malformed", scenario.Name)
		}
		seen[scenario.Name] = true
		for _, tag := range scenario.Capabilities {
			needed[tag] = true
		}
	}
	for _, tag := range contract.Tags() {
		if !needed[tag] {
			t.Errorf("no scenario needs %s", tag)
		}
	}
}

func TestTerminalPassesAllAndEveryMethodIsCalled(t *testing.T) {
	all, ran, called := scenarios.All(), 0, map[string]bool{"capabilities": true}
	for i, scenario := range all {
		all[i].Run = func(ctx context.Context, driver contract.Driver) error {
			ran++
			dispatch := driverwire.Dispatch(driver)
			return scenario.Run(ctx, driverwire.Call(func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
				called[strings.ToLower(method)] = true
				return dispatch(ctx, method, params)
			}).Driver())
		}
	}
	drivertest.Run(t, terminal.New(), drivertest.Options{Scenarios: all, Audit: true})
	if ran < len(all) && strings.Contains(flag.Lookup("test.run").Value.String(), "/") {
		return
	} else if ran < len(all) {
		t.Errorf("ran %d of %d", ran, len(all))
	}
	for method := range reflect.TypeFor[contract.Driver]().Methods() {
		if !called[strings.ToLower(method.Name)] {
			t.Errorf("no scenario calls %s", method.Name)
		}
	}
}

// The browser is too slow for the whole library here. These use each kind of control and component once.
func TestWebPassesASample(t *testing.T) {
	sample := []string{
		"form/takes-all-eight-types", "validate/marks-the-field-until-it-is-put-right", "reset/leaves-no-trace", "row/hide-when-follows-the-row",
		"tabs/switch", "chart/has-its-type-title-and-source", "kanban/dragging-sets-the-status", "detail/follows-a-form", "summary/filters-by-a-field",
		"roles/admit-admins-everywhere",
	}
	chosen := slices.DeleteFunc(scenarios.All(), func(each scenarios.Scenario) bool { return !slices.Contains(sample, each.Name) })
	if len(chosen) != len(sample) {
		t.Fatalf("only %d of the sample exist", len(chosen))
	}
	renderer := web.New()
	defer renderer.Close()
	drivertest.Run(t, renderer, drivertest.Options{Scenarios: chosen, Audit: true, Viewports: matrix.Viewports()[:1], Timeout: time.Minute})
}

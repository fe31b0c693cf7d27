package scenarios_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/plugins/ods/web"
	"github.com/koder-dev/koder-audit/scenarios"
	"github.com/koder-dev/koder-audit/scenarios/drivertest"
)

const timeout = time.Minute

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
	for _, tag := range contract.AllTags() {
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
	for method := range reflect.TypeFor[driverwire.FullDriver]().Methods() {
		if !called[strings.ToLower(method.Name)] {
			t.Errorf("no scenario calls %s", method.Name)
		}
	}
}

func TestEachScenarioSaysWhatItChecksAndWhoDefinesIt(t *testing.T) {
	ours := []contract.Tag{contract.TagRefusals, contract.TagReset, contract.TagClickTab, contract.TagSeededIDs, contract.TagClock, contract.TagDefaultAfterSubmit}
	sentence := regexp.MustCompile(`^[A-Z]([^.]|\.\S)*\.$`)
	for _, scenario := range scenarios.All() {
		needsOurs := slices.ContainsFunc(scenario.Capabilities, func(tag contract.Tag) bool { return slices.Contains(ours, tag) })
		if !sentence.MatchString(scenario.Description) {
			t.Errorf("%s: %q is not one sentence", scenario.Name, scenario.Description)
		}
		if want := map[bool]string{true: "koder", false: "ods"}[needsOurs]; scenario.DefinedBy != want || want == "ods" && scenario.Source == "" {
			t.Errorf("%s is defined by %q in %q, and needs %v", scenario.Name, scenario.DefinedBy, scenario.Source, scenario.Capabilities)
		}
		if scenario.Since > scenarios.LibraryVersion {
			t.Errorf("%s is from version %d", scenario.Name, scenario.Since)
		}
	}
}

func shuffle(t *testing.T, renderer contract.Surface, seed int) {
	t.Helper()
	if _, err := renderer.Start(t.Context(), contract.Settings{Options: map[string]string{"shuffle": strconv.Itoa(seed)}}); err != nil {
		t.Fatal(err)
	}
}

func shuffled(t *testing.T, seed int) *conformance.Runner {
	t.Helper()
	renderer := terminal.New()
	shuffle(t, renderer, seed)
	runner, err := conformance.Open(t.Context(), conformance.InProcess(fmt.Sprint("seed ", seed), renderer), conformance.Options{Timeout: timeout, Compared: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return runner
}

// seeds is enough that each order of two rows comes up, bar one chance in a hundred.
const seeds = 8

func TestNoScenarioDependsOnIDsOrOnTheOrderOfRows(t *testing.T) {
	var runners []*conformance.Runner
	for seed := range seeds {
		runners = append(runners, shuffled(t, seed))
	}
	for _, scenario := range scenarios.All() {
		var results []conformance.Result
		for _, runner := range runners {
			if results = append(results, runner.Run(t.Context(), scenario)); results[len(results)-1].Status != conformance.Passed {
				t.Errorf("%s, %s:\n%s", scenario.Name, runner.Name, strings.Join(results[len(results)-1].Lines(), "\n"))
			}
		}
		if parity := conformance.Compare(results); parity.Status != conformance.Agreed {
			t.Errorf("%s: %+v", scenario.Name, parity)
		}
	}
}

func TestShufflingExposesAScenarioThatAssumesTooMuch(t *testing.T) {
	assuming, err := scenarios.Load("testdata/assuming.yaml")
	if err != nil {
		t.Fatal(err)
	}
	drivertest.Run(t, terminal.New(), drivertest.Options{Scenarios: assuming})
	for _, scenario := range assuming {
		failures := 0
		for seed := range seeds {
			if shuffled(t, seed).Run(t.Context(), scenario).Status == conformance.Failed {
				failures++
			}
		}
		if failures == 0 {
			t.Errorf("%s passes with every seed", scenario.Name)
		}
	}
}

// The browser is too slow for the whole library here. These use each kind of control and component once.
func TestWebPassesASample(t *testing.T) {
	sample := []string{
		"form/takes-all-eight-types", "validate/marks-the-field-until-it-is-put-right", "reset/leaves-no-trace", "row/hide-when-follows-the-row",
		"tabs/switch", "chart/has-its-type-title-and-source", "kanban/dragging-sets-the-status", "detail/follows-a-form", "summary/filters-by-a-field",
		"roles/admit-admins-everywhere", "filter/combines-with-a-search", "sort/follows-a-sortable-header", "toggle/shows-its-value-and-uses-its-match-field",
		"tap/works-on-cards", "confirm/guards-row-actions", "form/shows-placeholders-and-option-labels", "list/sums-up-its-columns", "tour/runs-on-first-launch",
	}
	chosen := slices.DeleteFunc(scenarios.All(), func(each scenarios.Scenario) bool { return !slices.Contains(sample, each.Name) })
	if len(chosen) != len(sample) {
		t.Fatalf("only %d of the sample exist", len(chosen))
	}
	renderer := web.New()
	defer renderer.Close()
	shuffle(t, renderer, 1)
	drivertest.Run(t, renderer, drivertest.Options{Scenarios: chosen, Audit: true, Viewports: matrix.Viewports()[:1], Timeout: timeout})
}

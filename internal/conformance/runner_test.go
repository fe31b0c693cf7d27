package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/scenarios"
)

// customScenario is a scenario of the test's own, on the notes app.
func customScenario(t *testing.T, run func(context.Context, contract.Driver) error) scenarios.Scenario {
	return scenarios.Scenario{Name: "story", Spec: named(t, "page/opens-the-start-page").Spec, Run: run}
}

func supporting(version string, tags ...string) contract.Driver {
	return mutated(answering("capabilities", object{"tags": tags, "supportedSpecVersion": version}, nil))
}

func TestAFailureShowsStepsThenExpectedAndActual(t *testing.T) {
	want := []string{
		`1. setSeed {"seed":0}`, `2. setClock {"isoTimestamp":"2026-01-01T00:00:00Z"}`, `3. mount "Notes"`,
		`4. fillField {"fieldName":"title","value":"Buy oars"}`, `5. clickButton {"label":"Save"}`, `6. lastMessage`, "library/05-actions.yaml:12: expectMessage, at text",
		`  expected  "Noted"`, `  actual    "Lost"`,
	}
	if diff := cmp.Diff(want, runOn(t, mutated(changingReply("lastMessage", replacing("text", "Lost"))), named(t, "message/follows-a-submit")).Lines()); diff != "" {
		t.Error(diff)
	}
}

func TestSkipsGiveTheirReason(t *testing.T) {
	drag := named(t, "kanban/dragging-sets-the-status")
	wantResult(t, runOn(t, supporting("^1.0.0", "core", "kanban", "ai:provider"), drag), Skipped, "needs action:update")
	wantResult(t, runOn(t, supporting("^2.1", "core", "kanban", "action:update"), drag), Skipped, "needs spec version <2.0.0, and the driver supports ^2.1")
	wantResult(t, runOn(t, supporting("1.x", "core", "Kanban", "action:update"), drag), Skipped, `needs kanban (the driver declares "Kanban")`)
	drag.Capabilities = []contract.Tag{"form"}
	wantResult(t, runOn(t, mutated(), drag), Unjudged, `the tag "form", which does not exist`)
}

// A program written for the first library declares contract.Tags, or embeds a reference renderer.
func TestAnOldDriverSkipsWhatNeedsALaterMethod(t *testing.T) {
	embedding := struct{ contract.Driver }{terminal.New()}
	wantResult(t, runOn(t, embedding, named(t, "search/needs-searchable")), Skipped, "needs search")
	old := mutated(answering("capabilities", contract.Support{Tags: contract.Tags(), SpecVersion: "^1.0.0"}, nil))
	for name, tag := range map[string]string{"reset/leaves-no-trace": "driver:reset", "tabs/switch": "driver:clickTab", "form/several-need-an-id": "driver:refusals", "row/copies-a-row-with-its-children": "action:copyRows"} {
		wantResult(t, runOn(t, old, named(t, name)), Skipped, "needs "+tag)
	}
}

func TestOnlyAScenarioNewerThanTheDriverIsAdvisory(t *testing.T) {
	for _, c := range []struct {
		scenario         string
		support          contract.Support
		strict, advisory bool
	}{
		{"update/stores-computed-fields", contract.Support{Tags: contract.Tags()}, false, true},
		{"update/stores-computed-fields", contract.Support{Tags: contract.Tags()}, true, false},
		{"update/stores-computed-fields", contract.Support{Tags: contract.Tags(), LibraryVersion: 2}, false, false},
		{"update/stores-computed-fields", contract.Support{Tags: append(contract.Tags(), contract.TagReset)}, false, false},
		{"formula/computed-fields-are-stored", contract.Support{Tags: contract.Tags()}, false, false},
	} {
		c.support.SpecVersion = "1.x"
		driver := mutated(answering("capabilities", c.support, nil), ignoring("computedFields"))
		result := open(t, driver, Options{Strict: c.strict}).Run(t.Context(), named(t, c.scenario))
		parity := Compare([]Result{runOn(t, mutated(), named(t, c.scenario)), result})
		if result.Status != Failed || result.Advisory != c.advisory || parity.Status != Differed || parity.Advisory != c.advisory {
			t.Errorf("%+v: %s, advisory %t; parity %s, advisory %t", c, result.Status, result.Advisory, parity.Status, parity.Advisory)
		}
	}
}

func TestCapabilitiesAreChecked(t *testing.T) {
	for field, driver := range map[string]contract.Driver{"result.tags": supporting("1.x", "tabs"), "result.supportedSpecVersion": supporting("latest", "core")} {
		if _, err := Open(t.Context(), InProcess("tested", driver), Options{Timeout: time.Minute}); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("got %v, want an error that names %s", err, field)
		}
	}
}

func TestVersionRangesOverlap(t *testing.T) {
	for ranges, want := range map[[2]string]bool{
		{"^1.0.0", ">=1.4"}: true, {"^1.0.0", "^2.0.0"}: false, {"*", "<0.1"}: true, {">1.2.3", "<1.2.5"}: true, {">1.2.3", "<1.2.4"}: false,
		{">1.2", "~1.3"}: true, {">1", "<3"}: true, {"1.x || 3.x", ">=2 <3"}: false, {"1.x || 3.x", "2.5 - 3.1"}: true, {"<=1.0.0", ">=1.0.0"}: true,
	} {
		if got, err := overlap(ranges[0], ranges[1]); got != want || err != nil {
			t.Errorf("%q: got %t, %v", ranges, got, err)
		}
	}
}

func TestItAlwaysUnmounts(t *testing.T) {
	for text, run := range map[string]func(context.Context, contract.Driver) error{
		"gave up":  func(context.Context, contract.Driver) error { return errors.New("gave up") },
		"panicked": func(context.Context, contract.Driver) error { panic("oh") },
	} {
		driver := terminal.New()
		wantResult(t, runOn(t, driver, customScenario(t, run)), Failed, text)
		if _, err := driver.CurrentPage(t.Context()); err == nil {
			t.Errorf("the app is still mounted after a scenario that %s", text)
		}
	}
	wantResult(t, runOn(t, mutated(answering("clickMenuItem", nil, errors.ErrUnsupported)), named(t, "menu/opens-pages")), Failed, ": clickMenuItem: unsupported")
	wantResult(t, runOn(t, mutated(answering("unmount", nil, errors.New("stuck"))), named(t, "list/starts-empty")), Failed, "unmount failed: stuck")
}

func TestOnlyARefusalCanBeIgnored(t *testing.T) {
	careless := customScenario(t, func(ctx context.Context, driver contract.Driver) error {
		_, _ = driver.DataRows(ctx, "notes")
		return nil
	})
	wantResult(t, runOn(t, mutated(answering("dataRows", nil, errors.New("no"))), careless), Passed, "")
	wantResult(t, runOn(t, mutated(answering("dataRows", nil, errors.ErrUnsupported)), careless), Failed, "unsupported")
	wantResult(t, runOn(t, mutated(answering("dataRows", []any{object{"_id": 7}}, nil)), careless), Failed, "result[0]._id is 7")
	wantResult(t, runOn(t, mutated(mutation{"dataRows", func(forward, object) (any, error) { panic("oh") }}), careless), Failed, "panicked in dataRows: oh")
}

func TestScenariosCannotInspect(t *testing.T) {
	wantResult(t, runOn(t, terminal.New(), customScenario(t, func(_ context.Context, driver contract.Driver) error {
		if _, reached := driver.(contract.DebugDriver); reached {
			return errors.New("reached debugInspect")
		}
		return nil
	})), Passed, "")
}

func TestAHungRendererIsStartedAgainAndInTheEndGivenUp(t *testing.T) {
	connections := 0
	hanging := Renderer{"hanging", func(context.Context) (*Link, error) {
		connections++
		return &Link{Close: func() {}, Driver: mutated(mutation{"setSeed", func(forward, object) (any, error) {
			<-t.Context().Done()
			return nil, nil
		}})}, nil
	}}
	runner, err := Open(t.Context(), hanging, Options{Timeout: 500 * time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	for range maxCrashes {
		wantResult(t, runner.Run(t.Context(), named(t, "list/starts-empty")), Failed, "setSeed gave no answer within 500ms")
	}
	wantResult(t, runner.Run(t.Context(), named(t, "list/starts-empty")), Unjudged, "in 3 scenarios in a row")
	if connections != maxCrashes {
		t.Errorf("connected %d times", connections)
	}
}

func TestAnInterruptedScenarioIsNotJudged(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	result := open(t, terminal.New(), Options{}).Run(ctx, customScenario(t, func(ctx context.Context, _ contract.Driver) error {
		interrupt()
		return ctx.Err()
	}))
	wantResult(t, result, Unjudged, "interrupted")
}

// tooWideAtTimes makes a control of 50 columns out of the basket's last text, while that shows.
func tooWideAtTimes(tree *geometry.Tree) {
	if slices.ContainsFunc(tree.Marks, func(m geometry.Mark) bool { return m.Kind == geometry.MarkComponent && m.Value == "4" }) {
		last := &tree.Nodes[len(tree.Nodes)-1]
		last.Flags, last.Box[geometry.X].Hi = geometry.Control, 50
	}
}

func TestTheAuditNamesTheStepAndTheViewport(t *testing.T) {
	scenario := named(t, "visible/follows-the-row-count")
	wantResult(t, runOn(t, drawing(tooWideAtTimes), scenario), Passed, "")

	runner := open(t, drawing(tooWideAtTimes), Options{Audit: true})
	// The second time, every screen is remembered.
	for range 2 {
		result := runner.Run(t.Context(), scenario)
		wantResult(t, result, Failed, "error[column-overflow]")
		wantResult(t, result, Failed, "terminal-40; after step 6, step 8, step 9, step 11")
		if g := result.Geometry; g.Screens != 7 || g.Cells != 28 {
			t.Errorf("judged %d screens in %d cells, want 7 in 28", g.Screens, g.Cells)
		}
	}
	viewports := []matrix.Viewport{matrix.Viewports()[0], matrix.Terminals()[1]}
	result := open(t, drawing(tooWideAtTimes), Options{Audit: true, Viewports: viewports}).Run(t.Context(), scenario)
	if wantResult(t, result, Passed, ""); result.Geometry.Cells != 7 {
		t.Errorf("judged %d cells, want 7 at terminal-60 alone", result.Geometry.Cells)
	}
}

func TestAnUnreadableTreeIsNotAPass(t *testing.T) {
	wantResult(t, runOn(t, drawing(func(tree *geometry.Tree) { tree.Nodes = nil }), named(t, "list/starts-empty")), Unjudged, "the tree has no nodes")
}

func TestVisitAllPagesOpensEveryPageAndTab(t *testing.T) {
	steps := func(driver contract.Driver, scenario string) (Result, string) {
		result := runOn(t, driver, VisitAllPages("app", named(t, scenario).Spec()))
		return result, strings.Join(stepsOf(result.transcript), "\n")
	}
	if result, taken := steps(mutated(), "roles/gate-columns"); result.Status != Passed || result.Reason != "" || strings.Count(taken, `"Office"`) != 1 {
		t.Errorf("%s %s after\n%s", result.Status, result.Reason, taken)
	}
	if _, taken := steps(mutated(), "tabs/switch"); strings.Count(taken, "clickTab") != 2 {
		t.Errorf("took only\n%s", taken)
	}
	result, _ := steps(mutated(answering("registerUser", nil, nil)), "roles/gate-columns")
	wantResult(t, result, Passed, `only as a guest, who cannot open "Office"`)
	result, _ = steps(supporting("1.x", "core"), "tabs/switch")
	wantResult(t, result, Skipped, "needs tabs")
	wantResult(t, runOn(t, mutated(), VisitAllPages("app", json.RawMessage(`{"appName": "A", "startPage": "a", "pages": {"a": {"title": 4}}}`))), Failed, "pages.a.title")
}

func TestAPageThatTheSpecMakesUnreachableIsNotAPass(t *testing.T) {
	const tabs = `{"component": "tabs", "tabs": [{"label": "One", "content": []}, {"label": "Two", "content": []}]}`
	for want, app := range map[string]struct{ item, content string }{
		`menu[1].mapsTo names "c"`:     {item: `{"label": "C", "mapsTo": "c"}`},
		`the page "b" was not opened`:  {item: `{"label": "A", "mapsTo": "b"}`},
		`the tab "Two" was not opened`: {item: `{"label": "B", "mapsTo": "b"}`, content: tabs + "," + tabs},
	} {
		spec := `{"appName": "A", "startPage": "a", "menu": [{"label": "A", "mapsTo": "a"}, ` + app.item + `],
			"pages": {"a": {"title": "A", "content": []}, "b": {"title": "B", "content": [` + app.content + `]}}}`
		wantResult(t, runOn(t, mutated(), VisitAllPages("app", json.RawMessage(spec))), Unjudged, want)
	}
}

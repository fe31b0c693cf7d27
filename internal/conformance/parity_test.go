package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

func compareWithReference(t *testing.T, driver contract.Driver, scenario string) Parity {
	t.Helper()
	return Compare([]Result{runOn(t, mutated(), named(t, scenario)), runOn(t, driver, named(t, scenario))})
}

func TestParityIgnoresWhatTheContractLeavesUnspecified(t *testing.T) {
	reseeded := changingParams("setSeed", replacing("seed", 99))
	for scenario, mutations := range map[string][]mutation{
		"ownership/admins-see-all-under-the-override": {reseeded},
		"row/delete-removes-that-row":                 {reseeded},
		"validate/email": {
			changingReply("pageContent", func(o object) {
				if o["error"] != nil {
					o["error"] = "Das geht nicht"
				}
			}),
			{"lastMessage", func(next forward, _ object) (any, error) {
				message, err := next("lastMessage", nil)
				if known, _ := message.(object); known["level"] != "success" {
					message = object{"text": "Bitte prüfen", "level": "warning"}
				}
				return message, err
			}},
		},
		"form/takes-all-eight-types": {changingReply("pageContent", func(o object) {
			if o["type"] != nil && o["value"] != nil {
				o["value"] = fmt.Sprint(o["value"])
			}
		})},
		"data/rows-are-stamped-by-the-clock": {changingReply("dataRows", replacing("_createdAt", "2026-05-06T09:08:09+02:00"))},
		"form/filling-replaces-the-value":    {changingReply("pageContent", replacing("error", "Marked before any submit"))},
		"detail/shows-a-row": {changingReply("pageContent", func(o object) {
			if lines, _ := o["fields"].([]any); o["kind"] == "detail" && len(lines) > 0 && lines[0].(object)["value"] == nil {
				o["fields"] = []any{}
			}
		})},
		"visible/hidden-controls-take-no-input": {{"clickButton", func(next forward, params object) (any, error) {
			_, _ = next("clickButton", params)
			return nil, nil
		}}},
	} {
		if parity := compareWithReference(t, mutated(mutations...), scenario); parity.Status != Agreed {
			t.Errorf("%s: %+v", scenario, parity)
		}
	}
}

func TestParityNamesTheFirstDifference(t *testing.T) {
	for _, c := range []struct {
		mutation        mutation
		scenario, where string
	}{
		// The scenario itself never looks at the title, and passes on both.
		{changingReply("currentPage", replacing("title", "Untitled")), "list/starts-empty", `currentPage, at title|"My notes"|"Untitled"`},
		{ignoring("level"), "message/follows-a-submit", `lastMessage, at level|"success"|"info"`},
		{changingReply("dataRows", replacing("_id", "x")), "submit/stores-one-row", "pageContent, at [3].rows"},
		{ignoring("seedData"), "data/is-seeded", "pageContent, at [2].rowCount|4|0"},
		{ignoring("defaultSort"), "data/is-seeded", "pageContent, at [3].sort"},
		{changingReply("listView", replacing("actions", []any{})), "list/shows-cards", `listView {"dataSource":"prints"}, at rows`},
		{answering("clickButton", nil, nil), "input/refuses-what-is-not-on-the-page", `clickButton {"label":"Back"}, at |"a refusal"|"success"`},
	} {
		parity := compareWithReference(t, mutated(c.mutation), c.scenario)
		if parity.Status != Differed {
			t.Errorf("%s: %s", c.scenario, parity.Status)
			continue
		}
		d := parity.Differences[0]
		if got := fmt.Sprintf("%s, at %s|%s|%s", d.Observation, d.Path, d.Values[0], d.Values[1]); !strings.HasPrefix(got, c.where) {
			t.Errorf("%s: got %s, want %s", c.scenario, got, c.where)
		}
	}
}

func TestParitySaysWhenAComponentIsHiddenInOnlyOne(t *testing.T) {
	lines := compareWithReference(t, mutated(ignoring("visibleWhen")), "visible/follows-a-field").Differences[0].Lines()
	want := "they first differ in pageContent, at [1] (the text is hidden in one, shown in the other)\n  tested  hidden\n  tested  shown"
	if got := strings.Join(lines[len(lines)-3:], "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestParityClaimsNoAgreementThatItDidNotSee(t *testing.T) {
	if parity := compareWithReference(t, supporting("1.x", "core"), "tabs/switch"); parity.Status != Uncompared {
		t.Errorf("with one renderer skipping: %s", parity.Status)
	}
	failing := func() Result { return runOn(t, mutated(ignoring("level")), named(t, "message/keeps-its-level")) }
	if parity := Compare([]Result{failing(), failing()}); parity.Status != Uncompared {
		t.Errorf("with both failing alike: %s", parity.Status)
	}
}

package driverwire

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
)

func replying(reply string) contract.Driver {
	return Call(func(context.Context, string, json.RawMessage) (json.RawMessage, error) { return []byte(reply), nil }).Driver()
}

func TestAMalformedReplyNamesItsField(t *testing.T) {
	const list = `"kind": "list", "visible": true, "dataSource": "d", "columnFields": []`
	for _, c := range [][3]string{
		{"currentPage", `{"id": "home"}`, "result.title is missing or null, and must be a string"},
		{"currentPage", `{"id": "home", "Title": "Home"}`, "result.title is missing"},
		{"currentPage", `{`, "result is not JSON"},
		{"pageContent", `null`, "result is missing or null, and must be an array"},
		{"pageContent", `[{"kind": "text", "content": ""}]`, "result[0].visible is missing"},
		{"pageContent", `[{"kind": "table"}]`, `result[0].kind is "table", and must be one of button, chart`},
		{"pageContent", `[{` + list + `, "rowCount": "2", "displayedRowIds": []}]`, `result[0].rowCount is "2", and must be a whole number`},
		{"pageContent", `[{` + list + `, "rowCount": 1e30, "displayedRowIds": []}]`, `rowCount is out of range`},
		{"pageContent", `[{` + list + `, "rowCount": 1, "displayedRowIds": [1]}]`, "result[0].displayedRowIds[0] is 1, and must be a string"},
		{"pageContent", `[{` + list + `, "rowCount": 0, "displayedRowIds": [], "sortDir": "up"}]`, `result[0].sortDir is "up"`},
		{"pageContent", `[{"kind": "form", "visible": true, "id": "f", "fields": [{"name": "n", "type": "text", "label": "", "value": [], "required": false}]}]`, "result[0].fields[0].value is []"},
		{"dataRows", `[{"_id": "1"}, {"title": "x"}]`, "result[1]._id is missing"},
		{"formValues", `{"a": {}}`, "result.a is {}"},
		{"lastMessage", `{"text": "Hi", "level": "ok"}`, `result.level is "ok"`},
		{"login", `null`, "must be true or false"},
		{"registerUser", `12`, "result is 12, and must be a string"},
	} {
		params := []byte(`{"dataSource": "d", "formId": "f", "email": "e", "password": "p"}`)
		_, err := Dispatch(replying(c[1]))(t.Context(), c[0], params)
		if !errors.Is(err, ErrBroken) || !strings.Contains(err.Error(), c[2]) || IsRefusal(err) {
			t.Errorf("%s %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestMalformedParamsNameTheirField(t *testing.T) {
	for _, c := range [][3]string{
		{"clickButton", ``, "params.label is missing"},
		{"clickButton", `["Save"]`, "must be an object"},
		{"clickButton", `{"label": "Save", "occurrence": 0.5}`, "params.occurrence is 0.5"},
		{"fillField", `{"fieldName": "n"}`, "params.value is missing"},
		{"mount", `{"spec": "{}"}`, `params.spec is "{}", and must be an object`},
		{"setClock", `{"isoTimestamp": "today"}`, "params.isoTimestamp"},
	} {
		if _, err := Dispatch(replying("null"))(t.Context(), c[0], []byte(c[1])); !errors.Is(err, ErrParams) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestUnknownFieldsAreIgnoredAndNullableOnesMayBeLeftOut(t *testing.T) {
	got, err := replying(`[{"kind": "chart", "visible": true, "dataSource": "d", "chartType": "pie", "seriesCount": 1, "raw": {}}]`).PageContent(t.Context())
	want := []contract.Snapshot{contract.ChartSnapshot{Shown: contract.Shown{Visible: true}, DataSource: "d", ChartType: "pie", SeriesCount: 1}}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

type sparse struct{ contract.Driver }

func (sparse) PageContent(context.Context) ([]contract.Snapshot, error) {
	return []contract.Snapshot{&contract.TabsSnapshot{}}, nil
}

func TestGoValuesAreWrittenAsTheWireDemands(t *testing.T) {
	reply, err := Dispatch(sparse{})(t.Context(), "pageContent", nil)
	if want := `[{"kind":"tabs","visible":false,"tabs":[]}]`; string(reply) != want {
		t.Errorf("got %s, %v; want %s", reply, err, want)
	}
	if _, err := Dispatch(sparse{})(t.Context(), "debugInspect", nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("debugInspect: %v", err)
	}
}

package spec_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
)

func with(keys string) string {
	return `{"appName": "A", "startPage": "home", "pages": {"home": {"title": "Home"}}, ` + keys + `}`
}

func holding(component string) string {
	return `{"appName": "A", "startPage": "home", "pages": {"home": {"title": "Home", "content": [{"component": "text"}, ` + component + `]}}}`
}

func TestAnErrorNamesTheField(t *testing.T) {
	const at = "pages.home.content[1]"
	for _, c := range [][2]string{
		{"", "line 1 is not JSON"},
		{"{\n\"appName\": }", "line 2 is not JSON"},
		{"[]", "it must be an object (found: array)"},
		{"null", "appName is missing"},
		{`{"appName": "A"}`, "pages is missing"},
		{`{"appName": "A", "pages": {"home": null}}`, "startPage is missing"},
		{`{"appName": "A", "startPage": {"admin": "home"}, "pages": {"home": {}}}`, "startPage.default is missing"},
		{`{"appName": "A", "startPage": "away", "pages": {"home": {}}}`, `startPage names "away"`},
		{`{"appName": "A", "startPage": "home", "pages": {"home": {}}}`, "pages.home.title is missing"},
		{with(`"menu": [{"label": 1}]`), "menu[0].label must be a string"},
		{with(`"theme": {"mode": "dim"}`), `theme.mode is "dim": use one of system, light, dark`},
		{with(`"dataSources": {"t": {}}`), "dataSources.t.url is missing"},
		{with(`"dataSources": {"t": {"url": "local://t", "seedData": [{}, 3]}}`), "dataSources.t.seedData[1] must be an object"},
		{with(`"dataSources": {"t": {"url": "local://t", "seedData": [{"_id": 1}, {}, {}, {"_id": "1"}]}}`), "seedData[3]._id is that of an earlier row"},
		{holding(`null`), at + ".component is missing"},
		{holding(`{"component": "form"}`), at + ".id is missing"},
		{holding(`{"component": "form", "id": "f", "fields": [{"name": "a", "required": "yes"}]}`), at + ".fields[0].required must be true or false"},
		{holding(`{"component": "form", "id": "f", "fields": [{"name": "a", "default": []}]}`), at + ".fields[0].default must be a string"},
		{holding(`{"component": "form", "id": "f", "fields": [{"name": "a", "type": "colour"}]}`), at + `.fields[0].type is "colour"`},
		{holding(`{"component": "form", "id": "f", "fields": [{"name": "a", "validation": {"pattern": "(?=a)"}}]}`), at + ".fields[0].validation.pattern is not"},
		{holding(`{"component": "tabs", "tabs": [{"label": "T", "content": [{"component": "list"}]}]}`), at + ".tabs[0].content[0].dataSource is missing"},
		{holding(`{"component": "button", "label": "B", "onClick": [{"action": "x", "onEnd": {"action": "showMessage", "level": "loud"}}]}`), at + ".onClick[0].onEnd.level"},
		{strings.Repeat("[", 65), "limit of 64 levels"},
		{strings.Repeat(" ", 4<<20+1), "limit of 4 MiB"},
	} {
		if _, err := spec.Parse([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want an error with %q", err, c[1])
		}
	}
}

func TestASpecIsReadAsEditorsSaveIt(t *testing.T) {
	text := with("\r\n" + `"help": 1, "dataSources": {"z": {"url": "local://z"}, "é": {"url": "local://é"}, "a": {"url": "local://a"}}`)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, wide} {
		if app, err := spec.Parse([]byte(saved)); err != nil || !slices.Equal(app.DataSources.Keys, []string{"z", "é", "a"}) {
			t.Errorf("got %+v, %v", app, err)
		}
	}
}

package scenariofile

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/koder-dev/koder-audit/contract"
)

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	} else if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func load(t *testing.T, paths ...string) []*Scenario {
	t.Helper()
	files, err := Find(paths)
	if err != nil {
		t.Fatal(err)
	}
	all, err := Disk.Load(files...)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

const app = "{dataSources: {tasks: {}}, forms: [{id: task, label: Save, fields: [{name: title}]}]}"

// head has six lines.
const head = "version: 1\napp: " + app + "\nscenarios:\n  - name: a\n    checks: b\n    steps:\n"

func TestAMistakeIsToldWithItsLine(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 10; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for text, want := range map[string]string{
		"":                                 ":1: the file is empty",
		"# nothing":                        ":1: the file is empty",
		"- a":                              ":1: the file must be a map of keys, and is a list",
		"scenarios: []":                    ":1: the file needs version",
		"\nversion: 2\nplans: []":          ":2: this is version 2 of the format",
		"version: '1'":                     ":1: version must be the number 1",
		"appName: A":                       ":1: this is an app",
		"a: \xe9":                          ": is not UTF-8",
		"a: 1\n---\nb: 2":                  ":2: a second YAML document",
		"a: &a [*a]":                       "past the limit",
		bomb:                               "past the limit",
		head + "      - a: 1\n       b: 2": ":8: ",
		head + "      - clickButon: Save":  `:7: the step has no key "clickButon": did you mean "clickButton"?`,
		head + "      - clickbutton: Save": `did you mean "clickButton"?`,
		head + "      - rest":              `:7: the step cannot be just rest: did you mean "reset"?`,
		head + "      - clickButton:":      ":7: clickButton must be text or a map of keys, and is empty",
		head + "      - fill: {a: 1}\n        clickButton: Save":                  ":7: the step must have one key",
		head + "      - fill:\n          a: 1\n          a: 2":                    `:9: the key "a" is already on line 8`,
		head + "      - fill: {a: {{x}}}":                                         ":7: ",
		head + "      - reset\n      - dragCard: {dataSource: a}":                 ":8: dragCard needs row and toStatus",
		head + "      - expectPage: {titel: A}":                                   `:7: expectPage has no key "titel": did you mean "title"?`,
		head + "      - expectPage: {}":                                           ":7: expectPage is empty",
		head + "      - expectText:\n          content:\n            $contain: a": `:9: content has no key "$contain": did you mean "$contains"?`,
		head + "      - expectText: {content: {$matches: '('}}":                   ":7: $matches is \"(\": write a regular expression",
		head + "      - clickButton:Save":                                         ":7: \"clickButton:Save\" is read as one word",
		head + "      - expectRows: {task: []}":                                   `:7: the app has no data source "task": did you mean "tasks"?`,
		head + "      - refused: {fillForm: {tsak: {title: a}}}":                  `:7: the app has no form "tsak"`,
		head + "      - try: {clickButton: Svae}":                                 `:7: the app has no label "Svae"`,
		head + "      - try: {fill: {titel: a}}":                                  `:7: the app has no field "titel"`,
		head + "      - try: {fill: {title: a, body: b}}":                         ":7: try takes one field at a time",
		head + "      - expectText: {content: {$contains: ''}}":                   ":7: $contains is empty",
		head + "      - expectText: {content: {COUNT(x)}}":                        ":7: COUNT(x) has no value: quote",
		head + "      - expectText: {content: {$not: a, $contains: b}}":           ":7: content may have only one key",
		head + "      - expectForm: {errors: {}}":                                 ":7: errors is empty",
		head + "      - expectText:\n          content: !urgent":                  ":8: YAML reads !urgent as a tag",
		head + "      - setClock: tomorrow":                                       ":7: setClock is tomorrow: write it as",
		head + "      - try: {expectPage: {id: a}}":                               `:7: try has no key "expectPage"`,
		head + "      - restart: {app: gone.json}":                                "gone.json cannot be read",
		head + "      - reset\n    needs: [kanbn]":                                `:8: there is no tag "kanbn", and a tag of your own starts with x-: did you mean "kanban"?`,
		head + "      - reset\n    requiresSpecVersion: soon":                     `:8: "soon" is not a semver range`,
		head + "      - reset\n  - {name: a, checks: b, steps: [reset]}":          `:8: the name "a" is already used at`,
		"version: 1\nscenarios:\n  - {name: a, checks: b, steps: [reset]}":        ":3: the scenario needs app",
	} {
		path := write(t, t.TempDir(), "s.yaml", text)
		if _, err := Disk.Load(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200q\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := load(t, "testdata/v1/todo.yaml")[0]
	wide := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for _, save := range []func(string) string{wide, func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }} {
		folder := t.TempDir()
		write(t, folder, "my tests/my apps/todo.json", save(read(t, "testdata/v1/todo.json")))
		write(t, folder, "my tests/TO DO.YML", save(strings.Replace(read(t, "testdata/v1/todo.yaml"), "todo.json", `my apps\todo.json`, 1)))
		for _, ignored := range []string{".git/a.json", "node_modules/a/package.json", "scenarios.schema.json", "README.md"} {
			write(t, folder, ignored, "{}")
		}
		all := load(t, folder, filepath.Join(folder, "my tests"))
		if len(all) != 1 || !slices.Equal(all[0].Steps(), clean.Steps()) || !reflect.DeepEqual(namesIn(all[0].Spec), namesIn(clean.Spec)) {
			t.Errorf("got %+v", all)
		}
	}
	if _, err := Find([]string{t.TempDir()}); err == nil || !strings.Contains(err.Error(), "has no scenario file") {
		t.Errorf("an empty folder gave %v", err)
	}
}

func TestASyntaxErrorInJSONIsToldAsOne(t *testing.T) {
	if _, err := Disk.Load(write(t, t.TempDir(), "s.json", "{\n\"version\": 1\n\"scenarios\": []}")); err == nil || !strings.Contains(err.Error(), "s.json:3: this is not JSON") {
		t.Errorf("got %v", err)
	}
}

func TestStepsImplyTheirTags(t *testing.T) {
	steps := "      - refused: {clickTab: A}\n      - expectListView: {tasks: {rows: []}}\n      - loginAsNew: a@example.com\n      - reset\n"
	got := load(t, write(t, t.TempDir(), "s.yaml", strings.Replace(head, "forms: [", "forms: [{component: chart}, ", 1)+steps))[0].Tags
	want := []contract.Tag{"core", "chart", "tabs", "driver:clickTab", "driver:refusals", "list:view", "auth:multiUser", "auth:selfRegistration", "driver:reset"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAnAppKeepsItsOrderAndItsText(t *testing.T) {
	odd := "{z: 2026-01-01, a: [007, 1.5, no, True, ~, '1', +7d]}"
	spec := load(t, write(t, t.TempDir(), "s.yaml", strings.Replace(head, app, odd, 1)+"      - reset"))[0].Spec
	if got := strings.Join(strings.Fields(string(spec)), ""); got != `{"z":"2026-01-01","a":["007",1.5,"no",true,null,"1","+7d"]}` {
		t.Errorf("got %s", got)
	}
}

func TestTheManualHasEveryStepAndItsExampleLoads(t *testing.T) {
	manual := read(t, "../../../docs/reference/scenario-files.md")
	for _, definition := range []string{"step", "scenario", "operator"} {
		for key := range schemaAt("#/$defs/" + definition)["properties"].(object) {
			if !strings.Contains(manual, "`"+key) && !strings.Contains(manual, "`{"+key) {
				t.Errorf("the manual lacks %s", key)
			}
			if _, known := observations[key]; strings.HasPrefix(key, "expect") && !known {
				t.Errorf("the schema has %s, which nothing plays", key)
			}
		}
	}
	if example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(manual)[1]; example != read(t, "testdata/v1/todo.yaml") {
		t.Errorf("the first example differs from the tested one:\n%s", example)
	}
}

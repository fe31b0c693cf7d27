package scenariofile

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
)

func TestPatterns(t *testing.T) {
	rows := func(text string) any {
		var list any
		_ = json.Unmarshal([]byte(text), &list)
		return asRecords(list, nil)
	}
	manyVariables := "[{$var: " + strings.Join(strings.Split("abcdefghijklmn", ""), "}, {$var: ") + "}]"
	blank := record{object{}, []string{"title"}}
	for _, c := range []struct {
		pattern string
		actual  any
		fits    bool
	}{
		{`7`, "7", true}, {`"7"`, 7.0, true}, {`1.50`, "1.50", true}, {`1.50`, "1.5", false}, {`True`, "true", true},
		{`""`, nil, true}, {`null`, "", true}, {`false`, nil, false}, {`null`, object{}, false}, {`{a: 1}`, nil, false},
		{`{a: 1}`, object{"a": 1.0, "b": 2.0}, true}, {`{b: ""}`, object{"a": 1.0}, false},
		{`{title: ""}`, blank, true}, {`{titel: ""}`, blank, false}, {`{$not: {titel: a}}`, blank, false}, {`{$not: {title: a}}`, blank, true},
		{`{$not: {title: a, titel: a}}`, blank, false}, {`{$not: a}`, []any{"a"}, false}, {`{$not: {a: 1}}`, rows(`[{"a": 1}]`), false},
		{`{$not: {$contains: x}}`, rows(`[{"a": "x"}]`), false}, {`{$not: {$contains: b}}`, []any{"a"}, true}, {`{$not: {a: 1}}`, nil, true}, {`{$not: null}`, object{}, true},
		{manyVariables, unordered{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "m"}, false},
		{`[a, b]`, []any{"b", "a"}, false}, {`[a, b]`, unordered{"b", "a"}, true}, {`[a, a]`, unordered{"b", "a"}, false}, {`[a]`, unordered{"a", "a"}, false},
		{`{$anyOrder: [a, b]}`, []any{"b", "a"}, true}, {`[]`, nil, false},
		{`[{a: 1}, {a: 1, b: 2}]`, rows(`[{"a": 1, "b": 2}, {"a": 1, "b": 3}]`), true},
		{`{$contains: b}`, "abc", true}, {`{$contains: b}`, []any{"abc"}, false}, {`{$contains: {a: 2}}`, rows(`[{"a": 1}, {"a": 2}]`), true},
		{`{$oneOf: [a, b]}`, "b", true}, {`{$oneOf: [a, b]}`, "c", false}, {`{$matches: "^a.c$"}`, "abc", true}, {`{$matches: "^b"}`, "abc", false},
		{`{$time: "2026-01-01T00:00:00Z"}`, "2026-01-01T02:00:00.000+02:00", true}, {`{$time: "2026-01-01T00:00:00Z"}`, "2026-01-01", false},
		{`[{$var: x}, {$var: x}]`, []any{"a", "a"}, true}, {`[{$var: x}, {$var: x}]`, []any{"a", "b"}, false},
		{`[{$var: x}, {$var: y}]`, []any{"a", "a"}, false}, {`{$var: x}`, "", false},
		{`[{$var: x}, {$var: x}, {$var: y}]`, unordered{"b", "a", "a"}, true}, {`[{$var: x}, {$var: y}]`, unordered{"a", "a"}, false},
		{`[{$var: x}, b]`, unordered{"b", "a"}, true},
	} {
		parsed, err := parseDocument("p.yaml", []byte(c.pattern))
		if err != nil {
			t.Fatal(err)
		}
		m := matcher{variables: map[string]string{}}
		if err := m.check("", parsed.root, c.actual); (err == nil) != c.fits {
			t.Errorf("%s on %v: %v", c.pattern, c.actual, err)
		}
	}
}

func TestAFailingStepSaysWhereAndWhy(t *testing.T) {
	folder := t.TempDir()
	write(t, folder, "todo.json", read(t, "testdata/v1/todo.json"))
	for step, want := range map[string]string{
		"expectRows: {tasks: [{title: Oar}]}":                                            `s.yaml:9: expectRows, at tasks: expected [{"title":"Oar"}], got [{"title":"007"}]`,
		"expectRows: {tasks: [{titel: ''}]}":                                             `where there is no key "titel"`,
		"expectRows: {tasks: {$not: {$contains: {Task: '007'}}}}":                        `where there is no key "Task"`,
		"expectListView: {tasks: {rows: [{cells: {_id: ''}}]}}":                          `where there is no key "_id": use one of title`,
		"expectContent: {$not: {$contains: {label: Delete}}}\n      - clickButton: Send": "s.yaml:10:",
		"expectForm: {values: {body: ''}}":                                               `expected one with "body", got only ["title"]`,
		"expectList: {nth: 1, rows: []}":                                                 "expected at least 2, got 1",
		"refused: {clickButton: Save}":                                                   "which the driver must refuse",
		"clickButton: Send":                                                              `s.yaml:9: clickButton: the page "home" shows no button "Send"`,
		"try: {fill: {title: {$var: x}}}":                                                `no earlier step has set the variable "x"`,
		"try: {clickRowAction: {dataSource: tasks, row: {title: Oar}, label: Delete}}":   `expected exactly one like {"title":"Oar"}`,
	} {
		text := strings.Replace(head, app, "todo.json", 1) + "      - fill: {title: 007}\n      - clickButton: Save\n      - " + step
		scenario, driver := load(t, write(t, folder, "s.yaml", text))[0], terminal.New()
		if err := driver.Mount(t.Context(), scenario.Spec); err != nil {
			t.Fatal(err)
		}
		if err := scenario.Play(t.Context(), driver); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", step, err, want)
		}
	}
}

package recording

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/wire/wiretest"
	"github.com/koder-dev/koder-audit/matrix"
)

// canned is a renderer that has its measurements ready.
type canned map[matrix.Cell]*contract.Measurement

func (c canned) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	return c[cell], nil
}

func (canned) Close(context.Context) error { return nil }

var phoneCells = matrix.Plan(matrix.Viewports()[0], matrix.Categories())

func measurement(seed uint64) *contract.Measurement {
	m := wiretest.Measurement(seed, 60)
	for i := range m.Tree.Nodes {
		m.Tree.Nodes[i].Flags &= 1<<len(flagNames) - 1
	}
	return m
}

func save(t *testing.T, renderer canned) (path string) {
	t.Helper()
	recorder, folder := New("page", contract.Info{Name: "canned"}), t.TempDir()
	session := recorder.Wrap(renderer)
	for cell := range renderer {
		if _, err := session.Measure(t.Context(), cell); err != nil {
			t.Fatal(err)
		}
	}
	if err := recorder.Save(folder, Scope{}, SaveOptions{Rewrite: strings.Clone}); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(folder, "page"+Suffix)
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func TestEveryFieldOfAMeasurementComesBack(t *testing.T) {
	renderer := canned{}
	for i, cell := range phoneCells {
		// Neighbours with one seed are written as steps through each other.
		m := measurement(uint64(i / 3))
		m.Tree.Nodes[5+i].Box = geometry.XYWH(1, 2, 3, 4)
		m.Tree.Nodes[30+i].Flags ^= geometry.Hidden
		renderer[cell] = m
	}
	path := save(t, renderer)
	for _, step := range []string{`"keep"`, `"skip"`, `"moved"`} {
		if !strings.Contains(read(t, path), step) {
			t.Errorf("no cell has a %s", step)
		}
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for cell, want := range renderer {
		got, err := loaded.Session().Measure(t.Context(), cell)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", cell, err, diff)
		}
	}
	if read(t, save(t, renderer)) != read(t, path) {
		t.Error("the order of measuring changed the file")
	}
}

func TestABoxThatMovesInEveryCellChangesOneLine(t *testing.T) {
	lines := func(shift float64) []string {
		m, renderer := measurement(1), canned{}
		m.Tree.Nodes[20].Box = m.Tree.Nodes[20].Box.Shift(geometry.Point{shift, 0})
		for _, cell := range phoneCells {
			renderer[cell] = m
		}
		return strings.Split(read(t, save(t, renderer)), "\n")
	}
	before, after := lines(0), lines(20)
	if changed := slices.DeleteFunc(after, func(line string) bool { return slices.Contains(before, line) }); len(changed) != 1 {
		t.Errorf("these lines changed: %q", changed)
	}
}

func TestEveryFlagHasItsNameAtItsBit(t *testing.T) {
	var declared []string
	for _, match := range regexp.MustCompile(`(?m)^\t([A-Z]\w*)`).FindAllStringSubmatch(read(t, "../../../geometry/flags.go"), -1) {
		declared = append(declared, strings.ToLower(match[1]))
	}
	if diff := cmp.Diff(declared, strings.Fields(strings.ReplaceAll(strings.Join(flagNames, " "), "-", ""))); diff != "" {
		t.Errorf("(-geometry +recording):\n%s", diff)
	}
}

func fieldNames(of reflect.Type) (names []string) {
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return fieldNames(of.Elem())
	case reflect.Struct:
		for i := range of.NumField() {
			if name, _, _ := strings.Cut(of.Field(i).Tag.Get("json"), ","); name != "" {
				names = append(names, name)
			}
			names = append(names, fieldNames(of.Field(i).Type)...)
		}
	}
	return names
}

func TestTheManualHasEveryFieldAndName(t *testing.T) {
	manual := read(t, "../../../docs/reference/recordings.md")
	for _, name := range slices.Concat(fieldNames(reflect.TypeFor[file]()), flagNames, overflowNames, resultNames, edgeNames) {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/reference/recordings.md lacks `%s`", name)
		}
	}
}

const small = `{"version":1,"renderer":{"capabilities":["inspect"]},"cells":[
{"viewport":{"id":"phone-360","width":360,"height":800,"device":"phone"},"nodes":[
{"name":"screen","box":[0,0,360,800],"clip":{"x":"crops","y":"scrolls"}},
{"depth":1,"name":"hero","box":[0,0,360,800],"flags":"viewport-height"},
{"depth":2,"box":[0,0,10,10],"flags":"image"}
]}]}`

func load(t *testing.T, content string) (*Recording, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a"+Suffix)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestAQuestionThatWasNotRecordedIsNotGuessedAt(t *testing.T) {
	loaded, err := load(t, small)
	if err != nil {
		t.Fatal(err)
	}
	ctx, s := t.Context(), &replay{recording: loaded}
	errs := map[string]error{}
	_, errs["cell"] = s.Measure(ctx, phoneCells[2])
	if _, err := s.Measure(ctx, phoneCells[0]); err != nil {
		t.Fatal(err)
	}
	_, errs["declaration"] = s.Inspect(ctx, []geometry.NodeID{1}, []string{"height"})
	_, errs["label"] = s.Inspect(ctx, []geometry.NodeID{2}, nil)
	_, errs["look"] = s.Look(ctx, 1, geometry.Point{}, nil)
	_, errs["take"] = s.Sample(ctx, []contract.Take{{Times: []float64{1}}})
	_, errs["cropping box"] = s.TryScroll(ctx, 0, geometry.Right)
	for question, err := range errs {
		if !errors.Is(err, ErrUnanswered) {
			t.Errorf("%s: %v", question, err)
		}
	}
	if result, err := s.TryScroll(ctx, 0, geometry.Bottom); result != contract.Untried || err != nil {
		t.Errorf("an untried scroller gave %v, %v", result, err)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	edit := func(old, fresh string) string { return strings.Replace(small, old, fresh, 1) }
	second := func(cell string) string {
		return edit("]}]}", `]},{"viewport":{"id":"phone-360","width":360,"height":800,"device":"phone"},`+cell+"}]}")
	}
	for _, c := range []struct{ content, want string }{
		{"", "it is empty"},
		{small[:200], "it is cut short"},
		{"<!doctype html>", "line 1 is not JSON"},
		{edit("\n{\"depth\":2", "\n<<<<<<< HEAD\n{\"depth\":2"), "line 5 is not JSON"},
		{`[1]`, "not a JSON object"},
		{`{"name":"app"}`, `no "version"`},
		{`{"version":"1.0.0"}`, `"version" cannot hold that string`},
		{`{"version":1,"findings":[]}`, `unknown field "findings"`},
		{`{"version":1}`, "0 cells"},
		{`{"version":3,"cells":"new"}`, "version 3, and this program reads up to 2: upgrade"},
		{edit(`"renderer"`, `"categories":["Z"],"renderer"`), `"Z" is not a category`},
		{edit(`"width":360`, `"width":0`), "needs an id, a width and a height"},
		{edit(`"phone"`, `"watch"`), `"watch" is not a known device`},
		{edit(`"depth":2`, `"depth":3`), "node 2 has depth 3"},
		{edit(`"depth":1,`, ``), "node 1 has depth 0"},
		{edit(`"depth":2`, `"depth":2,"container":2`), "node 2 has container 2"},
		{edit(`[0,0,10,10]`, `[0,0,10]`), `node 2: "box" must be 4 numbers`},
		{edit(`[0,0,10,10]`, `[0,0,10,1e300]`), `node 2: "box" must be 4 numbers`},
		{edit(`[0,0,10,10]`, `"0 0 10 10"`), `on line 5, "box" cannot hold that string`},
		{edit(`"image"`, `"imag"`), `"imag" is not a known flag`},
		{edit(`"y":"scrolls"`, `"range":[0,0,-1,0]`), "negative distance"},
		{edit(`"nodes"`, `"animations":[{"node":9,"duration":1}],"nodes"`), "names node 9"},
		{edit(`"nodes"`, `"looks":[{"node":9}],"nodes"`), "look 0: it names a node that does not exist"},
		{edit(`"nodes"`, `"takes":[{"again":0}],"nodes"`), "a take repeats one"},
		{edit(`"nodes"`, `"textScale":2,"nodes"`), "no layout with normal text and without URL bar, system bars or keyboard"},
		{second(`"nodes":[{"keep":3}]`), "an earlier cell has the same"},
		{second(`"state":"b","nodes":[]`), "no nodes"},
		{second(`"state":"b","nodes":[{"keep":4}]`), "steps outside"},
		{second(`"state":"b","nodes":[{"moved":"hero","box":[0,0,1,1]}]`), `where the cell before has "screen"`},
	} {
		if _, err := load(t, c.content); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line with %q", err, c.want)
		}
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	path := save(t, canned{phoneCells[0]: measurement(1)})
	if err := os.Truncate(path, maxFileMiB<<20+1); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Error(err)
	}
}

func TestAFileSavedOnWindowsLoads(t *testing.T) {
	loaded, err := load(t, "\ufeff"+strings.ReplaceAll(small, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if m, err := loaded.Session().Measure(t.Context(), phoneCells[0]); err != nil || m.Tree.Nodes[2].Box != geometry.XYWH(0, 0, 10, 10) {
		t.Errorf("%v, %v", m, err)
	}
}

// describer answers every probe with a text that holds a secret.
type describer struct{ canned }

func (describer) Ask(context.Context, string, json.RawMessage) (json.RawMessage, error) {
	return json.RawMessage(`{"labels": ["token-1234"]}`), nil
}

func TestANewProbeIsRecordedAndReplayedWithoutItsSecrets(t *testing.T) {
	ctx, folder, plain := t.Context(), t.TempDir(), phoneCells[0]
	probe := contract.Probe[[]geometry.NodeID, map[string][]string]{Name: "labels"}
	recorder := New("page", contract.Info{})
	live := recorder.Wrap(describer{canned{plain: measurement(1)}})
	_, measureErr := live.Measure(ctx, plain)
	_, askErr := probe.Ask(ctx, live, []geometry.NodeID{3})
	saveErr := recorder.Save(folder, Scope{}, SaveOptions{Rewrite: strings.NewReplacer("token-1234", "***").Replace})
	loaded, err := Load(filepath.Join(folder, "page"+Suffix))
	if err = errors.Join(measureErr, askErr, saveErr, err); err != nil {
		t.Fatal(err)
	}
	replayed := loaded.Session()
	if _, err := replayed.Measure(ctx, plain); err != nil {
		t.Fatal(err)
	}
	if got, err := probe.Ask(ctx, replayed, []geometry.NodeID{3}); err != nil || !cmp.Equal(got, map[string][]string{"labels": {"***"}}) {
		t.Errorf("got %v, error %v", got, err)
	}
	if _, err := probe.Ask(ctx, replayed, []geometry.NodeID{4}); !errors.Is(err, ErrUnanswered) {
		t.Errorf("another question gave %v", err)
	}
}

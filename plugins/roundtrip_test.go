package plugins

import (
	"fmt"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/wire/wiretest"
	"github.com/koder-dev/koder-audit/matrix"
)

// wantFilled fails when the contract gains a field that the fixtures, and so perhaps the protocol, leave out.
func wantFilled(t *testing.T, path string, value reflect.Value) {
	t.Helper()
	switch kind := value.Kind(); {
	case value.IsZero():
		t.Errorf("%s is not exercised: carry it in surface.proto and package wire, and set it in the fixture", path)
	case kind == reflect.Pointer:
		wantFilled(t, path, value.Elem())
	case kind == reflect.Slice:
		wantFilled(t, path, value.Index(value.Len()-1))
	case kind == reflect.Struct:
		for field, inner := range value.Fields() {
			if field.Name != "Parent" && field.Name != "Container" {
				wantFilled(t, path+"."+field.Name, inner)
			}
		}
	}
}

func wantSame(t *testing.T, got, want any) {
	t.Helper()
	wantFilled(t, fmt.Sprintf("%T", want), reflect.ValueOf(want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %s\nwant %s", echo(got), echo(want))
	}
}

func TestEveryFieldCrosses(t *testing.T) {
	ctx, local := t.Context(), &fakeSurface{}
	settings := contract.Settings{Options: map[string]string{"browser": "é"}}
	target := contract.Target{
		Location: "a.html", Command: []string{"ls", "-C"}, Offline: true, AllowedOrigins: []string{"a", "b"}, Fresh: true,
		Selectors: []string{".ad"}, Secrets: []string{"key"}, Run: "run", Wait: 1500 * time.Millisecond,
		Steps: []contract.Step{{
			Action: contract.Fill, Selector: "#q", Role: "textbox", Name: "Find", Value: "é", Rows: []string{"phone"}, Optional: true, Cautious: true, Label: "step 1",
		}},
		Credentials: contract.Credentials{
			Headers: map[string]string{"A": "1"}, LocalStorage: map[string]string{"b": "2"}, SessionStorage: map[string]string{"c": "3"},
			Cookies: []contract.Cookie{{Name: "d", Value: "4", Path: "/app", Secure: true, HTTPOnly: true}}, IndexedDB: `[{"name":"e"}]`,
		},
	}
	shot := contract.Shot{Nodes: []geometry.NodeID{7}, At: geometry.Point{1.1, -2}, Animations: []int{4}, Time: 25}
	where := matrix.Cell{
		VariantName: matrix.LongText,
		Viewport:    matrix.Viewport{ID: "row", Width: 30, Height: 40, Device: matrix.Tablet},
		Chrome:      matrix.Chrome{ID: "notch", Kind: matrix.SystemInsets, Insets: geometry.NewInsets(1.1, 2, 3, 4)},
		State:       "echo", TextScale: 1.3,
	}
	takes := []contract.Take{{Animations: []int{4}, Times: []float64{0.1, 25}, Nodes: []geometry.NodeID{7}}}
	for _, question := range []any{settings, target, where, takes, shot} {
		wantFilled(t, fmt.Sprintf("%T", question), reflect.ValueOf(question))
	}

	renderer, info := start(t, settings.Options)
	wantSame(t, info, orPanic(local.Start(ctx, settings)))
	far, near := open(t, renderer, target), &fakeSession{surface: local, target: target}
	wantSame(t, orPanic(far.Measure(ctx, where)), orPanic(near.Measure(ctx, where)))
	one, two, at := []geometry.NodeID{3}, []geometry.NodeID{5, 6}, geometry.Point{1.1, -2}
	wantSame(t, orPanic(far.Inspect(ctx, one, []string{"width"})), orPanic(near.Inspect(ctx, one, []string{"width"})))
	wantSame(t, orPanic(far.Look(ctx, 2, at, two)), orPanic(near.Look(ctx, 2, at, two)))
	wantSame(t, orPanic(far.Sample(ctx, takes)), orPanic(near.Sample(ctx, takes)))
	wantSame(t, orPanic(far.Screenshot(ctx, shot)), orPanic(near.Screenshot(ctx, shot)))
	wantSame(t, orPanic(far.Survey(ctx)), orPanic(near.Survey(ctx)))
	origin, held, err := far.Keep(ctx)
	must(t, err)
	wantSame(t, origin, target.Location)
	wantSame(t, held, target.Credentials)
	for node := range geometry.NodeID(len(geometry.Edges)) {
		for _, edge := range geometry.Edges {
			wantSame(t, orPanic(far.TryScroll(ctx, node, edge)), orPanic(near.TryScroll(ctx, node, edge)))
		}
	}
	must(t, renderer.Close())
}

func TestSessionsSideBySideKeepTheirOwnLargeTrees(t *testing.T) {
	renderer, _ := start(t, nil)
	var sessions sync.WaitGroup
	for _, nodes := range []int{200, 20_000, 40_000} {
		far, near := open(t, renderer, contract.Target{}), &fakeSession{}
		sessions.Go(func() {
			for _, state := range []string{"", "nudge", "nudge", "", ""} {
				got, err := far.Measure(t.Context(), cell(state, nodes))
				if err != nil || !reflect.DeepEqual(got, orPanic(near.Measure(t.Context(), cell(state, nodes)))) {
					t.Errorf("%d nodes changed on the way; error %v", nodes, err)
				}
			}
		})
	}
	sessions.Wait()
	must(t, renderer.Close())
}

func TestUnchangedNodesAreSentAgainOnlyWhenFresh(t *testing.T) {
	renderer, _ := start(t, nil)
	for _, fresh := range []bool{false, true} {
		session := open(t, renderer, contract.Target{Fresh: fresh})
		first, second := orPanic(session.Measure(t.Context(), cell("", 50))), orPanic(session.Measure(t.Context(), cell("", 50)))
		wantSame(t, second, wiretest.Measurement(1, 50))
		if shared := &first.Tree.Nodes[0] == &second.Tree.Nodes[0]; shared == fresh {
			t.Errorf("fresh is %v, and the trees share their nodes: %v", fresh, shared)
		}
	}
}

func TestCloseClosesWhatWasLeftOpen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	renderer, _ := start(t, map[string]string{"journal": path})
	open(t, renderer, contract.Target{})
	closed := open(t, renderer, contract.Target{})
	must(t, closed.Close(t.Context()))
	_, err := closed.Measure(t.Context(), cell("", 1))
	wantError(t, err, "the session is closed", nil)
	must(t, renderer.Close())
	must(t, renderer.Close())
	if got := journal(path); got != "session closed\nsession closed\nsurface closed\n" || !renderer.Exited() {
		t.Errorf("the plugin recorded %q, and exited is %v", got, renderer.Exited())
	}
}

func BenchmarkLaunch(b *testing.B) {
	for b.Loop() {
		renderer, _ := start(b, nil)
		must(b, renderer.Close())
	}
}

func BenchmarkMeasure40000Nodes(b *testing.B) {
	for name, fresh := range map[string]bool{"whole": true, "difference": false} {
		b.Run(name, func(b *testing.B) {
			renderer, _ := start(b, nil)
			session := open(b, renderer, contract.Target{Fresh: fresh})
			orPanic(session.Measure(b.Context(), cell("", 40_000)))
			for b.Loop() {
				orPanic(session.Measure(b.Context(), cell("nudge", 0)))
			}
			must(b, renderer.Close())
		})
	}
}

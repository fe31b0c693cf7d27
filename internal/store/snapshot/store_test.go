package snapshot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// sketch reads lines of "kind x y width height [text]", nested by their dots.
func sketch(lines ...string) Cell {
	cell := Cell{viewport: matrix.Viewports()[0], state: matrix.DefaultState}
	for _, line := range lines {
		fields := strings.Fields(line)
		kind := strings.TrimLeft(fields[0], ".")
		e := element{Depth: 1 + len(fields[0]) - len(kind), Name: kind, Kind: kind}
		for _, field := range fields[1:5] {
			number, _ := strconv.ParseFloat(field, 64)
			e.Box = append(e.Box, number)
		}
		if len(fields) > 5 {
			e.Role, e.Text, e.Name = roleControl, fields[5], fields[5]
		}
		cell.elements = append(cell.elements, e)
	}
	return cell
}

func storeOf(t *testing.T, stored ...Cell) Store {
	t.Helper()
	store := Store{Folder: t.TempDir(), Tolerance: 2}
	if err := store.Update("page", stored, store.Versions("page"), strings.Clone); err != nil {
		t.Fatal(err)
	}
	return store
}

func compare(t *testing.T, store Store, now Cell) []report.Finding {
	t.Helper()
	findings, _, err := store.Compare("page", []Cell{now}, strings.Clone)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

const page = "header 0 0 360 40; list 0 40 200 60; .button 0 40 100 30 One; .button 0 70 100 30 Two; footer 0 100 360 40"

func TestAnUpdateDoesNotUndoOneThatEndedDuringIt(t *testing.T) {
	store := storeOf(t, sketch("header 0 0 360 40"))
	before, theirs := store.Versions("page"), sketch("header 0 0 360 400")
	for range 2 {
		if err := store.Update("page", []Cell{theirs}, before, strings.Clone); err != nil {
			t.Fatal(err)
		}
	}
	err := store.Update("page", []Cell{sketch("header 0 0 360 90")}, before, strings.Clone)
	if err == nil || !strings.Contains(err.Error(), "another run changed") || len(compare(t, store, theirs)) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestEachCauseIsOneFindingWithItsAmount(t *testing.T) {
	store := storeOf(t, sketch(strings.Split(page, ";")...))
	const place, size = " from its place in the snapshot", " than in the snapshot"
	for name, c := range map[string]struct{ now, want string }{
		"nothing": {page, ""},
		"a container shifts": {
			"header 0 0 360 40; list 20 40 200 60; .button 20 40 100 30 One; .button 20 70 100 30 Two; footer 0 100 360 40",
			"list: this box moved 20 px right" + place + " [One Two]",
		},
		"a margin pushes all below": {
			"header 0 0 360 40; list 0 60 200 60; .button 0 60 100 30 One; .button 0 90 100 30 Two; footer 0 120 360 40",
			"list: this box moved 20 px down" + place + " [footer One Two]",
		},
		"a child also moves in its container": {
			"header 0 0 360 40; list 20 40 200 60; .button 20 40 100 30 One; .button 25 70 100 30 Two; footer 0 100 360 40",
			"Two: this control moved 25 px right" + place + " []|list: this box moved 20 px right" + place + " [One Two]",
		},
		"a child grows": {
			"header 0 0 360 40; list 0 40 200 70; .button 0 40 100 40 One; .button 0 80 100 30 Two; footer 0 110 360 40",
			"One: this control is 10 px taller" + size + " [Two list footer]",
		},
		"a box is added": {
			"header 0 0 360 40; list 0 40 200 90; .button 0 40 100 30 New; .button 0 70 100 30 One; .button 0 100 100 30 Two; footer 0 130 360 40",
			"New: this control appeared: the snapshot does not have it, and it takes 100×30 px [One Two list footer]",
		},
		"a box is removed with all in it": {
			"header 0 0 360 40; footer 0 40 360 40",
			"list: this box vanished: in the snapshot it takes 200×60 px [footer]",
		},
		"a wrapper moves nothing": {
			"header 0 0 360 40; wrapper 0 40 360 60; .list 0 40 200 60; ..button 0 40 100 30 One; ..button 0 70 100 30 Two; footer 0 100 360 40", "",
		},
		"a label changes in place":   {strings.Replace(page, "Two", "Deux", 1), ""},
		"a move at the tolerance":    {strings.Replace(page, "header 0", "header -2", 1), ""},
		"a move past the tolerance":  {strings.Replace(page, "header 0", "header -2.01", 1), "header: this box moved 2.01 px left" + place + " []"},
		"a width at the tolerance":   {strings.Replace(page, "200", "202", 1), ""},
		"a width past the tolerance": {strings.Replace(page, "200", "202.01", 1), "list: this box is 2.01 px wider" + size + " []"},
	} {
		var got []string
		for _, f := range compare(t, store, sketch(strings.Split(c.now, ";")...)) {
			var related []string
			for _, e := range f.Related {
				related = append(related, e.Selector)
			}
			got = append(got, fmt.Sprintf("%s: %s %v", f.Element.Selector, f.Message, related))
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "|")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

// The search for causes guesses. Whatever it guesses, a page passes only if no box differs.
func TestNoDifferenceIsExplainedAway(t *testing.T) {
	for seed := range uint64(2000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var stored []element
		for depth := 0; len(stored) < 12; {
			depth = 1 + random.IntN(depth+1)
			e := element{Depth: depth, Kind: fmt.Sprint("k", random.IntN(3)), Floats: random.IntN(5) == 0}
			for range 4 {
				e.Box = append(e.Box, float64(10+10*random.IntN(5)))
			}
			if random.IntN(2) == 0 {
				e.Role, e.Text = roleControl, fmt.Sprint(random.IntN(6))
			}
			stored = append(stored, e)
		}
		if changes := explain(stored, stored, 0); len(changes) > 0 {
			t.Fatalf("seed %d: a tree differs from itself", seed)
		}
		now := slices.Clone(stored)
		for _, at := range random.Perm(len(now))[:1+random.IntN(4)] {
			now[at].Box = slices.Clone(now[at].Box)
			now[at].Box[random.IntN(4)] += 3
		}
		changes := explain(stored, now, 2)
		if len(changes) == 0 {
			t.Fatalf("seed %d: no change was found", seed)
		}
		for _, c := range changes {
			if message, amount := c.describe(2); amount != 3 {
				t.Fatalf("seed %d: %s", seed, message)
			}
		}
	}
}

func TestScrollingIsNoChange(t *testing.T) {
	scrolledTo := func(y float64) Cell {
		screen := geometry.XYWH(0, 0, 360, 800)
		tree := &geometry.Tree{
			Nodes: []geometry.Node{
				{Box: screen, Parent: geometry.Screen, Container: geometry.Screen},
				{Box: geometry.XYWH(0, 100-y, 360, 2000)},
				{Box: geometry.XYWH(0, 760, 360, 40), Container: geometry.Screen},
			},
			Clips: []geometry.Clip{{Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Scrolls}, Range: geometry.NewInsets(y, 0, 1300-y, 0)}},
		}
		cell, err := Take(t.Context(), contract.Info{}, nil, matrix.Plan(matrix.Viewports()[0], matrix.Categories())[0], &contract.Measurement{Tree: tree})
		if err != nil || len(cell.elements) != 2 {
			t.Fatal(cell, err)
		}
		return cell
	}
	if findings := compare(t, storeOf(t, scrolledTo(0)), scrolledTo(500)); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestEachStateHasItsOwnSnapshot(t *testing.T) {
	closed, open := sketch("menu 0 0 10 10"), sketch("menu 0 0 200 10")
	open.state = "menu open"
	if _, _, err := storeOf(t, closed).Compare("page", []Cell{closed, open}, strings.Clone); err == nil || !strings.Contains(err.Error(), "no snapshot for phone-360+menu-open") {
		t.Error(err)
	}
	if findings, _, err := storeOf(t, closed, open).Compare("page", []Cell{closed, open}, strings.Clone); err != nil || len(findings) > 0 {
		t.Error(findings, err)
	}
}

func TestASnapshotIsReadAsSavedOrRefusedWithItsCause(t *testing.T) {
	cell := sketch(strings.Split(page, ";")...)
	store := storeOf(t, cell)
	path := store.path("page", cell)
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	edit := func(old, fresh string) string { return strings.Replace(string(content), old, fresh, 1) }
	for want, content := range map[string]string{
		"<nil>":                             "\ufeff" + strings.ReplaceAll(string(content), "\n", "\r\n"),
		"it is cut short":                   string(content[:150]),
		"upgrade":                           edit(`"version":1`, `"version":2`),
		`unknown field "cells"`:             edit(`"elements"`, `"cells"`),
		"taken at 375×800":                  edit(`"width":360`, `"width":375`),
		"element 2 (One) has an invalid":    edit(`"depth":2`, `"depth":3`),
		"element 0 (header) has an invalid": edit(`[0,0,360,40]`, `[0,0,360]`),
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if findings, _, err := store.Compare("page", []Cell{cell}, strings.Clone); !strings.Contains(fmt.Sprint(err), want) || len(findings) > 0 {
			t.Errorf("got %v and %v, want %s", findings, err, want)
		}
	}
}

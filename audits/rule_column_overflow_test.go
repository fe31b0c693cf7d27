package audits_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	fortyColumns = matrix.Plan(matrix.Terminals()[0], matrix.Categories())[0]
	bareTerminal = contract.Info{Name: "terminal", Capabilities: []contract.Capability{contract.UnclippedBounds}}
)

type grid struct{ *geometry.Tree }

func newGrid() grid {
	screen := geometry.XYWH(0, 0, 40, 24)
	return grid{&geometry.Tree{Page: screen, Nodes: []geometry.Node{{Box: screen, Parent: geometry.Screen, Container: geometry.Screen}}}}
}

// line adds a node on a line of its own, far below the screen.
func (g grid) line(parent geometry.NodeID, name string, from, to float64, flags geometry.Flags) geometry.NodeID {
	id := add(g.Tree, parent, geometry.XYWH(from, float64(30+len(g.Nodes)), to-from, 1), flags)
	g.Marks = append(g.Marks, geometry.Mark{Node: id, Kind: geometry.MarkName, Value: name})
	return id
}

func (g grid) judge(t *testing.T, info contract.Info) audits.Verdict {
	t.Helper()
	verdict, err := audits.NewJudge(info, nil, audits.Options{}).Cell(t.Context(), fortyColumns, &contract.Measurement{Tree: g.Tree})
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func TestColumnOverflow(t *testing.T) {
	const text, table, control = geometry.Text, geometry.Table, geometry.Control
	for name, c := range map[string]struct {
		draw func(grid)
		want []string
	}{
		"an exact fit":    {func(g grid) { g.line(0, "box", 0, 40, table); g.line(0, "prose", 0, 40, text) }, nil},
		"one column":      {func(g grid) { g.line(0, "box", 0, 41, table) }, []string{"error box 1 columns"}},
		"a tiny control":  {func(g grid) { g.line(0, "x", 40, 41, control|text) }, []string{"error x 1 columns"}},
		"prose":           {func(g grid) { g.line(g.line(0, "prose", 0, 45, text), "line", 0, 45, text) }, []string{"warning prose 5 columns"}},
		"a plain wrapper": {func(g grid) { g.line(g.line(0, "group", 0, 50, 0), "Save", 35, 43, control) }, []string{"error Save 3 columns"}},
		"nested boxes": {func(g grid) {
			outer := g.line(0, "outer", 0, 40, table)
			g.line(g.line(outer, "inner", 1, 44, table), "cell", 2, 47, text)
			g.line(outer, "Save", 38, 45, control)
		}, []string{"error outer 7 columns"}},
		"a control in prose": {
			func(g grid) { g.line(g.line(0, "prose", 0, 50, text), "Save", 38, 44, control) },
			[]string{"warning prose 10 columns", "error Save 4 columns"},
		},
		"hidden": {func(g grid) { g.line(0, "box", 0, 60, table|geometry.Hidden) }, nil},
		"a sideways scroller": {func(g grid) {
			pager := g.line(0, "pager", 0, 40, table)
			g.Clips = []geometry.Clip{{Node: pager, Overflow: [2]geometry.Overflow{geometry.Scrolls}, Range: geometry.NewInsets(0, 20, 0, 0)}}
			g.line(pager, "wide", 0, 60, table)
		}, nil},
		"an exemption": {func(g grid) {
			id := g.line(0, "box", 0, 60, table)
			g.Marks = append(g.Marks, geometry.Mark{Node: id, Kind: geometry.MarkOverflow, Value: "allowed-by:banner"})
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGrid()
			c.draw(g)
			verdict := g.judge(t, bareTerminal)
			var got []string
			for _, f := range verdict.Findings {
				got = append(got, fmt.Sprint(f.Severity, " ", f.Element.Selector, " ", f.Amount, " ", f.Unit))
			}
			if diff := cmp.Diff(c.want, got); diff != "" || !verdict.Judged || len(verdict.Gaps) > 0 {
				t.Errorf("judged %v, gaps %v (-want +got):\n%s", verdict.Judged, verdict.Gaps, diff)
			}
		})
	}
}

func TestATerminalWithClippedLinesIsSkippedNotPassed(t *testing.T) {
	blind := contract.Info{Name: "blind"}
	if verdict := newGrid().judge(t, blind); verdict.Judged || len(verdict.Gaps) != 1 || verdict.Gaps[0].Rule != "column-overflow" {
		t.Errorf("got %+v", verdict)
	}
	if audits.Supports(blind, matrix.Overflow) || !audits.Supports(bareTerminal, matrix.Overflow) {
		t.Error("category A must need true lengths, and nothing else")
	}
}

func TestColumnOverflowIsSilentOffTerminals(t *testing.T) {
	tree := newTree(0)
	add(tree, geometry.Root, geometry.XYWH(0, 0, 500, 40), geometry.Table|geometry.Text)
	for _, info := range []contract.Info{treesAlone, {Name: "blind"}} {
		cell := matrix.Plan(phone, matrix.Categories())[0]
		verdict, err := audits.NewJudge(info, nil, audits.Options{}).Cell(t.Context(), cell, &contract.Measurement{Tree: tree})
		if err != nil {
			t.Fatal(err)
		}
		var rules []string
		for _, finding := range verdict.Findings {
			rules = append(rules, finding.Rule)
		}
		for _, gap := range verdict.Gaps {
			rules = append(rules, gap.Rule)
		}
		if !slices.Contains(rules, "viewport-overflow") || slices.Contains(rules, "column-overflow") {
			t.Errorf("%s: got %v", info.Name, rules)
		}
	}
}

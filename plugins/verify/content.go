package verify

import (
	"cmp"
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// The widths of the sample page's boxes that these claims look at. The first two hold one text each.
const wrapped, spilled, stretched = 61, 43, 47

func init() {
	for capability, onPage := range contentClaims {
		claims[capability], pageClaims[capability] = needsPage, onPage
	}
}

// contentClaims are for the capabilities of content (F), and of keyboard and touch (G).
var contentClaims = map[contract.Capability]claim{
	contract.TextLines: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		lines := m.Tree.Lines(find(m.Tree, wrapped) + 1)
		return expect(len(lines) == 3, "a text of three lines has the lines %v", lines)
	},
	contract.PaintedEdges: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expectFact(m, find(m.Tree, spilled), geometry.FactPaintedEdges, "a box with a border that its text crosses", 1, 1, 1, 1)
	},
	contract.NaturalSizes: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expectFact(m, find(m.Tree, stretched), geometry.FactNaturalSize, "a stretched image", 80, 40)
	},
	contract.Breakpoints: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expectFact(m, geometry.Root, geometry.FactBreakpoints, "a page with one media query", 700)
	},
	contract.Appearances: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		looks, err := contract.AskAppearance.Ask(ctx, s.session, []contract.Part{{Node: find(m.Tree, bar)}})
		return cmp.Or(err, expect(len(looks) == 1 && looks[0].Fill == 1, "an opaque bar has the appearance %+v", looks))
	},
	contract.Pixels: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		text := find(m.Tree, wrapped) + 1
		place := contract.Place{Node: text, Area: m.Tree.Nodes[text].Box, At: m.Tree.Nodes[text].Box.Corner()}
		ink, err := contract.AskInk.Ask(ctx, s.session, contract.InkQuestion{Place: place, Parts: []contract.Part{{Node: text}}, MinContrast: 64})
		return cmp.Or(err, expect(ink.Tried && ink.Each[0] > 0, "black text on white has the ink %+v", ink))
	},
	contract.FocusOrder: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		walk, err := contract.WalkFocus.Ask(ctx, s.session, contract.FocusLimits{Stops: 10})
		isCovered := func(stop contract.FocusStop) bool {
			return stop.Node == find(m.Tree, covered) && len(stop.Own.Covers) > 0
		}
		return cmp.Or(err, expect(slices.ContainsFunc(walk.Stops, isCovered), "Tab reaches a button under a fixed bar, and the walk is %+v", walk))
	},
	contract.PointerTargets: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		targets, err := contract.Targets.Ask(ctx, s.session, []geometry.NodeID{find(m.Tree, sampleButton.Width())})
		fits := len(targets) == 1 && len(targets[0].Areas) > 0 && near(targets[0].Areas[0], sampleButton)
		return cmp.Or(err, expect(fits, "the button at %v is the target %+v", sampleButton, targets))
	},
}

func expectFact(m *contract.Measurement, node geometry.NodeID, kind geometry.FactKind, what string, want ...float64) error {
	got := m.Tree.FactOf(node, kind)
	return expect(slices.Equal(got, want), "%s has %v as its fact %q, not %v", what, got, kind, want)
}

package repair

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/picture"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// pictureAfter takes a finding's picture again, with the edit made. It is nil if there was none, or if that fails.
func (v *verification) pictureAfter(ctx context.Context, f *reported) *report.Picture {
	at := slices.IndexFunc(f.sightings, func(s sighting) bool { return f.Picture != nil && s.cell.ID() == f.Picture.Cell.ID() })
	if at < 0 || !v.Info.Can(contract.Screenshots) {
		return nil
	}
	cell := f.sightings[at].cell
	before, err := v.examine(unchanged, v.withInput()).at(ctx, cell)
	shown, found := before.find(f.sightings[at].Finding)
	if err != nil || !found {
		return nil
	}
	if shown.Evidence.URLBar > 0 {
		// The first picture only draws a URL bar. What follows a real one needs a real one.
		states := matrix.ChromeStates(cell.Viewport)
		cell.Chrome = states[max(0, slices.IndexFunc(states, func(state matrix.Chrome) bool { return state.Kind == matrix.URLBar }))]
	}
	after, err := v.measure(ctx, cell, v.edit.change())
	if err != nil {
		return nil
	}
	nodes := nodesByKey(after.Tree)
	present := func(id geometry.NodeID) geometry.NodeID { return nodes[before.Tree.KeyOf(max(id, geometry.Root))] }
	old := shown.Evidence
	shown.Evidence = &audits.Evidence{
		Culprit: present(old.Culprit), Victim: present(old.Victim), Against: present(old.Against), Edge: old.Edge, At: old.At, Scrolled: old.Scrolled,
	}
	ctx, cancel := supervisor.Limit(ctx, v.Rules.Timeout)
	defer cancel()
	capture, err := picture.After(ctx, v.session.(contract.Photographer), cell, after, shown)
	if err != nil {
		return nil
	}
	drawn := capture.Draw()
	if drawn != nil {
		drawn.Cell = report.CellOf(cell.ID())
	}
	return drawn
}

package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/recording"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

// replay judges recorded trees in the name of the page that they were recorded from.
func (v *visit) replay(ctx context.Context) (errs []error) {
	recorded, err := recording.Load(v.page.Location)
	if err != nil {
		return []error{err}
	}
	v.where.target = recorded.Target
	if v.Discover || v.Sweep != nil {
		v.note(report.Skipped, "--discover and --sweep need the live page")
	}
	var rows []matrix.Viewport
	for _, p := range v.recordedPasses(recorded.Cells()) {
		p.ownScreens = recorded.Info.Can(contract.OwnScreens)
		l, cells := v.newLane(recorded.Info, recorded.Session(), p), v.plan(p)
		for i := range cells {
			if err := errors.Join(ctx.Err(), l.judgeCell(ctx, &cells[i])); err != nil {
				return []error{err}
			}
		}
		v.cells, rows = append(v.cells, cells...), append(rows, p.rows...)
	}
	for _, row := range v.Rows {
		if v.rowsWereChosen() && !slices.ContainsFunc(rows, func(have matrix.Viewport) bool { return have.ID == row.ID }) {
			errs = append(errs, fmt.Errorf("it holds no trees of %s: record that viewport, or leave it out", row.ID))
		}
	}
	for _, failure := range v.unjudgedCategories(recorded.Info, rows) {
		errs = append(errs, errors.New(failure.Message))
	}
	return errs
}

func (r *Runner) rowsWereChosen() bool { return !slices.Equal(r.Rows, matrix.Viewports()) }

// recordedPasses takes the rows, states and chrome from the recording, as far as the run asks for those rows.
func (v *visit) recordedPasses(cells []matrix.Cell) (passes []pass) {
	chrome := map[matrix.Viewport][]matrix.Chrome{}
	for _, cell := range cells {
		if v.rowsWereChosen() && !slices.ContainsFunc(v.Rows, func(row matrix.Viewport) bool { return row.ID == cell.Viewport.ID }) {
			continue
		}
		if len(passes) == 0 || passes[len(passes)-1].state != cell.State {
			passes = append(passes, pass{state: cell.State, chrome: func(row matrix.Viewport) []matrix.Chrome { return chrome[row] }})
		}
		last := &passes[len(passes)-1]
		last.rows, chrome[cell.Viewport] = addNew(last.rows, cell.Viewport), addNew(chrome[cell.Viewport], cell.Chrome)
	}
	return passes
}

func (v *visit) saveRecording() error {
	if v.recorder == nil {
		return nil
	}
	return v.recorder.Save(v.Record, v.where.inUsersTerms)
}

func (v *visit) checkSnapshots(part *report.Report) error {
	if v.Snapshots.Folder == "" {
		return nil
	}
	var taken []snapshot.Cell
	for _, c := range v.cells {
		if c.snapshot != nil {
			taken = append(taken, *c.snapshot)
		}
	}
	store := snapshot.Store{Folder: v.Snapshots.Folder, Tolerance: v.Snapshots.Tolerance}
	if v.Snapshots.Update {
		return store.Update(v.where.target, taken, v.where.inUsersTerms)
	}
	findings, skipped, err := store.Compare(v.where.target, taken, v.where.inUsersTerms)
	part.Findings, part.Skipped = append(part.Findings, findings...), append(part.Skipped, skipped...)
	return err
}

package engine

import (
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
)

func (v *visit) saveRecording() error {
	if v.Record != "" && v.page.Recorded {
		return errors.New("it is a recording already: give record the page itself")
	}
	if v.recorder == nil {
		return nil
	}
	place := func(declaration contract.Declaration) (line, column int) {
		source := v.where.source(&declaration)
		return source.Line, source.Column
	}
	scope := recording.Scope{Categories: v.Options.Audit.Categories, Selectors: v.access.Selectors}
	return v.recorder.Save(v.Record, scope, recording.Terms{Rewrite: v.where.inUsersTerms, Place: place})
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
	store := snapshot.Store{Folder: v.Snapshots.Folder, Tolerance: v.Snapshots.Tolerance, Discovered: v.discoveredStates(), Optional: v.optionalSnapshots()}
	if v.Snapshots.Update {
		return store.Update(v.where.target, taken, v.where.inUsersTerms)
	}
	findings, skipped, err := store.Compare(v.where.target, taken, v.where.inUsersTerms)
	part.Findings, part.Skipped = append(part.Findings, findings...), append(part.Skipped, skipped...)
	return err
}

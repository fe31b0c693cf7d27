package engine

import (
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/discover"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

func (a *pageAudit) saveRecording() error {
	if a.options.Record != "" && a.page.Recorded {
		return errors.New("it is a recording already: give record the page itself")
	}
	if a.recorder == nil {
		return nil
	}
	place := func(declaration contract.Declaration) (line, column int) {
		source := a.where.Source(&declaration)
		return source.Line, source.Column
	}
	scope := recording.Scope{Variants: a.options.Audit.VariantsOn(), Selectors: a.access.Selectors}
	if on := a.options.Audit.CategoriesOn(); !slices.Equal(on, matrix.Categories()) {
		scope.Categories = on
	}
	return a.recorder.Save(a.options.Record, scope, recording.SaveOptions{Rewrite: a.where.InUsersTerms, Place: place})
}

func (a *pageAudit) listSnapshots() {
	if a.options.Snapshots.Update {
		a.snapshotsBefore = snapshot.Store{Folder: a.options.Snapshots.Folder}.Versions(a.where.InUsersTerms(a.where.Target))
	}
}

func (a *pageAudit) checkSnapshots(part *report.Report) error {
	settings := a.options.Snapshots
	if settings.Folder == "" {
		return nil
	}
	var taken []snapshot.Cell
	for _, result := range a.results {
		if result.Snapshot != nil {
			taken = append(taken, *result.Snapshot)
		}
	}
	store := snapshot.Store{Folder: settings.Folder, Tolerance: settings.Tolerance, Discovered: a.discoveredStates(), Optional: discover.OptionalSnapshots(a.offers())}
	if settings.Update {
		return store.Update(a.where.Target, taken, a.snapshotsBefore, a.where.InUsersTerms)
	}
	findings, skipped, err := store.Compare(a.where.Target, taken, a.where.InUsersTerms)
	part.Findings, part.Skipped = append(part.Findings, findings...), append(part.Skipped, skipped...)
	return err
}

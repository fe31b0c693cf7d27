package judging

import (
	"context"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/discover"
	"github.com/koder-dev/koder-audit/internal/engine/picture"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
)

// Snapshots takes one of each plain cell.
func Snapshots(info contract.Info, session contract.Session) Collector {
	return func(ctx context.Context, result *Result, measurement *contract.Measurement) error {
		if !result.Cell.Plain() {
			return nil
		}
		taken, err := snapshot.Take(ctx, info, session, result.Cell, measurement)
		if err == nil {
			result.Snapshot = &taken
		}
		return err
	}
}

// Openers searches each plain cell for the controls that open something. Their names go through rewrite.
func Openers(session contract.Session, rewrite func(string) string) Collector {
	return func(ctx context.Context, result *Result, measurement *contract.Measurement) (err error) {
		if result.Cell.Plain() || result.Cell.Viewport.Zoom() != "" {
			result.Openers, err = discover.Openers(ctx, session, measurement.Tree, result.Verdict.Covered, rewrite)
		}
		return err
	}
}

// maxPictures keeps a page that is broken throughout from running out of time. It holds for each cell.
const maxPictures = 30

// Album knows the first cell in which each of a page's findings has been pictured so far. Whichever worker gets there
// first, the cell that gives a finding its message also gives its picture. The zero Album is ready.
type Album struct {
	mutex sync.Mutex
	ranks map[pictureKey]int
}

type pictureKey struct {
	rule     string
	severity audits.Severity
	selector string
}

// Pictures takes one of each finding that the album lacks. With no camera, they are wireframes.
func (a *Album) Pictures(camera contract.Photographer) Collector {
	return func(ctx context.Context, result *Result, measurement *contract.Measurement) error {
		result.taken = map[*audits.Evidence]func() *report.Picture{}
		for i, f := range slices.Concat(result.Verdict.Findings, result.Verdict.Candidates) {
			// A candidate may yet be dropped, so it claims nothing.
			if f.Evidence == nil || len(result.taken) == maxPictures || i < len(result.Verdict.Findings) && !a.claim(f, result.Rank) {
				continue
			}
			shot, err := picture.Take(ctx, camera, result.Cell, measurement, f)
			if err != nil {
				return err
			}
			result.taken[f.Evidence] = shot.Draw
		}
		return nil
	}
}

// claim is false if an earlier cell has pictured the finding.
func (a *Album) claim(f audits.Finding, rank int) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	key := pictureKey{f.Rule, f.Severity, f.Element.Selector}
	if earlier, known := a.ranks[key]; known && earlier < rank {
		return false
	}
	if a.ranks == nil {
		a.ranks = map[pictureKey]int{}
	}
	a.ranks[key] = rank
	return true
}

package engine

import (
	"context"
	"sync"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/picture"
	"github.com/koder-dev/koder-audit/internal/report"
)

// mostPictures keeps a page that is broken throughout from running out of time. It holds for each cell.
const mostPictures = 30

// album knows the first cell in which each fault has been pictured so far. Whichever lane gets there first, the cell
// that gives a finding its message also gives its picture.
type album struct {
	mutex sync.Mutex
	ranks map[faultKey]int
}

func (a *album) lacks(f audits.Finding, rank int) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	key := faultKey{f.Rule, f.Severity, f.Element.Selector}
	if earlier, known := a.ranks[key]; known && earlier < rank {
		return false
	}
	if a.ranks == nil {
		a.ranks = map[faultKey]int{}
	}
	a.ranks[key] = rank
	return true
}

func (l *lane) takePictures(ctx context.Context, c *judgedCell, measurement *contract.Measurement) error {
	if !l.Pictures {
		return nil
	}
	c.pictures = map[int]func() *report.Picture{}
	for i, finding := range c.verdict.Findings {
		if finding.Evidence == nil || len(c.pictures) == mostPictures || !l.album.lacks(finding, c.rank) {
			continue
		}
		camera, _ := l.session.(contract.Photographer)
		if !l.info.Can(contract.Screenshots) || l.page.Recorded {
			camera = nil
		}
		scene, err := picture.Take(ctx, camera, c.cell, measurement, finding)
		if err != nil {
			return err
		}
		c.pictures[i] = scene.Draw
	}
	return nil
}

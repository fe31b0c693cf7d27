package engine

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/matrix"
)

// A page that has taken this long, with most of its work still to do, is given more lanes. Such a page is mostly being
// loaded and waited for, cell after cell, beside idle cores.
const (
	slowAfter = 3 * time.Second
	slowLanes = 3
)

// measure shares a pass's cells among as many sessions, or lanes, as there are jobs to spare.
func (v *visit) measure(ctx context.Context, process *renderer, p pass) ([]judgedCell, error) {
	cells := v.plan(p)
	batches := batch(cells)
	queue := make(chan []*judgedCell, len(batches))
	for _, each := range batches {
		queue <- each
	}
	close(queue)
	lanes, ctx := errgroup.WithContext(ctx)
	lane := func() error { return v.runLane(ctx, process, p, queue) }
	count := min(v.lanes, len(batches))
	running, ended := context.WithCancel(ctx)
	defer ended()
	for range count {
		lanes.Go(func() error {
			defer ended()
			return lane()
		})
	}
	select {
	case <-running.Done():
	case <-time.After(slowAfter):
		for ; count < min(slowLanes, 2*v.Jobs-1) && 2*len(queue) > len(batches); count++ {
			lanes.Go(lane)
		}
	}
	err := lanes.Wait()
	return cells, err
}

// batch keeps a row's chrome states with its plain cell, which they are compared with. The cells with large text
// go together, since each change of text size costs a whole restyling.
func batch(cells []judgedCell) (batches [][]*judgedCell) {
	var largeText []*judgedCell
	for i := range cells {
		switch cell := cells[i].cell; {
		case cell.TextScale != 1:
			largeText = append(largeText, &cells[i])
		case cell.Plain():
			batches = append(batches, []*judgedCell{&cells[i]})
		default:
			batches[len(batches)-1] = append(batches[len(batches)-1], &cells[i])
		}
	}
	if largeText == nil {
		return batches
	}
	// It is the longest batch, so it starts before the short ones, and the lanes end together.
	at := slices.IndexFunc(batches, func(each []*judgedCell) bool { return each[0].cell.Viewport.Device != matrix.Phone })
	if at < 0 {
		at = len(batches)
	}
	return slices.Insert(batches, at, largeText)
}

func (v *visit) runLane(ctx context.Context, process *renderer, p pass, queue <-chan []*judgedCell) error {
	session, closeSession, err := v.open(ctx, process, p.steps)
	if err != nil {
		return err
	}
	defer closeSession()
	l := v.newLane(process.info, session, p)
	for cells := range queue {
		for _, each := range cells {
			if err := l.judgeCell(ctx, each); err != nil {
				return err
			}
		}
	}
	return nil
}

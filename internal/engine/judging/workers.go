package judging

import (
	"context"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/matrix"
)

// A page that has taken this long, with most of its work still to do, is given more workers. Such a page is mostly being
// loaded and waited for, cell after cell, beside idle cores.
const (
	slowAfter      = 3 * time.Second
	maxSlowWorkers = 3
)

// Workers says how many sessions may work on one page.
type Workers struct {
	// Initial start at once. A slow page gets more, up to Max.
	Initial, Max int
}

// Share deals the results out to calls of work that run side by side. Each call opens a session, and gives Cells its part.
func (w Workers) Share(ctx context.Context, results []*Result, work func(context.Context, iter.Seq[*Result]) error) error {
	all := batches(results)
	queue := make(chan []*Result, len(all))
	for _, batch := range all {
		queue <- batch
	}
	close(queue)
	part := func(yield func(*Result) bool) {
		for batch := range queue {
			for _, result := range batch {
				if !yield(result) {
					return
				}
			}
		}
	}
	workers, ctx := errgroup.WithContext(ctx)
	running, oneEnded := context.WithCancel(ctx)
	defer oneEnded()
	worker := func() error {
		defer oneEnded()
		return work(ctx, part)
	}
	count := min(w.Initial, len(all))
	if count == 0 {
		return nil
	}
	for range count {
		workers.Go(worker)
	}
	select {
	case <-running.Done():
	case <-time.After(slowAfter):
		for ; count < min(maxSlowWorkers, w.Max) && 2*len(queue) > len(all); count++ {
			workers.Go(worker)
		}
	}
	return workers.Wait()
}

// batches keeps a viewport's chrome states with its plain cell, which they are compared with. The cells of one variant
// go together, since each change of variant costs a whole restyling.
func batches(results []*Result) (all [][]*Result) {
	var variants [][]*Result
	for _, result := range results {
		switch variant := result.Cell.Variant(); {
		case !variant.IsNone():
			at := slices.IndexFunc(variants, func(batch []*Result) bool { return batch[0].Cell.Variant() == variant })
			if at < 0 {
				at, variants = len(variants), append(variants, nil)
			}
			variants[at] = append(variants[at], result)
		case result.Cell.Plain():
			all = append(all, []*Result{result})
		default:
			all[len(all)-1] = append(all[len(all)-1], result)
		}
	}
	// They are the longest batches, so they start before the short ones, and the workers end together.
	at := slices.IndexFunc(all, func(batch []*Result) bool { return batch[0].Cell.Viewport.Device != matrix.Phone })
	if at < 0 {
		at = len(all)
	}
	return slices.Insert(all, at, variants...)
}

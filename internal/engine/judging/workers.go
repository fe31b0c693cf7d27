package judging

import (
	"context"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/internal/engine/pace"
	"github.com/koder-dev/koder-audit/matrix"
)

// Share deals the results out to calls of work that run side by side. Each call opens a session, and gives Cells its part.
// The first uses the caller's slot, and others join in as slots become spare.
func Share(ctx context.Context, slots *pace.Slots, results []*Result, work func(context.Context, iter.Seq[*Result]) error) error {
	all := batches(results)
	queue := make(chan []*Result, len(all))
	for _, batch := range all {
		queue <- batch
	}
	close(queue)
	scripted, isScripted := context.WithCancel(ctx)
	defer isScripted()
	part := func(yield func(*Result) bool) {
		for batch := range queue {
			for _, result := range batch {
				if !yield(result) {
					return
				} else if result.Scripted {
					isScripted()
				}
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	workers, ctx := errgroup.WithContext(ctx)
	running, oneEnded := context.WithCancel(ctx)
	defer oneEnded()
	worker := func() error {
		defer oneEnded()
		return work(ctx, part)
	}
	workers.Go(worker)
	for count := 1; count < len(all); count++ {
		// A page with no scripts waits for little, so another load of it would cost more than it saves.
		if count >= slots.Jobs() {
			select {
			case <-scripted.Done():
			case <-running.Done():
			}
		}
		if running.Err() != nil || !slots.TakeSpare(running) {
			break
		} else if len(queue) == 0 {
			slots.Release()
			break
		}
		workers.Go(func() error {
			defer slots.Release()
			return worker()
		})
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

package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// limit bounds one piece of work on a page.
func (r *Runner) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return within(ctx, r.Timeout)
}

// within sets no limit for 0.
func within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, limit)
}

// withRetry gives work one more try when the renderer dies under it. Work with a limit of 0 bounds its own calls.
func withRetry[T any](ctx context.Context, r *Runner, limit time.Duration, work func(context.Context, *renderer) (T, error)) (T, error) {
	for retried := false; ; {
		process, err := r.renderers.current(ctx)
		if err != nil {
			return *new(T), err
		}
		limited, cancel := within(ctx, limit)
		result, err := work(limited, process)
		cancel()
		switch {
		case err == nil || ctx.Err() != nil:
			return result, err
		case errors.Is(err, context.DeadlineExceeded):
			// A renderer that is well names the cause before the deadline.
			process.hung.Store(true)
			r.renderers.discard(process)
			return result, fmt.Errorf("the renderer %s gave no answer within %s: raise --timeout if the page is merely heavy", process.info.Name, cmp.Or(limit, r.Timeout))
		case process.hung.Load():
		case !errors.Is(err, contract.ErrCrashed):
			return result, err
		case retried:
			r.renderers.discard(process)
			return result, fmt.Errorf("%w, and again when the target was retried", err)
		default:
			retried = true
		}
		r.renderers.discard(process)
	}
}

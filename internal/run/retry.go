package run

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// withRetry gives work a time limit, and one more try when the renderer dies under it.
func withRetry[T any](ctx context.Context, r *Runner, limit time.Duration, work func(context.Context, *renderer) (T, error)) (T, error) {
	for retried := false; ; {
		process, err := r.renderers.current(ctx)
		if err != nil {
			return *new(T), err
		}
		limited, cancel := context.WithTimeout(ctx, limit)
		result, err := work(limited, process)
		cancel()
		switch {
		case err == nil || ctx.Err() != nil:
			return result, err
		case errors.Is(err, context.DeadlineExceeded):
			// A renderer that is well names the cause before the deadline.
			process.hung.Store(true)
			r.renderers.discard(process)
			return result, fmt.Errorf("the renderer %s gave no answer within %s: raise --timeout if the page is merely heavy", process.info.Name, limit)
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

package run

import (
	"context"
	"errors"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
)

func (r *runner) auditTarget(ctx context.Context, target string) report.Report {
	if ctx.Err() != nil {
		return report.Report{Incomplete: true}
	}
	where, err := r.locate(target)
	defer where.page.Release()
	var cells []judgedCell
	if err == nil {
		cells, err = r.auditWithRetry(ctx, where.address)
	}
	part := merge(where, cells, err == nil)
	switch {
	case err != nil && ctx.Err() != nil:
		part.Incomplete = true
	case err != nil:
		part.Failures = []report.Failure{{Target: target, Message: where.inUsersTerms(err.Error())}}
	}
	return part
}

// auditWithRetry gives a target one more try when the renderer dies under it.
func (r *runner) auditWithRetry(ctx context.Context, address string) ([]judgedCell, error) {
	for retried := false; ; {
		process, err := r.renderers.current(ctx)
		if err != nil {
			return nil, err
		}
		cells, err := r.auditOnce(ctx, process, address)
		switch {
		case err == nil || ctx.Err() != nil:
			return cells, err
		case errors.Is(err, context.DeadlineExceeded):
			// A renderer that is well names the cause before the deadline.
			process.hung.Store(true)
			r.renderers.discard(process)
			return cells, fmt.Errorf("the renderer %s gave no answer within %s: raise --timeout if the page is merely heavy", process.info.Name, r.Timeout)
		case process.hung.Load():
		case !errors.Is(err, contract.ErrCrashed):
			return cells, err
		case retried:
			r.renderers.discard(process)
			return cells, fmt.Errorf("%w, and again when the target was retried", err)
		default:
			retried = true
		}
		r.renderers.discard(process)
	}
}

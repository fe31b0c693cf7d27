package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// closeTime bounds the closing of a session, which may follow a timeout.
const closeTime = time.Second

// judgedCell is one cell and what the rules made of it.
type judgedCell struct {
	cell    matrix.Cell
	verdict audits.Verdict
}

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

// auditOnce shares the rows among as many sessions as there are jobs to spare.
func (r *runner) auditOnce(ctx context.Context, process *renderer, address string) ([]judgedCell, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	batches := batchRows(r.Rows)
	results := make([][]judgedCell, len(batches))
	var mutex sync.Mutex
	taken := 0
	next := func() (batch []matrix.Viewport, into *[]judgedCell) {
		mutex.Lock()
		defer mutex.Unlock()
		if taken == len(batches) {
			return nil, nil
		}
		taken++
		return batches[taken-1], &results[taken-1]
	}
	lanes, ctx := errgroup.WithContext(ctx)
	for range min(max(1, r.Jobs/len(r.Targets)), len(batches)) {
		lanes.Go(func() error { return r.runLane(ctx, process, address, next) })
	}
	err := lanes.Wait()
	return slices.Concat(results...), err
}

// batchRows keeps the quick rows of one kind of device together, since a change of device costs a load.
func batchRows(rows []matrix.Viewport) (batches [][]matrix.Viewport) {
	for i, row := range rows {
		if i == 0 || row.Device == matrix.Phone || row.Device != rows[i-1].Device {
			batches = append(batches, nil)
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], row)
	}
	return batches
}

func (r *runner) runLane(ctx context.Context, process *renderer, address string, next func() ([]matrix.Viewport, *[]judgedCell)) error {
	access := r.Access
	access.Location = address
	session, err := process.Open(ctx, access)
	if err != nil {
		return err
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTime)
		defer cancel()
		_ = session.Close(ctx)
	}()
	judge := audits.NewJudge(process.info, session, r.Audit)
	categories := r.Audit.Categories
	if len(categories) == 0 {
		categories = matrix.Categories()
	}
	for rows, results := next(); rows != nil; rows, results = next() {
		for _, row := range rows {
			for _, cell := range matrix.Plan(row, categories) {
				verdict, err := judgeCell(ctx, session, judge, cell)
				if err != nil {
					return err
				}
				*results = append(*results, judgedCell{cell, verdict})
			}
		}
	}
	return nil
}

func judgeCell(ctx context.Context, session contract.Session, judge *audits.Judge, cell matrix.Cell) (audits.Verdict, error) {
	if wanted, gap := judge.Wants(cell); gap != nil {
		return audits.Verdict{Gaps: []audits.Gap{*gap}}, nil
	} else if !wanted {
		return audits.Verdict{}, nil
	}
	measurement, err := session.Measure(ctx, cell)
	if err != nil {
		return audits.Verdict{}, err
	}
	return judge.Cell(ctx, cell, measurement)
}

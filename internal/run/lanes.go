package run

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// closeTime bounds the closing of a session, which may follow a timeout.
const closeTime = time.Second

// A page that has used this share of its time, with most of its work still to do, is given more lanes.
// Such a page is mostly being loaded and waited
// for, cell after cell, and would otherwise run out of time beside idle cores.
const (
	slowShare = 8
	slowLanes = 3
)

// judgedCell is one cell and what the rules made of it. The verdict is empty until it has been judged.
type judgedCell struct {
	cell    matrix.Cell
	verdict audits.Verdict
}

// auditOnce shares a target's cells among as many sessions, or lanes, as there are jobs to spare.
func (r *runner) auditOnce(ctx context.Context, process *renderer, address string) ([]judgedCell, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	categories := r.Audit.Categories
	if len(categories) == 0 {
		categories = matrix.Categories()
	}
	var cells []judgedCell
	for _, row := range r.Rows {
		for _, cell := range matrix.Plan(row, categories) {
			cells = append(cells, judgedCell{cell: cell})
		}
	}
	batches := batch(cells)
	queue := make(chan []*judgedCell, len(batches))
	for _, each := range batches {
		queue <- each
	}
	close(queue)
	lanes, ctx := errgroup.WithContext(ctx)
	lane := func() error { return r.runLane(ctx, process, address, queue) }
	count := min(max(1, r.Jobs/len(r.Targets)), len(batches))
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
	case <-time.After(r.Timeout / slowShare):
		for ; count < min(slowLanes, 2*r.Jobs-1) && 2*len(queue) > len(batches); count++ {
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

func (r *runner) runLane(ctx context.Context, process *renderer, address string, queue <-chan []*judgedCell) error {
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
	for cells := range queue {
		for _, each := range cells {
			verdict, err := judgeCell(ctx, session, judge, each.cell)
			if err != nil {
				return err
			}
			each.verdict = verdict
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

package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/matrix"
)

// visit is the audit of one page, in all its layout states.
type visit struct {
	*Runner
	where  location
	page   targets.Page
	access contract.Target
	// lanes is how many sessions it may use from the start.
	lanes    int
	recorder *recording.Recorder
	album    album
	// opening is the pass of the default state, whose rows and chrome the others take.
	opening pass

	cells []judgedCell
	swept sweep
	// gaps concern no one cell.
	gaps []report.Skip
}

// pass takes one layout state through the matrix.
type pass struct {
	state string
	steps []contract.Step
	rows  []matrix.Viewport
	// chrome gives the chrome states of a row that are not the standard ones. With ownScreens, they are all that it has.
	chrome     func(matrix.Viewport) []matrix.Chrome
	ownScreens bool
}

func (p pass) cells(row matrix.Viewport, categories []matrix.Category) []matrix.Cell {
	if p.ownScreens {
		return matrix.PlanWith(row, categories, p.chrome(row))
	}
	return matrix.Plan(row, categories, p.chrome(row)...)
}

// startVisit returns a visit even with an error. Its page must be released.
func (r *Runner) startVisit(ctx context.Context, page targets.Page) (*visit, error) {
	where, err := r.locate(ctx, page)
	v := &visit{Runner: r, where: where, page: page, access: r.Access}
	v.access.Location, v.access.Command = where.address, page.Command
	if r.Discover {
		v.access.Selectors = slices.Concat(r.Access.Selectors, openerSelectors)
	}
	if err == nil && !page.Recorded {
		v.access.Credentials, err = v.credentials(ctx)
		v.access.Secrets = r.secrets.all()
	}
	return v, err
}

func (r *Runner) auditPage(ctx context.Context, page targets.Page, lanes int) report.Report {
	if ctx.Err() != nil {
		return report.Report{Incomplete: true}
	}
	v, err := r.startVisit(ctx, page)
	defer v.where.page.Release()
	v.lanes = lanes
	errs := []error{err}
	if page.Recorded {
		errs = v.replay(ctx)
	} else if err == nil {
		errs = v.takePasses(ctx)
	}
	complete := errors.Join(errs...) == nil
	part := merge(v.where, v.cells, v.swept, complete)
	part.Skipped = append(part.Skipped, v.gaps...)
	for i := range part.Targets {
		part.Targets[i].Discovered = v.discoveredStates()
	}
	if complete {
		errs = []error{v.checkSnapshots(&part), v.saveRecording()}
	}
	for _, err := range errs {
		if err != nil && ctx.Err() != nil {
			part.Incomplete = true
		} else if err != nil {
			part.Failures = append(part.Failures, report.Failure{Target: page.Name, Message: v.where.inUsersTerms(err.Error())})
		}
	}
	return part
}

// takePasses goes on after a layout state that fails, but not after a page that does.
func (v *visit) takePasses(ctx context.Context) (errs []error) {
	process, err := v.renderers.current(ctx)
	if err == nil && v.Record != "" {
		v.recorder = recording.New(v.page.Name, process.info)
	}
	if err == nil {
		v.opening, err = v.openingPass(ctx, process.info)
	}
	if err == nil {
		err = v.take(ctx, matrix.DefaultState, nil, v.opening.rows)
	}
	if err != nil {
		return []error{err}
	}
	found := v.discoveries(process.info)
	for _, state := range v.States {
		rows := slices.DeleteFunc(slices.Clone(v.opening.rows), func(row matrix.Viewport) bool { return !contract.InRows(state.Rows, row) })
		if state.Applies != nil && !state.Applies(v.page) {
			continue
		} else if len(rows) == 0 {
			v.note(report.Skipped, fmt.Sprintf("the state %s is for none of the chosen viewports", state.Name))
		} else if err := v.take(ctx, state.Name, state.Steps, rows); err != nil {
			errs = append(errs, fmt.Errorf("in the state %s: %w", state.Name, err))
		}
	}
	for _, opener := range found {
		// Nobody asked for this state, so its failure is not the page's.
		if err := v.take(ctx, opener.state, opener.steps(), opener.viewports); err != nil {
			v.note(report.Undecided, fmt.Sprintf("the state %s was not audited in full: %s", opener.state, err))
		}
	}
	if v.Sweep != nil {
		errs = append(errs, v.sweepWidths(ctx))
	}
	return append(errs, ctx.Err())
}

func (v *visit) take(ctx context.Context, state string, steps []contract.Step, rows []matrix.Viewport) error {
	cells, err := withRetry(ctx, v.Runner, 0, func(ctx context.Context, process *renderer) ([]judgedCell, error) {
		return v.measure(ctx, process, pass{state, steps, rows, v.opening.chrome, v.opening.ownScreens})
	})
	v.cells = append(v.cells, cells...)
	return err
}

func (v *visit) note(kind report.SkipKind, reason string) {
	v.gaps = append(v.gaps, report.Skip{Target: v.where.target, Kind: kind, Reason: v.where.inUsersTerms(reason)})
}

func (v *visit) plan(p pass) (cells []judgedCell) {
	categories := v.Options.Audit.Categories
	if len(categories) == 0 {
		categories = matrix.Categories()
	}
	for _, row := range p.rows {
		for _, cell := range p.cells(row, categories) {
			cell.State = p.state
			cells = append(cells, judgedCell{cell: cell, rank: len(v.cells) + len(cells)})
		}
	}
	return cells
}

// open begins a session on the page, which takes the set-up steps and then these.
func (v *visit) open(ctx context.Context, process *renderer, steps []contract.Step) (contract.Session, func(), error) {
	access := v.access
	access.Steps = slices.Concat(v.page.Steps, v.Setup, steps)
	ctx, cancel := v.limit(ctx)
	defer cancel()
	return process.open(ctx, access)
}

// closeTime bounds the closing of a session, which may follow a timeout.
const closeTime = time.Second

// open refuses a target that the renderer would measure as something else.
func (r *renderer) open(ctx context.Context, target contract.Target) (session contract.Session, closeSession func(), err error) {
	if len(target.Steps) > 0 && !r.info.Can(contract.StepsTaken) {
		return nil, nil, fmt.Errorf("the renderer %s takes no steps: use another, or leave the steps out", r.info.Name)
	}
	if isLoggedIn(target) && !r.info.Can(contract.Logins) {
		return nil, nil, fmt.Errorf("the renderer %s cannot log in: use another, or leave the login out", r.info.Name)
	}
	session, err = r.Open(ctx, target)
	return session, func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeTime)
		defer cancel()
		_ = session.Close(ctx)
	}, err
}

func plainCell(row matrix.Viewport) matrix.Cell {
	return matrix.Plan(row, []matrix.Category{matrix.Overflow})[0]
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/merge"
	"github.com/koder-dev/koder-audit/internal/engine/pace"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/engine/sweep"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

// pageAudit is the audit of one page, in all its layout states.
type pageAudit struct {
	options   *Options
	renderers *supervisor.Supervisor
	slots     *pace.Slots
	page      targets.Page
	where     location.Location
	access    contract.Target

	recorder  *recording.Recorder
	album     judging.Album
	selectors selectorCheck
	results   []*judging.Result
	swept     *sweep.Sweep
	// snapshotsBefore are the page's files as its audit began.
	snapshotsBefore snapshot.Versions
	// steps lead to each layout state that has been audited.
	steps map[string][]contract.Step
	// skipped holds the skips that concern no one cell.
	skipped []report.Skip

	// hasOwnViewport is set for a story that is meant for one size.
	hasOwnViewport          bool
	sawStory, sawEmptyStory atomic.Bool
}

// run goes on after a layout state that fails, but not after a page that does.
func (a *pageAudit) run(ctx context.Context) (errs []error) {
	renderer, err := a.renderers.Current(ctx)
	if err != nil {
		return []error{err}
	}
	if a.options.Record != "" {
		a.recorder = recording.New(a.page.Name, renderer.Info)
	}
	a.listSnapshots()
	if a.isStory() {
		if err := a.readStory(ctx, renderer.Info); err != nil {
			return []error{err}
		}
	}
	screens, err := a.screens(ctx, renderer.Info)
	if err == nil {
		err = a.auditState(ctx, matrix.DefaultState, nil, screens)
	}
	switch {
	case errors.Is(err, errManager):
		a.results, a.recorder = nil, nil
		a.skip(report.InTarget, errManager.Error())
		return nil
	case err != nil:
		return []error{err}
	case a.sawEmptyStory.Load() && !a.sawStory.Load():
		a.results = nil
		return []error{errEmptyStory}
	}
	discovered := a.discoverStates(renderer.Info)
	errs = append(errs, a.auditSeams(ctx))
	for _, state := range a.options.States {
		if !state.AppliesTo(a.page) {
			continue
		} else if len(screens.For(state)) == 0 {
			a.skip(report.InStates, fmt.Sprintf("the state %s is for none of the chosen viewports", state.Name))
		} else if err := a.auditState(ctx, state.Name, state.Steps, screens.For(state)); err != nil {
			errs = append(errs, fmt.Errorf("in the state %s: %w", state.Name, err))
		}
	}
	for _, state := range discovered {
		// Nobody asked for this state, so its failure is not the page's.
		if err := a.auditState(ctx, state.Name, state.Steps(), screens.At(state.Viewports)); err != nil {
			a.skip(report.InStates, fmt.Sprintf("the state %s was not audited in full: %s", state.Name, err)).Kind = report.Undecided
		}
	}
	if a.options.Sweep != nil {
		errs = append(errs, a.sweep(ctx))
	}
	return append(errs, ctx.Err())
}

func (a *pageAudit) screens(ctx context.Context, info contract.Info) (plan.Screens, error) {
	screens, skipped, err := chooseScreens(a.options, info, func() (plan.Screens, error) {
		return supervisor.Retry(ctx, a.renderers, a.options.Timeout, func(ctx context.Context, renderer *supervisor.Renderer) (plan.Screens, error) {
			return askForScreens(ctx, renderer, a.target(nil))
		})
	})
	if a.hasOwnViewport {
		// A zoom is a viewport of another size.
		screens = screens.At(a.options.Viewports)
	}
	for _, skip := range skipped {
		skip.Target = a.where.Target
		a.skipped = append(a.skipped, skip)
	}
	return screens, err
}

func (a *pageAudit) auditState(ctx context.Context, state string, steps []contract.Step, screens plan.Screens) error {
	cells := screens.Cells(state, a.options.Audit)
	a.steps[state] = steps
	results, err := supervisor.Retry(ctx, a.renderers, 0, func(ctx context.Context, renderer *supervisor.Renderer) ([]*judging.Result, error) {
		results := judging.Pending(cells, len(a.results))
		return results, judging.Share(ctx, a.slots, results, func(ctx context.Context, part iter.Seq[*judging.Result]) error {
			live, closeSession, err := a.open(ctx, renderer, steps)
			if err != nil {
				return err
			}
			defer closeSession()
			session := a.stateSession(renderer.Info, live, state)
			session.Rules.CompareAt = comparedWith(screens.Viewports(), a.suitsAnySize(renderer.Info, state))
			return judging.Cells(ctx, session, part)
		})
	})
	a.results = append(a.results, results...)
	return err
}

func (a *pageAudit) sweep(ctx context.Context) error {
	swept, err := supervisor.Retry(ctx, a.renderers, 0, func(ctx context.Context, renderer *supervisor.Renderer) (*sweep.Sweep, error) {
		live, closeSession, err := a.open(ctx, renderer, nil)
		if err != nil {
			return nil, err
		}
		defer closeSession()
		session := a.session(renderer.Info, live)
		session.Rules.CompareAt = comparedWith(a.options.Viewports, true)
		return sweep.Run(ctx, session, *a.options.Sweep, len(a.results))
	})
	if err != nil {
		return fmt.Errorf("in the sweep: %w", err)
	}
	a.swept = swept
	return nil
}

// target is the page with the set-up steps, and then these.
func (a *pageAudit) target(steps []contract.Step) contract.Target {
	target := a.access
	target.Steps = slices.Concat(target.Steps, a.options.Setup, steps)
	return target
}

func (a *pageAudit) open(ctx context.Context, renderer *supervisor.Renderer, steps []contract.Step) (contract.Session, func(), error) {
	ctx, cancel := supervisor.Limit(ctx, a.options.Timeout)
	defer cancel()
	return renderer.Open(ctx, a.target(steps))
}

// session says how the page's cells are judged, whatever they are for.
func (a *pageAudit) session(info contract.Info, target contract.Session) judging.Session {
	session := judging.Session{Info: info, Target: target, Rules: a.options.Audit, Prepare: a.checkNotices, Collectors: []judging.Collector{collectShape}}
	if a.options.Pictures {
		camera, _ := target.(contract.Photographer)
		if !info.Can(contract.Screenshots) {
			camera = nil
		}
		session.Collectors = append(session.Collectors, a.album.Pictures(camera))
	}
	return session
}

// stateSession is session for the cells of a layout state, which may also be recorded, kept as snapshots, and searched
// for more states.
func (a *pageAudit) stateSession(info contract.Info, target contract.Session, state string) judging.Session {
	session := a.session(info, target)
	if a.recorder != nil {
		session.Target = a.recorder.Wrap(target)
	}
	var first []judging.Collector
	if a.options.Snapshots.Folder != "" {
		first = append(first, judging.Snapshots(info, session.Target))
	}
	if a.options.Discover && state == matrix.DefaultState && info.Can(contract.Surveys) {
		first = append(first, judging.Openers(target, a.where.InUsersTerms))
	}
	if info.Can(inpage.TrySelectors.Needs) {
		first = append(first, a.selectors.collector(target))
	}
	// Pictures come last, since they scroll the page.
	session.Collectors = append(first, session.Collectors...)
	return session
}

func (a *pageAudit) checkNotices(measurement *contract.Measurement) error {
	if err := a.options.Login.CheckStillLoggedIn(a.access.Credentials, measurement.Notices); err != nil {
		return err
	}
	for i, notice := range measurement.Notices {
		// A message may cut an address short, in mid-secret.
		measurement.Notices[i].Subject, measurement.Notices[i].Detail = a.where.Secrets.Hide(notice.Subject), a.where.Secrets.Hide(notice.Detail)
	}
	return a.noteStory(measurement)
}

// skip adds one, which the caller may then fill in.
func (a *pageAudit) skip(scope report.SkipScope, reason string) *report.Skip {
	a.skipped = append(a.skipped, report.Skip{Target: a.where.Target, Kind: report.Skipped, Scope: scope, Reason: a.where.InUsersTerms(reason)})
	return &a.skipped[len(a.skipped)-1]
}

// finish makes the page's part of the report. Only a page with no errors is stored, or compared with its snapshots.
func (a *pageAudit) finish(ctx context.Context, errs []error) report.Report {
	complete := errors.Join(errs...) == nil
	part := merge.Page(a.where, a.results, a.swept, complete)
	part.Skipped = append(part.Skipped, a.skipped...)
	a.selectors.addTo(&part, complete)
	for i := range part.Targets {
		part.Targets[i].Discovered, part.Targets[i].Errors = a.discoveredStates(), a.unreportedErrors()
	}
	if complete {
		errs = []error{a.checkSnapshots(&part), a.saveRecording()}
	}
	for _, err := range errs {
		if err != nil && ctx.Err() != nil {
			part.Incomplete = true
		} else if err != nil {
			part.Failures = append(part.Failures, report.Failure{Target: a.page.Name, Message: a.where.InUsersTerms(err.Error())})
		}
	}
	return part
}

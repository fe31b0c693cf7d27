package conformance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance/scenariofile"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/scenarios"
)

var initialClock, _ = time.Parse(time.RFC3339, scenariofile.InitialClock)

// observations are the methods that leave the screen as it was.
var observations = []string{
	"capabilities", "currentPage", "pageContent", "dataRows", "formValues", "lastMessage", "themeConfig", "currentUser", "setSeed",
	"answerConfirms", "confirmPrompts", "listView", "formView", "kanbanView", "chartView", "helpText", "tourStep",
}

// scenarioRun is one scenario on one renderer. It forwards the scenario's calls, and checks the screen after every step.
type scenarioRun struct {
	*Runner
	dispatch   driverwire.Call
	transcript []call
	// mount holds the params of the mount that is in force, and is nil when there is none.
	mount json.RawMessage
	app   outline

	screens []engine.Judged
	seen    []digest
	// failure is kept here so that the scenario cannot hide it by ignoring an error.
	failure error
	// crashed is set once the renderer has hung or crashed.
	crashed bool
}

// unmeasured is an error that says nothing about the renderer's behaviour, such as a surface's failure to return a tree.
type unmeasured struct{ error }

// partialPass ends a scenario that passed, but could not do all of its steps.
type partialPass struct{ error }

func (p *scenarioRun) run(ctx context.Context, scenario scenarios.Scenario) Result {
	// The embedding hides DebugInspect.
	driver := struct{ driverwire.FullDriver }{driverwire.Call(p.step).Driver()}
	err := runScenario(ctx, scenario, driver)
	result := Result{Renderer: p.Name, Status: Passed, transcript: p.transcript}
	if step, ok := errors.AsType[*scenariofile.StepError](err); ok {
		result.FailedStep = step.Number
	}
	// The scenario's own error may add the step's place to the failure.
	if !errors.Is(err, p.failure) {
		err = cmp.Or(p.failure, err)
	}
	if note, ok := errors.AsType[partialPass](err); ok {
		result.Reason, err = note.Error(), nil
	}
	if _, unmounting := p.send(context.WithoutCancel(ctx), "unmount", nil); err == nil && unmounting != nil {
		err = fmt.Errorf("the closing unmount failed: %w", unmounting)
	}
	if len(p.screens) > 0 {
		geometry := p.surface.Report(scenario.Name, p.screens)
		result.Geometry = geometryOf(geometry, len(p.screens))
		if err == nil && geometry.ExitCode() != report.ExitClean {
			err = errors.New("the geometry audit found errors")
		} else if err == nil && result.Geometry.Cells == 0 {
			err = unmeasured{errors.New("the geometry audit could check nothing: see its skipped checks")}
		}
	}
	if err != nil && ctx.Err() != nil {
		err = unmeasured{errInterrupted}
	}
	if err != nil {
		result.fail(err)
	}
	return result
}

func runScenario(ctx context.Context, scenario scenarios.Scenario, driver contract.Driver) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the scenario panicked: %v", value)
		}
	}()
	if err := driver.SetSeed(ctx, 0); err != nil {
		return err
	}
	if err := driver.SetClock(ctx, initialClock); err != nil {
		return err
	}
	if err := driver.Mount(ctx, scenario.Spec()); err != nil {
		return err
	}
	return scenario.Run(ctx, driver)
}

func (r *Result) fail(err error) {
	r.Status, r.Reason, r.Steps = Failed, err.Error(), stepsOf(r.transcript)
	if mismatch, ok := errors.AsType[*scenarios.Mismatch](err); ok {
		r.Reason, r.Expected, r.Actual = mismatch.What, mismatch.Expected, mismatch.Actual
	} else if _, ok := errors.AsType[unmeasured](err); ok {
		r.Status = Unjudged
	}
}

func geometryOf(judged report.Report, screens int) *Geometry {
	return &Geometry{Screens: screens, Cells: judged.Summary().Cells, Findings: judged.Findings, Exemptions: judged.Exemptions, Skipped: judged.Skipped}
}

// step makes one of the scenario's calls.
func (p *scenarioRun) step(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := p.record(ctx, method, params, false)
	if method == "mount" || method == "unmount" {
		p.mount = nil
	}
	if method == "mount" && err == nil {
		p.mount, p.app = params, outlineOf(params)
	} else if method == "mount" && p.UsersApps && driverwire.IsRefusal(err) {
		p.failure = unmeasured{fmt.Errorf("the app was not mounted: %w", err)}
	}
	if (err == nil || driverwire.IsRefusal(err)) && p.mount != nil && !slices.Contains(observations, method) {
		p.failure = p.observe(ctx)
	}
	return result, cmp.Or(p.failure, err)
}

func (p *scenarioRun) record(ctx context.Context, method string, params json.RawMessage, byRunner bool) (json.RawMessage, error) {
	if p.failure != nil {
		return nil, p.failure
	}
	result, err := p.send(ctx, method, params)
	p.transcript = append(p.transcript, call{method: method, params: params, result: result, err: err, byRunner: byRunner})
	if err != nil && !driverwire.IsRefusal(err) {
		p.failure = err
	}
	return result, err
}

func (p *scenarioRun) send(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := withTimeout(ctx, p.Timeout, method, func(ctx context.Context) (json.RawMessage, error) { return p.dispatch(ctx, method, params) })
	p.noteCrash(err)
	return result, err
}

func (p *scenarioRun) noteCrash(err error) {
	p.crashed = p.crashed || errors.Is(err, contract.ErrCrashed) || errors.Is(err, context.DeadlineExceeded)
}

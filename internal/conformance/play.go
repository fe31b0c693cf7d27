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
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/scenarios"
)

var startOfTime = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// observations are the methods that leave the screen as it was.
var observations = []string{"capabilities", "currentPage", "pageContent", "dataRows", "formValues", "lastMessage", "themeConfig", "currentUser", "setSeed"}

// play is one scenario on one renderer. It stands between the two, and looks at the screen after every step.
type play struct {
	*Runner
	dispatch   driverwire.Call
	transcript []call
	// mount holds the params of the mount that is in force, and is nil when there is none.
	mount json.RawMessage
	app   outline

	screens []engine.Judged
	seen    []digest
	// fault is a failure that the scenario cannot overrule by ignoring an error.
	fault error
	// lost is set once the renderer has hung or died.
	lost bool
}

// unmeasured is a failure, such as that of a surface to give a tree, which says nothing of the renderer's behaviour.
type unmeasured struct{ error }

// leftOut ends a scenario that passed, but could not do all that it set out to.
type leftOut struct{ error }

func (p *play) perform(ctx context.Context, scenario scenarios.Scenario) Result {
	// The embedding hides DebugInspect.
	driver := struct{ contract.Driver }{driverwire.Call(p.step).Driver()}
	err := tell(ctx, scenario, driver)
	err = cmp.Or(p.fault, err)
	result := Result{Renderer: p.Name, Status: Passed, transcript: p.transcript}
	if note, ok := errors.AsType[leftOut](err); ok {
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
			err = unmeasured{errors.New("the geometry audit could judge nothing: see its skipped checks")}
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

func tell(ctx context.Context, scenario scenarios.Scenario, driver contract.Driver) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("the scenario panicked: %v", value)
		}
	}()
	if err := driver.SetSeed(ctx, 0); err != nil {
		return err
	}
	if err := driver.SetClock(ctx, startOfTime); err != nil {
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
func (p *play) step(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := p.record(ctx, method, params, false)
	if method == "mount" || method == "unmount" {
		p.mount = nil
	}
	if method == "mount" && err == nil {
		p.mount, p.app = params, outlineOf(params)
	} else if method == "mount" && p.UsersApps && driverwire.IsRefusal(err) {
		p.fault = unmeasured{fmt.Errorf("the app was not mounted: %w", err)}
	}
	if err == nil && p.mount != nil && !slices.Contains(observations, method) {
		p.fault = p.look(ctx)
	}
	return result, cmp.Or(p.fault, err)
}

func (p *play) record(ctx context.Context, method string, params json.RawMessage, looked bool) (json.RawMessage, error) {
	if p.fault != nil {
		return nil, p.fault
	}
	result, err := p.send(ctx, method, params)
	p.transcript = append(p.transcript, call{method, params, result, err, looked})
	if err != nil && !driverwire.IsRefusal(err) {
		p.fault = err
	}
	return result, err
}

func (p *play) send(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	result, err := within(ctx, p.Timeout, method, func(ctx context.Context) (json.RawMessage, error) { return p.dispatch(ctx, method, params) })
	p.noteLoss(err)
	return result, err
}

func (p *play) noteLoss(err error) {
	p.lost = p.lost || errors.Is(err, contract.ErrCrashed) || errors.Is(err, context.DeadlineExceeded)
}

package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// stepTimeout is how long a step waits for its element. One that only waits is given twice as long.
	stepTimeout = 5 * time.Second
	// The page has settled before a step, so an element that need not be there is not waited for long.
	optionalTimeout = 500 * time.Millisecond
	stepPoll        = 40 * time.Millisecond
)

// stepElement is what page/steps.js says of a step's element.
type stepElement struct {
	Absent  bool
	Problem string
	Point   geometry.Point
}

// stepError already names its cause.
type stepError struct{ error }

func (e stepError) Unwrap() error { return e.error }

// runSteps leads a page that has just loaded to the target's layout state.
func (v *visit) runSteps(ctx context.Context) error {
	steps := slices.DeleteFunc(slices.Clone(v.session.target.Steps), func(step contract.Step) bool { return !contract.InRows(step.Rows, v.shown.Viewport) })
	for i, step := range steps {
		v.taken = steps[:i+1]
		if isStoryStep(step) {
			if err := v.runStoryStep(ctx, step); err != nil {
				return stepError{fmt.Errorf("at %s, %w", v.shown.Viewport.ID, v.tab.Explain(ctx, err))}
			}
			continue
		}
		// The next step waits for what it needs, and a wait-for says when the page is ready. Waiting longer could
		// outlast a toast that the user wants to audit.
		withTimers := i == len(steps)-1 && step.Action != contract.WaitFor
		if err := v.runStep(ctx, step, withTimers); err != nil {
			return stepError{fmt.Errorf("%s (%s) failed at %s: %w", step.Label, step, v.shown.Viewport.ID, v.tab.Explain(ctx, err))}
		}
	}
	return nil
}

var errLeadsAway = errors.New("it leads to another page")

func (v *visit) runStep(ctx context.Context, step contract.Step, withTimers bool) error {
	var found stepElement
	if step.Action != contract.Press || step.Selector+step.Role+step.Name != "" {
		var err error
		if found, err = v.awaitElement(ctx, step); err != nil || found.Absent {
			return err
		}
	}
	if step.Cautious {
		if err := v.restrict(ctx, false); err != nil {
			return err
		}
	}
	err := v.act(ctx, step, found.Point)
	if err == nil {
		// What input sets off may begin only with the next frame.
		err = v.tab.Call(ctx, nil, "awaitFrame")
	}
	if err == nil {
		err = v.awaitReady(ctx, withTimers)
	}
	if !step.Cautious {
		return v.follow(ctx, err, withTimers)
	}
	var left bool
	if err == nil {
		err = v.tab.Call(ctx, &left, "triedToLeave")
	}
	if left || errors.As(err, new(Navigated)) {
		return errLeadsAway
	}
	return err
}

// restrict keeps the page from sending data or leaving, until it is loaded again.
func (v *visit) restrict(ctx context.Context, socketsToo bool) error {
	return errors.Join(v.tab.Restrict(ctx), v.tab.Call(ctx, nil, "restrict", socketsToo))
}

// awaitElement returns an element that is absent only if the step is optional.
func (v *visit) awaitElement(ctx context.Context, step contract.Step) (stepElement, error) {
	timeout := stepTimeout
	switch {
	case step.Optional || step.Cautious:
		timeout = optionalTimeout
	case step.Action == contract.WaitFor || step.Action == contract.WaitForGone:
		timeout *= 2
	}
	for start := time.Now(); ; time.Sleep(stepPoll) {
		var found stepElement
		err := v.tab.Call(ctx, &found, "ready", map[string]any{"action": step.Action, "selector": step.Selector, "role": step.Role, "name": step.Name})
		switch {
		case err != nil:
			if err := v.follow(ctx, err, false); err != nil {
				return found, err
			}
		case found.Problem == "", step.Optional && found.Absent && (!v.scripted || time.Since(start) > timeout):
			return found, nil
		case time.Since(start) > timeout:
			return found, errors.New(found.Problem)
		}
	}
}

func (v *visit) act(ctx context.Context, step contract.Step, at geometry.Point) error {
	switch step.Action {
	case contract.Click:
		return v.click(ctx, at)
	case contract.Hover:
		v.pointer = &at
		return v.restoreMouse(ctx)
	case contract.Fill:
		return v.fill(ctx, step.Value)
	case contract.Select:
		return v.tab.Call(ctx, nil, "selectOption", step.Value)
	case contract.Press:
		return v.press(ctx, step.Value)
	case contract.Focus, contract.WaitFor, contract.WaitForGone:
		return nil
	}
	return errors.New("this renderer does not support this action")
}

func (v *visit) fill(ctx context.Context, text string) error {
	var typed bool
	if err := v.tab.Call(ctx, &typed, "beginFilling", text); err != nil || !typed {
		return err
	}
	if text == "" {
		return v.press(ctx, "Delete")
	}
	return v.tab.Type(ctx, text)
}

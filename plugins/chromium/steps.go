package chromium

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// stepPatience is how long a step waits for its element. One that only waits is given twice as long.
	stepPatience = 5 * time.Second
	// The page has settled before a step, so an element that need not be there is not waited for long.
	briefPatience = 500 * time.Millisecond
	stepPoll      = 40 * time.Millisecond
)

// readiness is what page/steps.js says of a step's element.
type readiness struct {
	Absent  bool
	Problem string
	Point   geometry.Point
}

// takeSteps leads a page that has just loaded to the target's layout state.
func (s *session) takeSteps(ctx context.Context) error {
	for i, step := range s.target.Steps {
		if !contract.InRows(step.Rows, s.shown.row) {
			continue
		}
		s.stage = i + 1
		if err := s.take(ctx, step); err != nil {
			return stepError{fmt.Errorf("%s (%s) failed at %s: %w", step.Label, step, s.shown.row.ID, s.blame(ctx, err))}
		}
	}
	return nil
}

// stepError has its cause named already.
type stepError struct{ error }

func (s *session) take(ctx context.Context, step contract.Step) error {
	var found readiness
	if step.Action != contract.Press || step.Selector+step.Role+step.Name != "" {
		var err error
		if found, err = s.awaitElement(ctx, step); err != nil || found.Absent {
			return err
		}
	}
	if step.Cautious {
		if err := errors.Join(s.tab.gate.shut(ctx), s.tab.call(ctx, nil, "forbidSubmitting")); err != nil {
			return err
		}
	}
	if err := s.act(ctx, step, found.Point); err != nil {
		return err
	}
	// What input sets off may begin only with the next frame.
	err := s.follow(ctx, s.awaitNavigation(ctx, errors.Join(s.tab.call(ctx, nil, "awaitFrame"), s.settle(ctx))))
	if s.tab.gate.turnedBack() {
		return errors.New("it leads to another page")
	}
	return err
}

// awaitElement returns an element that is absent only if the step is optional.
func (s *session) awaitElement(ctx context.Context, step contract.Step) (readiness, error) {
	patience := stepPatience
	switch {
	case step.Optional || step.Cautious:
		patience = briefPatience
	case step.Action == contract.WaitFor || step.Action == contract.WaitForGone:
		patience *= 2
	}
	// Input lands only within the window.
	if err := send(ctx, s.tab, emulation.SetDeviceMetricsOverride, metricsFor(s.shown, true)); err != nil {
		return readiness{}, err
	}
	for start := time.Now(); ; time.Sleep(stepPoll) {
		found, err := s.lookFor(ctx, step)
		switch {
		case err != nil && lostDocument.MatchString(err.Error()):
			if err := s.follow(ctx, s.awaitNavigation(ctx, err)); err != nil {
				return found, err
			}
		case err != nil || found.Problem == "":
			return found, err
		case step.Optional && found.Absent && (!s.scripted || time.Since(start) > patience):
			return found, nil
		case time.Since(start) > patience:
			return found, errors.New(found.Problem)
		}
	}
}

func (s *session) lookFor(ctx context.Context, step contract.Step) (found readiness, err error) {
	if step.Selector == "" {
		err = s.offerByRole(ctx, step)
	}
	if err == nil {
		err = s.tab.call(ctx, &found, "ready", map[string]any{"action": step.Action, "selector": step.Selector})
	}
	return found, err
}

func (s *session) act(ctx context.Context, step contract.Step, at geometry.Point) error {
	switch step.Action {
	case contract.Click:
		return s.click(ctx, at)
	case contract.Hover:
		s.pointer = &at
		return s.restPointer(ctx)
	case contract.Fill:
		return s.fill(ctx, step.Value)
	case contract.Select:
		return s.tab.call(ctx, nil, "selectOption", step.Value)
	case contract.Press:
		return s.press(ctx, step.Value)
	case contract.Focus, contract.WaitFor, contract.WaitForGone:
		return nil
	}
	return errors.New("this renderer knows no such action")
}

func (s *session) click(ctx context.Context, at geometry.Point) error {
	// Input goes first to the compositor, which learns of the layout with a frame.
	if err := s.tab.call(ctx, nil, "awaitFrame"); err != nil {
		return err
	}
	x, y := at[geometry.X], at[geometry.Y]
	if s.shown.row.Mobile() {
		return errors.Join(
			send(ctx, s.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}}),
			send(ctx, s.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}}),
		)
	}
	s.pointer = &at
	return errors.Join(s.restPointer(ctx),
		send(ctx, s.tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mousePressed", X: x, Y: y, Button: "left", ClickCount: 1}),
		send(ctx, s.tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseReleased", X: x, Y: y, Button: "left", ClickCount: 1}),
	)
}

// restPointer puts the pointer where the steps left it, or else off the page, where it holds no :hover style on.
func (s *session) restPointer(ctx context.Context) error {
	at := geometry.Point{-1, -1}
	if s.pointer != nil {
		at = *s.pointer
	}
	return send(ctx, s.tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: at[geometry.X], Y: at[geometry.Y]})
}

func (s *session) fill(ctx context.Context, text string) error {
	var typed bool
	if err := s.tab.call(ctx, &typed, "beginFilling", text); err != nil || !typed {
		return err
	}
	if text == "" {
		return s.press(ctx, "Delete")
	}
	return send(ctx, s.tab, input.InsertText, input.InsertTextParams{Text: text})
}

package chromium

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// aim is what page/input.js says of a scroller that it has brought into view.
type aim struct {
	Points []geometry.Point
	// Length is the scroller's visible length on the axis.
	Length float64
	// Situation is equal for scrollers on which input must have the same effect.
	Situation string
	// Listens is set when the page's scripts hear the input.
	Listens bool
	// Zoom is the scale at which the whole viewport shows.
	Zoom float64
	// Zoomed is set when only a part of it shows now.
	Zoomed bool
}

// How long a scroller is given to move, in milliseconds. A script may take a moment to start.
const (
	browserReaction = 60
	scriptReaction  = 250
)

const dragLength = 80.0

func (s *session) TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	return guarded(ctx, s, func(ctx context.Context) (contract.ScrollResult, error) {
		var target aim
		if err := s.tab.call(ctx, &target, "aim", node, towards.Axis, towards.End); err != nil {
			return contract.Untried, err
		}
		key := fmt.Sprint(target.Situation, towards, s.shown.row.Mobile())
		if target.Listens || s.target.Fresh {
			key += fmt.Sprint(s.shown.row, s.shown.textScale)
		}
		result, known := s.scrollAnswers[key]
		var err error
		if !known && len(target.Points) > 0 {
			result, err = s.push(ctx, target, towards, 2)
			if result == contract.Stuck && err == nil {
				result, err = s.pushAgain(ctx, node, towards)
			}
			s.scrollAnswers[key] = result
			s.disturbed = s.disturbed || target.Listens
		}
		return result, errors.Join(err, s.tab.call(ctx, nil, "restoreOffsets"))
	})
}

// pushAgain follows a failure, which is not believed at once: the page may have answered our scrolling by moving
// things, and a handler may take a quick drag for a swipe.
func (s *session) pushAgain(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	var target aim
	if err := s.tab.call(ctx, &target, "aim", node, towards.Axis, towards.End); err != nil || len(target.Points) == 0 {
		return contract.Untried, err
	}
	target.Points = target.Points[:1]
	return s.push(ctx, target, towards, 6)
}

func (s *session) push(ctx context.Context, target aim, towards geometry.Edge, steps int) (result contract.ScrollResult, err error) {
	// Input lands only within the window.
	if err := send(ctx, s.tab, emulation.SetDeviceMetricsOverride, metricsFor(s.shown, true)); err != nil {
		return contract.Untried, err
	}
	if target.Zoomed {
		// Zoomed in, a finger would pan the view before it scrolled anything.
		if err := send(ctx, s.tab, emulation.SetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: target.Zoom}); err != nil {
			return contract.Untried, err
		}
		defer func() { err = errors.Join(err, send(ctx, s.tab, emulation.ResetPageScaleFactor, cdp.Empty{})) }()
	}
	var direction geometry.Point
	direction[towards.Axis] = float64(2*towards.End - 1)
	gesture := func(point geometry.Point) (bool, error) {
		if s.shown.row.Mobile() {
			return s.drag(ctx, target, point, direction, steps)
		}
		return s.turnWheel(ctx, target, point, direction)
	}
	for _, point := range target.Points {
		// Input goes first to the compositor, which learns of the layout with a frame.
		if err := s.tab.call(ctx, nil, "awaitFrame"); err != nil {
			return contract.Untried, err
		}
		if moved, err := gesture(point); err != nil || moved {
			return contract.Moved, err
		}
	}
	return contract.Stuck, nil
}

func (s *session) moved(ctx context.Context, target aim) (moved bool, err error) {
	reaction := browserReaction
	if target.Listens {
		reaction = scriptReaction
	}
	err = s.tab.call(ctx, &moved, "awaitMovement", reaction)
	return moved, err
}

// turnWheel turns by a whole view, since a scroller that snaps would undo less.
func (s *session) turnWheel(ctx context.Context, target aim, at, direction geometry.Point) (bool, error) {
	// The typed parameters would leave out a delta of 0, which the browser insists on.
	err := s.tab.target.Call(ctx, input.CommandDispatchMouseEvent, map[string]any{
		"type": "mouseWheel", "x": at[geometry.X], "y": at[geometry.Y],
		"deltaX": direction[geometry.X] * target.Length, "deltaY": direction[geometry.Y] * target.Length,
	}, nil)
	if err != nil {
		return false, err
	}
	moved, err := s.moved(ctx, target)
	return moved, errors.Join(err, s.restPointer(ctx))
}

// drag looks before the finger lifts, while a scroller that snaps is still displaced. Cancelling the touch then
// leaves no fling behind.
func (s *session) drag(ctx context.Context, target aim, from, direction geometry.Point, steps int) (bool, error) {
	touch := func(kind input.DispatchTouchEventType, distances ...float64) error {
		points := []*input.TouchPoint{}
		for _, distance := range distances {
			distance /= target.Zoom
			points = append(points, &input.TouchPoint{X: from[geometry.X] - direction[geometry.X]*distance, Y: from[geometry.Y] - direction[geometry.Y]*distance})
		}
		return send(ctx, s.tab, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	err := touch("touchStart", 0)
	for step := 1; err == nil && step <= steps; step++ {
		err = touch("touchMove", dragLength*float64(step)/float64(steps))
	}
	if err != nil {
		return false, err
	}
	moved, err := s.moved(ctx, target)
	if err != nil || moved || !target.Listens {
		return moved, errors.Join(err, touch("touchCancel"))
	}
	// A script may wait for the end of a swipe.
	if err := touch("touchEnd"); err != nil {
		return false, err
	}
	return s.moved(ctx, target)
}

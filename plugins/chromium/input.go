package chromium

import (
	"context"
	"errors"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
)

func (t *tab) dispatch(ctx context.Context, method string, params any) error {
	if err := t.sizeWindow(ctx); err != nil {
		return err
	}
	return t.command(ctx, method, params, nil)
}

func (t *tab) Wheel(ctx context.Context, at, by geometry.Point) error {
	// The typed parameters would leave out a delta of 0, which the browser insists on.
	return t.dispatch(ctx, input.CommandDispatchMouseEvent, map[string]any{
		"type": "mouseWheel", "x": at[geometry.X], "y": at[geometry.Y], "deltaX": by[geometry.X], "deltaY": by[geometry.Y],
	})
}

func (t *tab) Mouse(ctx context.Context, phase browser.Phase, at geometry.Point) error {
	event := map[browser.Phase]input.DispatchMouseEventParams{
		browser.Hover: {Type: "mouseMoved"},
		browser.Down:  {Type: "mousePressed", Button: "left", Buttons: 1, ClickCount: 1},
		browser.Drag:  {Type: "mouseMoved", Button: "left", Buttons: 1},
		browser.Up:    {Type: "mouseReleased", Button: "left", ClickCount: 1},
	}[phase]
	event.X, event.Y = at[geometry.X], at[geometry.Y]
	if at == browser.OffPage {
		return send(ctx, t, input.DispatchMouseEvent, event)
	}
	return t.dispatch(ctx, input.CommandDispatchMouseEvent, event)
}

func (t *tab) Touch(ctx context.Context, phase browser.Phase, at geometry.Point) error {
	kinds := map[browser.Phase]input.DispatchTouchEventType{browser.Down: "touchStart", browser.Drag: "touchMove", browser.Up: "touchEnd", browser.Cancel: "touchCancel"}
	event := input.DispatchTouchEventParams{Type: kinds[phase], TouchPoints: []*input.TouchPoint{}}
	if phase == browser.Down || phase == browser.Drag {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[geometry.X], Y: at[geometry.Y]})
	}
	return t.dispatch(ctx, input.CommandDispatchTouchEvent, event)
}

func (t *tab) Zoom(ctx context.Context, scale float64) error {
	if scale == 0 {
		return send(ctx, t, emulation.ResetPageScaleFactor, cdp.Empty{})
	}
	// Without the means to restore the scale, it must not be changed.
	err := send(ctx, t, emulation.ResetPageScaleFactor, cdp.Empty{})
	if err == nil {
		err = t.dispatch(ctx, emulation.CommandSetPageScaleFactor, emulation.SetPageScaleFactorParams{PageScaleFactor: scale})
	}
	if errors.As(err, new(missingMethod)) {
		return errors.ErrUnsupported
	}
	return errors.Join(err, t.Call(ctx, nil, "awaitFrame"))
}

// modifierBits are the protocol's.
var modifierBits = map[string]int64{"Alt": 1, "Control": 2, "Meta": 4, "Shift": shiftBit}

const shiftBit = 8

func (t *tab) Press(ctx context.Context, chord browser.Chord) error {
	key := chord.Key
	up := input.DispatchKeyEventParams{Type: "keyUp", Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows}
	for _, name := range chord.Modifiers {
		up.Modifiers |= modifierBits[name]
	}
	if key.Shift {
		up.Modifiers |= shiftBit
	}
	down := up
	down.Type = "keyDown"
	if up.Modifiers&^shiftBit == 0 {
		down.Text = key.Text
	}
	return errors.Join(send(ctx, t, input.DispatchKeyEvent, down), send(ctx, t, input.DispatchKeyEvent, up))
}

func (t *tab) Type(ctx context.Context, text string) error {
	if err := sendIfOffered(ctx, t, input.InsertText, input.InsertTextParams{Text: text}); err != nil || !t.surface.lacks(input.CommandInsertText) {
		return err
	}
	for _, letter := range strings.ReplaceAll(text, "\n", "\r") {
		if err := send(ctx, t, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "char", Text: string(letter)}); err != nil {
			return err
		}
	}
	return nil
}

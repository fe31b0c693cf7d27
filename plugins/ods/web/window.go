package web

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

//go:embed page/reader.js
var readerScript string

// The window is small, since all of it is painted after each input.
const (
	windowWidth  = 480
	windowHeight = 320
)

// window is the tab that the driver works in, with the mouse and the keyboard.
type window struct{ tab *chromedp.Target }

func openWindow(ctx, browser context.Context, url string) (*window, error) {
	tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithRuntimeDisabled())
	defer context.AfterFunc(ctx, closeTab)()
	err := chromedp.Do(tab, chromedp.Navigate(url))
	w := &window{tab: chromedp.FromContext(tab).Target}
	if err == nil {
		err = errors.Join(
			w.send(ctx, emulation.CommandSetDeviceMetricsOverride, map[string]any{"width": windowWidth, "height": windowHeight, "deviceScaleFactor": 1, "mobile": false}),
			w.send(ctx, emulation.CommandSetFocusEmulationEnabled, map[string]any{"enabled": true}),
			w.evaluate(ctx, nil, readerScript+";0"),
		)
	}
	if err != nil {
		closeTab()
		return nil, fmt.Errorf("cannot open the app in the browser: %w", err)
	}
	return w, nil
}

func (w *window) send(ctx context.Context, method string, params map[string]any) error {
	return w.tab.Call(ctx, method, params, nil)
}

// evaluate takes a result that may be nil.
func (w *window) evaluate(ctx context.Context, result any, script string) error {
	var answer runtime.EvaluateResult
	err := w.tab.Call(ctx, runtime.CommandEvaluate, runtime.EvaluateParams{Expression: script, ReturnByValue: new(true), AwaitPromise: new(true)}, &answer)
	switch {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		message, _, _ := strings.Cut(answer.Result.Description, "\n")
		return errors.New(strings.TrimPrefix(message, "Error: "))
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Result.Value, result)
}

func (w *window) redraw(ctx context.Context) error {
	return w.evaluate(ctx, nil, "odsApp.redraw(), odsApp.drawn()")
}

func (w *window) awaitDrawing(ctx context.Context) error {
	return w.evaluate(ctx, nil, "odsApp.drawn()")
}

func (w *window) Read(ctx context.Context) (*ui.Node, error) {
	var text string
	// The protocol is far quicker with one string than with a deep object.
	if err := w.evaluate(ctx, &text, "JSON.stringify(odsReader.read())"); err != nil {
		return nil, err
	}
	screen := &ui.Node{}
	return screen, json.Unmarshal([]byte(text), screen)
}

// mouse sends events to a point on the node.
func (w *window) mouse(ctx context.Context, node *ui.Node, events ...string) error {
	var at struct{ X, Y float64 }
	if err := w.evaluate(ctx, &at, fmt.Sprintf("odsReader.aim(%q)", node.ID)); err != nil {
		return fmt.Errorf("the %s %q: %w", node.Role, node.Text, err)
	}
	for _, event := range events {
		if err := w.send(ctx, input.CommandDispatchMouseEvent, map[string]any{"type": event, "x": at.X, "y": at.Y, "button": "left", "clickCount": 1}); err != nil {
			return err
		}
	}
	return nil
}

func (w *window) Press(ctx context.Context, control *ui.Node) error {
	if err := w.mouse(ctx, control, "mousePressed", "mouseReleased"); err != nil {
		return err
	}
	return w.awaitDrawing(ctx)
}

func (w *window) Drag(ctx context.Context, grip, column *ui.Node) error {
	if err := w.mouse(ctx, grip, "mousePressed"); err != nil {
		return err
	}
	if err := w.mouse(ctx, column, "mouseMoved", "mouseReleased"); err != nil {
		return err
	}
	return w.awaitDrawing(ctx)
}

const controlKey = 2

func (w *window) Type(ctx context.Context, field *ui.Node, text string) error {
	err := w.mouse(ctx, field, "mousePressed", "mouseReleased")
	if err == nil && field.Text != "" {
		// The command is named because the keys for it differ between systems.
		err = w.key(ctx, map[string]any{"key": "a", "modifiers": controlKey, "commands": []string{"selectAll"}})
	}
	if err != nil {
		return err
	}
	if text == "" {
		err = w.key(ctx, map[string]any{"key": "Backspace", "windowsVirtualKeyCode": '\b'})
	} else {
		err = w.send(ctx, input.CommandInsertText, map[string]any{"text": text})
	}
	return errors.Join(err, w.awaitDrawing(ctx))
}

func (w *window) key(ctx context.Context, params map[string]any) error {
	params["type"] = "keyDown"
	down := w.send(ctx, input.CommandDispatchKeyEvent, params)
	return errors.Join(down, w.send(ctx, input.CommandDispatchKeyEvent, map[string]any{"type": "keyUp", "key": params["key"]}))
}

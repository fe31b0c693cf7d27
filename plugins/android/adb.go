package android

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

const (
	// maxSwipes limits the swipes towards each end of a list, which may have none.
	maxSwipes = 6
	swipeTime = "250"
)

// device is a phone that adb reaches. With no serial, it is the only one.
type device struct{ program, serial string }

func (d device) run(ctx context.Context, args ...string) (string, error) {
	if d.serial != "" {
		args = append([]string{"-s", d.serial}, args...)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, d.program, args...)
	// adb may leave a server behind that holds its output open.
	command.Stderr, command.WaitDelay = &stderr, time.Second
	output, err := command.Output()
	switch _, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return string(output), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case exited:
		return "", fmt.Errorf("adb failed (%.200s): check \"adb devices\"", strings.TrimSpace(stderr.String()))
	}
	return "", fmt.Errorf("cannot run %s: install Android's platform tools, or give its path as the option adb", d.program)
}

func (d device) dump(ctx context.Context) ([]*native.Element, error) {
	text, err := d.run(ctx, "exec-out", "uiautomator", "dump", "/dev/tty")
	if err != nil {
		return nil, err
	} else if !strings.Contains(text, "<hierarchy") {
		return nil, fmt.Errorf("uiautomator gave no dump (%.200s): unlock the device, and let its animations end", strings.TrimSpace(text))
	}
	return parseHierarchy(text)
}

func (d device) capture(ctx context.Context, options map[string]string) (*native.Dump, error) {
	dumpsys, err := d.run(ctx, "shell", "dumpsys", "window", "displays")
	if err != nil {
		return nil, err
	}
	if options[native.InsetsOption] != "" && !strings.Contains(dumpsys, "InsetsState") {
		dumpsys = ""
	}
	windows, err := d.dump(ctx)
	if err == nil && mainScroller(windows) != nil {
		windows, err = d.scrollThrough(ctx, windows)
	}
	if err != nil {
		return nil, err
	}
	return assemble(windows, dumpsys, options)
}

// mainScroller is the largest that may scroll up and down. Nothing is swiped sideways, which could delete a row.
func mainScroller(windows []*native.Element) (largest *native.Element) {
	for _, window := range windows {
		window.Walk(func(e *native.Element) {
			isSheet := strings.Contains(strings.ToLower(e.ID), "sheet")
			if e.Overflow[geometry.Y] == geometry.Scrolls && !isSheet && (largest == nil || e.Box.Area() > largest.Box.Area()) {
				largest = e
			}
		})
	}
	return largest
}

// scrollThrough gives the screen with its main scroller at its start, and in that scroller, one screenful further down,
// what shows at its end. A dump has no offsets, and all between the two ends has been scrolled past.
func (d device) scrollThrough(ctx context.Context, windows []*native.Element) ([]*native.Element, error) {
	start, up, err := d.swipeToEnd(ctx, windows, geometry.Top)
	if err != nil {
		return nil, err
	}
	end, down, err := d.swipeToEnd(ctx, start, geometry.Bottom)
	if err != nil {
		return nil, err
	}
	first, last := mainScroller(start), mainScroller(end)
	for range down {
		if err := d.swipe(ctx, last.Box, geometry.Top); err != nil {
			return nil, err
		}
	}
	if first.Swiped = contract.Moved; up+down == 0 {
		first.Swiped = contract.Stuck
	}
	if down == 0 || max(up, down) == maxSwipes || first.Box[geometry.Y].Hi != last.Box[geometry.Y].Hi {
		return start, nil
	}
	distance := first.Box.Height()
	for _, child := range last.Children {
		child.Walk(func(e *native.Element) { e.Box = e.Box.Shift(geometry.Point{0, distance}) })
	}
	first.Children, first.Range = append(first.Children, last.Children...), geometry.NewInsets(0, 0, distance, 0)
	first.Flags &^= geometry.OpenEnded
	first.Overflow[geometry.X] = geometry.Spills
	return start, nil
}

// swipeToEnd also returns how many swipes changed the scroller.
func (d device) swipeToEnd(ctx context.Context, windows []*native.Element, towards geometry.Edge) ([]*native.Element, int, error) {
	for count := range maxSwipes {
		before := mainScroller(windows)
		if err := d.swipe(ctx, before.Box, towards); err != nil {
			return nil, 0, err
		}
		next, err := d.dump(ctx)
		if err != nil {
			return nil, 0, err
		}
		now := mainScroller(next)
		if now == nil || now.Kind != before.Kind || now.ID != before.ID {
			return nil, 0, errors.New("a swipe led to another screen: save a dump of the one that you mean, and audit that file")
		}
		if outline(now) == outline(before) {
			return next, count, nil
		}
		windows = next
	}
	return windows, maxSwipes, nil
}

// swipe keeps to the middle of the box, clear of the system's own gestures.
func (d device) swipe(ctx context.Context, box geometry.Rect, towards geometry.Edge) error {
	at := func(axis geometry.Axis, share float64) string {
		return strconv.Itoa(int(box[axis].Lo + share*box[axis].Len()))
	}
	x, from, to := at(geometry.X, 0.5), at(geometry.Y, 0.75), at(geometry.Y, 0.25)
	if towards == geometry.Top {
		from, to = to, from
	}
	_, err := d.run(ctx, "shell", "input", "swipe", x, from, x, to, swipeTime)
	return err
}

func outline(scroller *native.Element) string {
	var text strings.Builder
	scroller.Walk(func(e *native.Element) { fmt.Fprintln(&text, e.Kind, e.Box, e.Text) })
	return text.String()
}

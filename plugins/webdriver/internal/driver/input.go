package driver

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
)

// input sends WebDriver actions, which read the same in both protocols.
type input struct {
	perform func(ctx context.Context, source object) error
	// shown is the tab's screen, outside which no action may land.
	shown browser.Screen
	// hovers is set while the mouse is where a step or a trial has put it.
	hovers bool
	wheels int
}

func (in *input) pixelAt(at geometry.Point) (x, y int) {
	return max(0, min(int(at[geometry.X]), in.shown.Width-1)), max(0, min(int(at[geometry.Y]), in.shown.Height-1))
}

func (in *input) Wheel(ctx context.Context, at, by geometry.Point) error {
	// WebKit's driver sends only the change from a wheel's last turn, and turns it back if it is released. So each is a new one.
	in.wheels++
	x, y := in.pixelAt(at)
	return in.perform(ctx, object{"type": "wheel", "id": fmt.Sprint("wheel", in.wheels), "actions": []object{{
		"type": "scroll", "x": x, "y": y, "deltaX": int(by[geometry.X]), "deltaY": int(by[geometry.Y]),
	}}})
}

func (in *input) Mouse(ctx context.Context, phase browser.Phase, at geometry.Point) error {
	leaves := at == browser.OffPage
	if leaves && !in.hovers {
		return nil
	} else if leaves {
		// WebDriver keeps the mouse in the viewport, whose last pixel is the least likely to have a :hover style.
		at = geometry.Point{float64(in.shown.Width), float64(in.shown.Height)}
	}
	in.hovers = !leaves
	x, y := in.pixelAt(at)
	moveTo := func(x int) object { return object{"type": "pointerMove", "x": x, "y": y, "duration": 0} }
	actions := []object{{"type": "pointerUp", "button": 0}}
	switch phase {
	case browser.Hover:
		// A driver drops a move to where the mouse was last, even if that was in another document.
		actions = []object{moveTo(max(x-1, 1-x)), moveTo(x)}
	case browser.Down:
		actions = []object{{"type": "pointerDown", "button": 0}}
	case browser.Drag:
		actions = []object{moveTo(x)}
	case browser.Up, browser.Cancel:
	}
	return in.perform(ctx, object{"type": "pointer", "id": "mouse", "parameters": object{"pointerType": "mouse"}, "actions": actions})
}

// keyCodes are WebDriver's characters for the keys that type none, by their names in KeyboardEvent.key.
var keyCodes = map[string]rune{
	"Cancel": 0xE001, "Help": 0xE002, "Backspace": 0xE003, "Tab": 0xE004, "Clear": 0xE005, "Enter": 0xE006, "Shift": 0xE008,
	"Control": 0xE009, "Alt": 0xE00A, "Pause": 0xE00B, "Escape": 0xE00C, "PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010,
	"Home": 0xE011, "ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014, "ArrowDown": 0xE015, "Insert": 0xE016,
	"Delete": 0xE017, "F1": 0xE031, "F2": 0xE032, "F3": 0xE033, "F4": 0xE034, "F5": 0xE035, "F6": 0xE036, "F7": 0xE037,
	"F8": 0xE038, "F9": 0xE039, "F10": 0xE03A, "F11": 0xE03B, "F12": 0xE03C, "Meta": 0xE03D,
}

func (in *input) Press(ctx context.Context, chord browser.Chord) error {
	names := slices.Clone(chord.Modifiers)
	if chord.Key.Shift && !slices.Contains(names, "Shift") {
		names = append(names, "Shift")
	}
	var downs, ups []object
	for _, name := range append(names, chord.Key.Key) {
		if code, known := keyCodes[name]; known {
			name = string(code)
		} else if utf8.RuneCountInString(name) != 1 {
			return fmt.Errorf("WebDriver cannot press the key %s: use another key, or the renderer chromium", name)
		}
		downs, ups = append(downs, object{"type": "keyDown", "value": name}), append(ups, object{"type": "keyUp", "value": name})
	}
	slices.Reverse(ups)
	return in.performKeys(ctx, append(downs, ups...))
}

func (in *input) TypeKeys(ctx context.Context, text string) error {
	var actions []object
	for _, letter := range text {
		actions = append(actions, object{"type": "keyDown", "value": string(letter)}, object{"type": "keyUp", "value": string(letter)})
	}
	return in.performKeys(ctx, actions)
}

func (in *input) performKeys(ctx context.Context, actions []object) error {
	return in.perform(ctx, object{"type": "key", "id": "keyboard", "actions": actions})
}

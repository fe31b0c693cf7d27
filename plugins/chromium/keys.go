package chromium

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// modifierBits are the protocol's.
var modifierBits = map[string]int64{"alt": 1, "control": 2, "ctrl": 2, "meta": 4, "shift": shiftBit}

const shiftBit = 8

// press takes a key by its name in KeyboardEvent.key, after any modifiers: "Shift+Tab".
func (s *session) press(ctx context.Context, chord string) error {
	var modifiers int64
	for {
		name, rest, _ := strings.Cut(chord, "+")
		bit, isModifier := modifierBits[strings.ToLower(strings.TrimSpace(name))]
		if !isModifier || rest == "" {
			break
		}
		modifiers, chord = modifiers|bit, strings.TrimSpace(rest)
	}
	key := keyNamed(chord)
	if key == nil {
		return fmt.Errorf("no key is called %q: use a name such as Enter, Escape, ArrowDown or Shift+Tab", chord)
	}
	if key.Shift {
		modifiers |= shiftBit
	}
	up := input.DispatchKeyEventParams{Type: "keyUp", Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows, Modifiers: modifiers}
	down := up
	down.Type = "keyDown"
	if modifiers&^shiftBit == 0 {
		down.Text = key.Text
	}
	return errors.Join(send(ctx, s.tab, input.DispatchKeyEvent, down), send(ctx, s.tab, input.DispatchKeyEvent, up))
}

func keyNamed(name string) *kb.Key {
	if letters := []rune(name); len(letters) == 1 {
		return kb.Keys[letters[0]]
	}
	if alias, known := map[string]rune{"space": ' ', "esc": '\x1b', "enter": '\r'}[strings.ToLower(name)]; known {
		return kb.Keys[alias]
	}
	for _, key := range kb.Keys {
		if strings.EqualFold(key.Key, name) {
			return key
		}
	}
	return nil
}

package browser

import (
	"context"
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// Chord is a key, and the modifiers that are held for it.
type Chord struct {
	// Modifiers are named as in KeyboardEvent.key.
	Modifiers []string
	Key       *kb.Key
}

var modifierNames = map[string]string{"alt": "Alt", "control": "Control", "ctrl": "Control", "meta": "Meta", "shift": "Shift"}

// press takes a key by its name in KeyboardEvent.key, after any modifiers: "Shift+Tab".
func (v *visit) press(ctx context.Context, written string) error {
	var chord Chord
	for {
		name, rest, _ := strings.Cut(written, "+")
		modifier, isModifier := modifierNames[strings.ToLower(strings.TrimSpace(name))]
		if !isModifier || rest == "" {
			break
		}
		chord.Modifiers, written = append(chord.Modifiers, modifier), strings.TrimSpace(rest)
	}
	if chord.Key = keyNamed(written); chord.Key == nil {
		return fmt.Errorf("no key is called %q: use a name such as Enter, Escape, ArrowDown or Shift+Tab", written)
	}
	return v.tab.Press(ctx, chord)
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

package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/koder-dev/koder-audit/contract"
)

const waitTime = 10 * time.Second

var (
	keys = map[string]rune{
		"enter": uv.KeyEnter, "tab": uv.KeyTab, "escape": uv.KeyEscape, "esc": uv.KeyEscape, "space": uv.KeySpace, "backspace": uv.KeyBackspace,
		"delete": uv.KeyDelete, "insert": uv.KeyInsert, "home": uv.KeyHome, "end": uv.KeyEnd, "pageup": uv.KeyPgUp, "pagedown": uv.KeyPgDown,
		"up": uv.KeyUp, "down": uv.KeyDown, "left": uv.KeyLeft, "right": uv.KeyRight,
		"f1": uv.KeyF1, "f2": uv.KeyF2, "f3": uv.KeyF3, "f4": uv.KeyF4, "f5": uv.KeyF5, "f6": uv.KeyF6,
		"f7": uv.KeyF7, "f8": uv.KeyF8, "f9": uv.KeyF9, "f10": uv.KeyF10, "f11": uv.KeyF11, "f12": uv.KeyF12,
	}
	modifiers = map[string]uv.KeyMod{"control": uv.ModCtrl, "ctrl": uv.ModCtrl, "alt": uv.ModAlt, "shift": uv.ModShift}
)

func (p *program) runStep(ctx context.Context, step contract.Step) error {
	text := cmp.Or(step.Name, step.Selector)
	switch {
	case step.Action == contract.Press && text+step.Role == "":
		if p.ended || p.hasExited() {
			return errors.New("the program has exited")
		}
		return p.press(step.Value)
	case step.Action != contract.WaitFor && step.Action != contract.WaitForGone || text == "":
		return errors.New(`a terminal takes only { press = "KEY" }, { wait-for = "TEXT" } and { wait-for-gone = "TEXT" }`)
	}
	holds := func(time.Duration) bool { return p.shows(text) == (step.Action == contract.WaitFor) }
	if _, err := p.watch(ctx, waitTime, holds); err != nil || holds(0) || step.Optional {
		return err
	}
	return errors.New("that did not happen")
}

func (p *program) shows(text string) bool {
	for _, l := range p.lines(true) {
		if strings.Contains(l.text(), text) {
			return true
		}
	}
	return false
}

func (p *program) press(chord string) error {
	var key uv.KeyPressEvent
	name := chord
	for {
		modifier, rest, _ := strings.Cut(name, "+")
		if rest == "" || modifiers[strings.ToLower(modifier)] == 0 {
			break
		}
		key.Mod, name = key.Mod|modifiers[strings.ToLower(modifier)], rest
	}
	switch code, named := keys[strings.TrimPrefix(strings.ToLower(name), "arrow")]; {
	case named:
		key.Code = code
	case utf8.RuneCountInString(name) != 1:
		return fmt.Errorf("%q is not a key: give one character, or a name such as Enter, ArrowDown, F2 or Control+c", name)
	case key.Mod == uv.ModShift:
		p.SendText(strings.ToUpper(name))
		return nil
	case key.Mod == 0:
		p.SendText(name)
		return nil
	default:
		key.Code, _ = utf8.DecodeRuneInString(strings.ToLower(name))
	}
	p.SendKey(key)
	return nil
}

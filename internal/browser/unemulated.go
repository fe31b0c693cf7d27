package browser

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
)

// PartialEmulator is a Tab whose browser may turn out to lack a part of what its Traits promise.
type PartialEmulator interface {
	// Unemulated knows of a part once the tab has been given a screen that has it.
	Unemulated() Unemulated
}

// Unemulated lists the parts of a Screen that the browser ignores.
type Unemulated struct {
	SafeArea, Keyboard, TextScale bool
	// TooOld says so if the browser may lack more than it tells.
	TooOld string
}

func (v *visit) unemulated() Unemulated {
	if tab, isPartial := v.tab.(PartialEmulator); isPartial {
		return tab.Unemulated()
	}
	return Unemulated{}
}

// ownKeyboard is the height of a keyboard that we emulate in the page ourselves. See page/keyboard.js.
func (v *visit) ownKeyboard() float64 {
	if v.unemulated().Keyboard {
		return v.shown.Keyboard
	}
	return 0
}

// whyUnsupported says why the page does not show its screen, if it does not.
func (v *visit) whyUnsupported(ctx context.Context) (reason string, err error) {
	switch lacks := v.unemulated(); {
	case lacks.SafeArea && v.shown.SafeArea != Screen{}.SafeArea:
		// Scripts read them too, from probes that they add and remove, so rewriting the styles would not be enough.
		return "this browser cannot set env(safe-area-inset-*), so a page with viewport-fit=cover was not checked under system bars: use Chromium 137 or later", nil
	case lacks.TextScale && v.shown.TextScale != 1:
		return "this browser cannot change its default font size, so large text was not checked", nil
	case v.ownKeyboard() > 0:
		var hidden bool
		if err = v.tab.Call(ctx, &hidden, "hidesKeyboardInset"); hidden {
			reason = "this browser cannot set env(keyboard-inset-*) in a shorthand that its own rule partly overrides, so the keyboard was not checked: use the longhand"
		}
	}
	return reason, err
}

func (v *visit) unsupportedNotices(ctx context.Context) (notices []contract.Notice, err error) {
	if detail := v.unemulated().TooOld; detail != "" {
		notices = append(notices, contract.Notice{Kind: contract.Unmeasured, Detail: detail})
	}
	reason, err := v.whyUnsupported(ctx)
	if reason != "" {
		notices = append(notices, contract.Notice{Kind: contract.Unsupported, Detail: reason})
	}
	return notices, err
}

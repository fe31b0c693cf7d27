package matrix

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

// ChromeKind says how a piece of chrome takes its room from the surface.
type ChromeKind string

const (
	// NoChrome leaves the whole viewport to the surface.
	NoChrome ChromeKind = "none"
	// URLBar shortens the viewport, while CSS vh and lvh keep their full size.
	URLBar ChromeKind = "url-bar"
	// SystemInsets lie over a surface that draws edge to edge, and shrink any other.
	SystemInsets ChromeKind = "system-insets"
	// Keyboard lies over the surface or shrinks it, as the surface asks.
	Keyboard ChromeKind = "keyboard"
)

// Chrome is one state of the browser and system UI: the URL bar, system bars or keyboard.
type Chrome struct {
	ID     string
	Kind   ChromeKind
	Insets geometry.Insets
}

// Bare is the state with no chrome.
var Bare = Chrome{ID: "none", Kind: NoChrome}

// Notch is the ID of the state with a display cutout and a home indicator.
const Notch = "notch"

// ChromeStates returns the states of a viewport, "none" first. Only phones have others.
func ChromeStates(viewport Viewport) []Chrome {
	if viewport.Device != Phone {
		return []Chrome{Bare}
	}
	navBar, notch, keyboardShare := geometry.NewInsets(24, 0, 48, 0), geometry.NewInsets(47, 0, 34, 0), 0.40
	if viewport.Landscape() {
		navBar, notch, keyboardShare = geometry.NewInsets(24, 48, 0, 0), geometry.NewInsets(0, 47, 21, 47), 0.55
	}
	return []Chrome{
		Bare,
		{"keyboard", Keyboard, geometry.NewInsets(0, 0, math.Round(float64(viewport.Height)*keyboardShare), 0)},
		{"url-bar", URLBar, geometry.NewInsets(56, 0, 0, 0)},
		{"gesture-bar", SystemInsets, geometry.NewInsets(24, 0, 24, 0)},
		{"nav-bar", SystemInsets, navBar},
		{Notch, SystemInsets, notch},
	}
}

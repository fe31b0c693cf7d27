// Package browser starts Firefox and WebKit, or reaches them on a WebDriver server, and gives their pages one interface.
package browser

import (
	"context"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Config says which browser to use, and what runs in its pages.
type Config struct {
	// Program is the path of the browser or its driver, and Server the address of a WebDriver server. Both may be empty.
	Program, Server string
	// Sensor runs before a page's scripts, and beside them. Script defines what Tab.Run uses.
	Sensor, Script string
}

// Engine is one make of browser.
type Engine interface {
	Version() string
	// ScalesText reports whether Open takes a text scale other than 1.
	ScalesText() bool
	// Open gives a tab that shares no cookies or storage with another. A proxy, as host:port, gets all of its requests.
	Open(ctx context.Context, target contract.Target, textScale float64, proxy string) (Tab, error)
	Close() error
}

// Screen is the viewport that a page gets, in CSS pixels.
type Screen struct {
	Row           matrix.Viewport
	Width, Height int
}

// Tab shows one target.
type Tab interface {
	// Load opens the target with no cookies. The status is 0 unless only the tab can tell it.
	Load(ctx context.Context, on Screen) (status int, err error)
	Resize(ctx context.Context, to Screen) error
	// Run evaluates an expression that gives a string, or the promise of one.
	Run(ctx context.Context, expression string) (string, error)
	Wheel(ctx context.Context, at, by geometry.Point) error
	// Screenshot gives a PNG of the viewport.
	Screenshot(ctx context.Context) ([]byte, error)
	Close()
}

type object = map[string]any

// wheelActions reads the same in both protocols.
func wheelActions(wheel int, at, by geometry.Point) []object {
	return []object{{"type": "wheel", "id": fmt.Sprint("wheel", wheel), "actions": []object{{
		"type": "scroll", "x": int(at[geometry.X]), "y": int(at[geometry.Y]), "deltaX": int(by[geometry.X]), "deltaY": int(by[geometry.Y]),
	}}}}
}

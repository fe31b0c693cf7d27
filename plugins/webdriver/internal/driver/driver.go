// Package driver starts Firefox and WebKit, or reaches them on a WebDriver server, and gives their pages one interface.
package driver

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
)

// Config says which browser to use, and what runs in its pages.
type Config struct {
	// Program is the path of the browser or its driver, and Server the address of a WebDriver server. Both may be empty.
	Program, Server string
	// Sensor runs before a page's scripts, and beside them. Script defines what Tab.Run uses.
	Sensor, Script string
	// IgnoresHTTPSErrors accepts any certificate.
	IgnoresHTTPSErrors bool
}

// Engine is one kind of browser.
type Engine interface {
	Version() string
	Traits() browser.Traits
	// Check says why the browser cannot open the target as it asks to be opened.
	Check(target contract.Target) error
	// Open gives a tab that shares no cookies or storage with another. It keeps the text scale and the variant of its
	// first screen.
	Open(ctx context.Context, target contract.Target, first browser.Screen) (Tab, error)
	Close() error
}

// Tab shows one target. The methods that browser.Tab also has are explained there.
type Tab interface {
	// Load opens the target with no cookies but its credentials. The status is 0 if the page can report it.
	Load(ctx context.Context, on browser.Screen) (status int, err error)
	Resize(ctx context.Context, to browser.Screen) error
	// Run evaluates an expression that gives a string, or the promise of one.
	Run(ctx context.Context, expression string) (string, error)
	// Requests gives the stylesheets, scripts and fonts that the protocol has reported: those pending, and the count of all.
	Requests() (pending []string, started int)
	// LastFailure names the last host that the tab's proxy did not reach, and the cause.
	LastFailure() (host string, cause error)
	Restrict(ctx context.Context) error
	Cookies(ctx context.Context, origin string) ([]contract.Cookie, error)
	Wheel(ctx context.Context, at, by geometry.Point) error
	Mouse(ctx context.Context, phase browser.Phase, at geometry.Point) error
	Press(ctx context.Context, chord browser.Chord) error
	// TypeKeys presses the key of each character.
	TypeKeys(ctx context.Context, text string) error
	// Screenshot gives a PNG of the viewport.
	Screenshot(ctx context.Context) ([]byte, error)
	Close()
}

type object = map[string]any

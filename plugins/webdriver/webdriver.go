// Package webdriver holds the renderers that measure web pages in Firefox and in WebKit, over W3C WebDriver.
package webdriver

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/browser"
)

// The keys of contract.Settings.Options.
const (
	// BrowserOption is the path of Firefox, or of WebKitWebDriver.
	BrowserOption = "browser"
	// URLOption is the address of a WebDriver server, such as a Selenium Grid.
	URLOption = "webdriver-url"
)

// Firefox returns the renderer. It is also an io.Closer, which ends the browser.
func Firefox() contract.Surface {
	return &surface{name: "firefox", start: browser.StartFirefox, sensor: sensors()}
}

// WebKit returns the renderer. It is also an io.Closer, which ends the browser.
func WebKit() contract.Surface {
	return &surface{name: "webkit", start: browser.StartWebKit, sensor: "window.koderSharesWorld = true;\n" + sensors() + script("sensor/same_world.js")}
}

//go:embed page/*.js sensor/*.js
var scripts embed.FS

func script(name string) string {
	text, _ := scripts.ReadFile(name)
	return string(text)
}

func sensors() string {
	return inpage.Sensor + script("sensor/traffic.js") + script("sensor/scrollbars.js")
}

func measuringScript() string {
	twins, _ := json.Marshal(inpage.Twins)
	return inpage.Script(fmt.Sprintf("const Twins = %s;\n", twins), script("page/cascade.js"), script("page/declarations.js"), script("page/visit.js"))
}

type surface struct {
	name, sensor string
	start        func(context.Context, browser.Config) (browser.Engine, error)

	engine browser.Engine
	remote bool
}

func (s *surface) Start(ctx context.Context, settings contract.Settings) (info contract.Info, err error) {
	// Neither browser can be given a safe area or a keyboard.
	info = contract.Info{Name: s.name, Capabilities: []contract.Capability{
		contract.UnclippedBounds, contract.ScrollRanges, contract.Decoratives, contract.URLBarState, contract.ViewportMeta,
		contract.Inspection, contract.Declarations, contract.RealInput, contract.HitTesting, contract.Sampling, contract.Screenshots, contract.Surveys,
	}}
	if settings.Options["browser-url"] != "" {
		return info, errors.New("--browser-url is for the renderer chromium: give --webdriver-url in its place")
	}
	config := browser.Config{Program: settings.Options[BrowserOption], Server: settings.Options[URLOption], Sensor: s.sensor, Script: measuringScript()}
	if s.engine, err = s.start(ctx, config); err != nil {
		return info, err
	}
	s.remote, info.Version = config.Server != "", s.engine.Version()
	if s.engine.ScalesText() {
		info.Capabilities = append(info.Capabilities, contract.TextScale)
	}
	return info, nil
}

func (s *surface) Open(_ context.Context, target contract.Target) (_ contract.Session, err error) {
	if inpage.HostAndPort(target.Location) == "" {
		return nil, fmt.Errorf("%q is not the address of a page on a server: give an HTTP URL", target.Location)
	}
	opened := &session{surface: s, target: target, visits: map[float64]*visit{}, scrollAnswers: map[string]contract.ScrollResult{}}
	if target.Offline && s.remote {
		return nil, errors.New("--offline cannot be enforced in a browser that is not ours: leave out --offline or --webdriver-url")
	} else if target.Offline {
		if opened.gate, err = browser.OpenGate(inpage.AllowedHosts(target)); err != nil {
			return nil, err
		}
	}
	return opened, nil
}

func (s *surface) Close() error {
	if s.engine == nil {
		return nil
	}
	return s.engine.Close()
}

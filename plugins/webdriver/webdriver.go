// Package webdriver holds the renderers that measure web pages in Firefox and in WebKit, over W3C WebDriver.
package webdriver

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/driver"
)

// The keys of contract.Settings.Options.
const (
	// BrowserOption is the path of Firefox, or of WebKitWebDriver.
	BrowserOption = "browser"
	// URLOption is the address of a WebDriver server, such as a Selenium Grid.
	URLOption = "webdriver-url"
	// IgnoreHTTPSErrorsOption, set to "true", accepts any certificate.
	IgnoreHTTPSErrorsOption = "ignore-https-errors"
)

// Firefox returns the renderer. It is also an io.Closer, which ends the browser.
func Firefox() contract.Surface {
	return &surface{name: "firefox", start: driver.StartFirefox, scripts: isolatedScripts}
}

// WebKit returns the renderer. It is also an io.Closer, which ends the browser.
func WebKit() contract.Surface {
	return &surface{name: "webkit", start: driver.StartWebKit, scripts: sameWorldScripts}
}

// surface is also the browser.Engine of its sessions.
type surface struct {
	name    string
	start   func(context.Context, driver.Config) (driver.Engine, error)
	scripts func() (sensor, measuring string)

	// starting makes Close wait for a Start that is slow to give up, so that its browser is not left behind.
	starting sync.Mutex
	engine   driver.Engine
	remote   bool
}

func (s *surface) Start(ctx context.Context, settings contract.Settings) (info contract.Info, err error) {
	s.starting.Lock()
	defer s.starting.Unlock()
	info = contract.Info{Name: s.name, Capabilities: browser.Traits{}.Capabilities()}
	if settings.Options["browser-url"] != "" {
		return info, errors.New("--browser-url is for the renderer chromium: use --webdriver-url instead")
	}
	config := driver.Config{Program: settings.Options[BrowserOption], Server: settings.Options[URLOption], IgnoresHTTPSErrors: settings.Options[IgnoreHTTPSErrorsOption] == "true"}
	config.Sensor, config.Script = s.scripts()
	if s.engine, err = s.start(ctx, config); err != nil {
		return info, err
	}
	s.remote, info.Version, info.Capabilities = config.Server != "", s.engine.Version(), s.Traits().Capabilities()
	return info, nil
}

func (s *surface) Traits() browser.Traits { return s.engine.Traits() }

func (s *surface) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	if inpage.HostAndPort(target.Location) == "" {
		return nil, fmt.Errorf("%q is not the address of a page on a server: give an HTTP URL", target.Location)
	}
	if err := s.engine.Check(target); err != nil {
		return nil, err
	}
	return browser.Open(s, target), nil
}

func (s *surface) Close() error {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.engine == nil {
		return nil
	}
	return s.engine.Close()
}

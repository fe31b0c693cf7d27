// Package chromium is the renderer that measures web pages in Chrome, Chromium or Edge.
package chromium

import (
	"context"
	"errors"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/plugins/chromium/internal/replay"
	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// The keys of contract.Settings.Options.
const (
	// BrowserOption is the browser's path.
	BrowserOption = "browser"
	// BrowserURLOption is the debugging address of a browser that is running already.
	BrowserURLOption = "browser-url"
	// LivePageOption is the address of a bridge to one page that a test holds open.
	LivePageOption = "live-page"
	// NoSandboxOption, set to "true", starts the browser without its sandbox.
	NoSandboxOption = "no-sandbox"
	// IgnoreHTTPSErrorsOption, set to "true", accepts any certificate.
	IgnoreHTTPSErrorsOption = "ignore-https-errors"
)

// New returns the renderer. It is also an io.Closer, which ends the browser.
func New() contract.Surface { return &surface{answers: replay.NewStore()} }

type surface struct {
	// starting keeps Close from running beside a Start that the host has given up on.
	starting sync.Mutex
	// browser is the chromedp context that owns the browser's process.
	browser context.Context
	stop    context.CancelFunc
	// profile is ours to remove, since chromedp would wait a tenth of a second before removing its own.
	profile       string
	userAgent     string
	blockingProxy *blockingProxy
	// remote is set when the browser is not ours.
	remote bool
	// livePage is the address of the bridge to a page that a test holds.
	livePage string

	noSandbox, ignoresHTTPSErrors bool
	// tooOld says so if the browser's version is.
	tooOld string
	// missing holds the names of the methods that the browser has turned out not to offer.
	missing sync.Map

	answers *replay.Store
	spares  spareTabs
}

func (s *surface) Start(ctx context.Context, settings contract.Settings) (contract.Info, error) {
	s.starting.Lock()
	defer s.starting.Unlock()
	s.livePage = settings.Options[LivePageOption]
	s.noSandbox, s.ignoresHTTPSErrors = settings.Options[NoSandboxOption] == "true", settings.Options[IgnoreHTTPSErrorsOption] == "true"
	info := contract.Info{Name: "chromium", Capabilities: s.Traits().Capabilities()}
	if s.livePage != "" {
		return info, nil
	}
	var err error
	if s.blockingProxy, err = startBlockingProxy(); err != nil {
		return info, err
	}
	if address := settings.Options[BrowserURLOption]; address != "" {
		info.Version, err = s.connect(ctx, address)
	} else {
		info.Version, err = s.launch(ctx, settings.Options[BrowserOption])
	}
	return info, err
}

func (s *surface) fetchVersion(ctx, allocator context.Context, stop context.CancelFunc) (product string, err error) {
	s.browser, _ = chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	s.stop = stop
	defer context.AfterFunc(ctx, stop)()
	version, err := chromedp.CallBrowser(s.browser, cdpbrowser.GetVersion, cdp.Empty{})
	s.userAgent, s.tooOld = version.UserAgent, tooOld(version.UserAgent)
	return version.Product, err
}

func (s *surface) Traits() browser.Traits {
	return browser.Traits{Phone: true, ScalesText: true, Attached: s.livePage != ""}
}

func (s *surface) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	return browser.Open(s, target), nil
}

// Browser is the chromedp context in which the reference renderer ods-web opens further tabs. It is nil for a live page.
func (s *surface) Browser() context.Context { return s.browser }

// Close asks a browser of our own to end, and ends it if it does not.
func (s *surface) Close() error {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.stop == nil {
		return nil
	}
	if !s.remote {
		ctx, cancel := context.WithTimeout(s.browser, time.Second)
		defer cancel()
		_ = chromedp.Cancel(ctx)
	}
	s.stop()
	return errors.Join(s.blockingProxy.Close(), tempdir.Remove(s.profile))
}

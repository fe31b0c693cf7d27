// Package chromium is the renderer that measures web pages in Chrome, Chromium or Edge.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
	"github.com/koder-dev/koder-audit/plugins/chromium/internal/replay"
)

// The keys of contract.Settings.Options.
const (
	// BrowserOption is the browser's path.
	BrowserOption = "browser"
	// BrowserURLOption is the debugging address of a browser that is running already.
	BrowserURLOption = "browser-url"
	// LivePageOption is the address of a bridge to one page that a test holds open.
	LivePageOption = "live-page"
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

	answers *replay.Store
	spares  spareTabs
}

func (s *surface) Start(ctx context.Context, settings contract.Settings) (contract.Info, error) {
	s.starting.Lock()
	defer s.starting.Unlock()
	s.livePage = settings.Options[LivePageOption]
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

func (s *surface) launch(ctx context.Context, wanted string) (version string, err error) {
	path, err := browserpath.Find(wanted)
	if err != nil {
		return "", err
	}
	if s.profile, err = os.MkdirTemp("", "koder-browser-"); err != nil {
		return "", fmt.Errorf("cannot make a folder for the browser's profile: %w", err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), launchOptions(path, s.profile)...)
	if version, err = s.fetchVersion(ctx, allocator, stop); err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return "", fmt.Errorf("the browser at %s did not start (%s): check that it is Chrome, Chromium or Edge and runs on its own", path, cause)
	}
	return version, nil
}

func (s *surface) fetchVersion(ctx, allocator context.Context, stop context.CancelFunc) (product string, err error) {
	s.browser, _ = chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	s.stop = stop
	defer context.AfterFunc(ctx, stop)()
	version, err := chromedp.CallBrowser(s.browser, cdpbrowser.GetVersion, cdp.Empty{})
	s.userAgent = version.UserAgent
	return version.Product, err
}

// launchOptions leaves --no-sandbox to chromedp, which adds it only for root.
func launchOptions(path, profile string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.DisableGPU,
		// A cookie would otherwise go to every port of its host.
		chromedp.Flag("enable-features", "NetworkServiceInProcess2,EnablePortBoundCookies"),
		// A window is given its true size only for input, and is cheap to draw until then.
		chromedp.WindowSize(100, 100),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("mute-audio", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("block-new-web-contents", true),
		chromedp.Flag("disable-component-update", true),
		// Resampling turns a swipe into fractions of a pixel, which stay behind when the scroller is put back.
		chromedp.Flag("disable-features", "Translate,BackForwardCache,RenderDocument,PaintHolding,OverscrollHistoryNavigation,ResamplingScrollEvents"),
		// WebRTC would otherwise go round the proxy that --offline relies on.
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		// With no mouse attached, a headless browser would answer (hover: none) on desktop viewports.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
	)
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
	return errors.Join(s.blockingProxy.Close(), os.RemoveAll(s.profile))
}

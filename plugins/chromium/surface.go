// Package chromium is the renderer that measures web pages in Chrome, Chromium or Edge.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browserpath"
)

// BrowserOption is the key in contract.Settings.Options for the browser's path.
const BrowserOption = "browser"

// New returns the renderer. It is also an io.Closer, which ends the browser.
func New() contract.Surface { return &surface{} }

type surface struct {
	// browser is the chromedp context that owns the browser's process.
	browser context.Context
	stop    context.CancelFunc
	// profile is ours to remove, since chromedp would wait a tenth of a second before removing its own.
	profile   string
	userAgent string
	deadEnd   *deadEnd
}

func (s *surface) Start(ctx context.Context, settings contract.Settings) (contract.Info, error) {
	path, err := browserpath.Find(settings.Options[BrowserOption])
	if err != nil {
		return contract.Info{}, err
	}
	if s.deadEnd, err = openDeadEnd(); err != nil {
		return contract.Info{}, err
	}
	if s.profile, err = os.MkdirTemp("", "koder-browser-"); err != nil {
		return contract.Info{}, fmt.Errorf("cannot make a folder for the browser's profile: %w", err)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), launchOptions(path, s.profile)...)
	s.browser, _ = chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	s.stop = stop
	defer context.AfterFunc(ctx, stop)()
	version, err := chromedp.CallBrowser(s.browser, browser.GetVersion, cdp.Empty{})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return contract.Info{}, fmt.Errorf("the browser at %s did not start (%s): check that it is Chrome, Chromium or Edge and runs on its own", path, cause)
	}
	s.userAgent = version.UserAgent
	return contract.Info{Name: "chromium", Version: version.Product, Capabilities: []contract.Capability{
		contract.UnclippedBounds, contract.ScrollRanges, contract.Decoratives, contract.URLBarState,
		contract.SystemInsetStates, contract.KeyboardState, contract.TextScale, contract.ViewportMeta, contract.Inspection,
		contract.Declarations, contract.RealInput, contract.HitTesting, contract.Sampling,
	}}, nil
}

// launchOptions leaves --no-sandbox to chromedp, which adds it only for root.
func launchOptions(path, profile string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(profile),
		chromedp.DisableGPU,
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		// A window is given its true size only for input, and is cheap to draw until then.
		chromedp.WindowSize(100, 100),
		chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("mute-audio", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("block-new-web-contents", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", "Translate,BackForwardCache,RenderDocument,PaintHolding,OverscrollHistoryNavigation"),
		// WebRTC would otherwise go round the proxy that --offline relies on.
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		// With no mouse attached, a headless browser would answer (hover: none) on desktop rows.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
	)
}

func (s *surface) Open(ctx context.Context, target contract.Target) (contract.Session, error) {
	opened := &session{surface: s, target: target}
	if err := opened.startAfresh(ctx); err != nil {
		return nil, err
	}
	return opened, nil
}

// Close asks the browser to end, and ends it if it does not.
func (s *surface) Close() error {
	if s.stop == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.browser, time.Second)
	defer cancel()
	_ = chromedp.Cancel(ctx)
	s.stop()
	return errors.Join(s.deadEnd.Close(), os.RemoveAll(s.profile))
}

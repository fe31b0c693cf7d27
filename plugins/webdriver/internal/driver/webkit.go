package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// webkit speaks classic WebDriver to WebKitGTK. A driver holds one session, so each tab has a browser of its own.
type webkit struct {
	config  Config
	version string
	server  endpoint
	// closing ends a start that is under way, and open counts the browsers that have still to end.
	closing context.Context
	close   context.CancelFunc
	open    sync.WaitGroup
	// A driver with no grid in front of it loses a session that is requested while another starts or ends.
	sessionMutex sync.Mutex
	ending       atomic.Int32
}

// StartWebKit checks that WebKit starts, here or on a WebDriver server.
func StartWebKit(ctx context.Context, config Config) (_ Engine, err error) {
	w := &webkit{config: config}
	w.closing, w.close = context.WithCancel(context.Background())
	if config.Server != "" {
		w.server, err = parseEndpoint(config.Server)
	} else {
		w.config.Program, err = findWebKitDriver(config.Program)
	}
	if err != nil {
		return nil, err
	}
	_, granted, end, err := w.startBrowser(ctx, nil)
	if err != nil {
		return nil, err
	}
	end()
	w.version = granted.BrowserVersion
	return w, nil
}

func findWebKitDriver(wanted string) (string, error) {
	if wanted != "" {
		if path, found := findProgram(wanted); found {
			return path, nil
		}
		return "", fmt.Errorf("no driver can be run at %q: give --browser the path of WebKitWebDriver", wanted)
	}
	path, found := findProgram("WebKitWebDriver")
	if !found {
		return "", errors.New("no WebKitWebDriver was found: install it (on Debian, `sudo apt-get install webkit2gtk-driver xvfb`), or give --webdriver-url")
	}
	return path, nil
}

func (w *webkit) Version() string { return "WebKitGTK/" + w.version }

// Traits has no text scale, since the driver cannot change that setting. On a server, a second session might wait for
// the first to end.
func (w *webkit) Traits() browser.Traits {
	return browser.Traits{OneTab: w.config.Server != "", LateScripts: true, NoTabKey: true, PatchyHighlights: true}
}

func (w *webkit) Check(target contract.Target) error {
	switch hasHeaders := len(target.Credentials.Headers) > 0; {
	case hasHeaders && w.config.Server != "":
		return errors.New("WebKit on a WebDriver server cannot send a login's headers: log in with cookies or steps, or leave out --webdriver-url")
	case hasHeaders && !strings.HasPrefix(inpage.Origin(target.Location), "http:"):
		return errors.New("WebKit cannot send a login's headers over HTTPS: log in with cookies or steps, or use the renderer chromium or firefox")
	}
	return w.config.checkOffline(target)
}

func (w *webkit) Open(ctx context.Context, target contract.Target, _ browser.Screen) (_ Tab, err error) {
	t := &webkitTab{config: w.config, target: target}
	t.perform = t.performActions
	cautious := slices.ContainsFunc(target.Steps, func(step contract.Step) bool { return step.Cautious })
	if w.config.Server == "" && (target.Offline || cautious || len(target.Credentials.Headers) > 0) {
		if t.proxy, err = openProxy(target, target.Credentials.Headers); err != nil {
			return nil, err
		}
	}
	if t.session, _, t.end, err = w.startBrowser(ctx, t.proxy); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// startBrowser starts a browser, which lasts until end is called or the engine closes.
func (w *webkit) startBrowser(ctx context.Context, proxy *proxy) (session endpoint, granted capabilities, end func(), err error) {
	w.open.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.closing, cancel)()
	local, server := &localDriver{}, w.server
	if w.config.Server == "" {
		server, err = local.start(ctx, w.config.Program)
	}
	if err == nil {
		session, granted, err = w.awaitSession(ctx, server, w.capabilities(proxy))
	}
	if err != nil {
		local.stop()
		w.open.Done()
		if w.config.Server != "" {
			return session, granted, nil, fmt.Errorf("cannot get WebKit (%w): check --webdriver-url", err)
		}
		return session, granted, nil, fmt.Errorf("the driver at %s did not start WebKit (%w): check that it is WebKitWebDriver", w.config.Program, err)
	}
	lifetime, cancelLifetime := context.WithCancel(w.closing)
	finish := sync.OnceFunc(func() {
		defer w.open.Done()
		defer cancelLifetime()
		w.ending.Add(1)
		defer w.ending.Add(-1)
		session.endSession()
		local.stop()
	})
	context.AfterFunc(lifetime, finish)
	return session, granted, finish, nil
}

func (w *webkit) capabilities(proxy *proxy) object {
	args := []string{"--automation", "--javascript-can-open-windows-automatically=true", "--enable-smooth-scrolling=false", "--enable-page-cache=false"}
	wanted := object{
		"browserName": "MiniBrowser", "unhandledPromptBehavior": "dismiss", "acceptInsecureCerts": w.config.IgnoresHTTPSErrors,
		// The audit's own limit comes first. For a limit on scripts, the driver would set a timer among the page's own.
		"timeouts": object{"script": nil, "pageLoad": time.Hour.Milliseconds()},
	}
	if proxy != nil {
		// Given the standard capability, WebKit would speak TLS to the proxy for https.
		args = append(args, "--proxy=http://"+proxy.address)
	}
	if proxy != nil && proxy.offline {
		args = append(args, "--enable-webrtc=false", "--features=-LinkDNSPrefetch,-LinkPreconnect")
	}
	wanted["webkitgtk:browserOptions"] = object{"args": args}
	return wanted
}

func (w *webkit) newSessionInTurn(ctx context.Context, server endpoint, wanted object) (endpoint, capabilities, error) {
	if w.config.Server != "" {
		w.sessionMutex.Lock()
		defer w.sessionMutex.Unlock()
		for w.ending.Load() > 0 {
			time.Sleep(pollInterval)
		}
	}
	return server.newSession(ctx, wanted)
}

// awaitSession waits for a busy driver, as a grid would.
func (w *webkit) awaitSession(ctx context.Context, server endpoint, wanted object) (endpoint, capabilities, error) {
	for {
		session, granted, err := w.newSessionInTurn(ctx, server, wanted)
		if err == nil || !strings.Contains(err.Error(), "Maximum number of active sessions") {
			return session, granted, err
		}
		select {
		case <-ctx.Done():
			return session, granted, errors.New("the server has reached its limit on sessions: try --jobs 1")
		case <-time.After(10 * pollInterval):
		}
	}
}

func (w *webkit) Close() error {
	w.close()
	w.open.Wait()
	return nil
}

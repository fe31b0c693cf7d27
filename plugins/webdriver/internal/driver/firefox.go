package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// firefox speaks WebDriver BiDi, which needs no driver on this machine.
type firefox struct {
	config  Config
	version string
	// blockingProxy gets every request that is the browser's own and no page's.
	blockingProxy *proxy
	folder        string
	// closing ends a start that is under way.
	closing context.Context
	close   context.CancelFunc

	mutex   sync.Mutex
	running []*runningFirefox
}

type runningFirefox struct {
	*bidi
	stop func()
	// textScale is a setting of the whole browser.
	textScale float64
	// tabs counts those that are open, and reserved is set if the one that was opened last must stay alone.
	tabs     atomic.Int32
	reserved bool
}

// StartFirefox starts Firefox, or asks a WebDriver server for one.
func StartFirefox(ctx context.Context, config Config) (Engine, error) {
	f := &firefox{config: config}
	f.closing, f.close = context.WithCancel(context.Background())
	var err error
	if config.Server == "" {
		err = f.prepare()
	}
	if err == nil {
		_, err = f.startBrowser(ctx, 1)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

func (f *firefox) prepare() (err error) {
	if f.config.Program, err = findFirefox(f.config.Program); err != nil {
		return err
	}
	if f.folder, err = tempdir.Make("firefox-"); err != nil {
		return fmt.Errorf("cannot make a folder for the browser's profile: %w", err)
	}
	f.blockingProxy, err = openProxy(contract.Target{Offline: true}, nil)
	return err
}

func findFirefox(wanted string) (string, error) {
	if wanted != "" {
		if path, found := findProgram(wanted); found {
			return path, nil
		}
		return "", fmt.Errorf("no browser can be run at %q: give --browser the path of Firefox", wanted)
	}
	path, found := findProgram("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox",
		filepath.Join(os.Getenv("ProgramFiles"), "Mozilla Firefox", "firefox.exe"))
	if !found {
		return "", errors.New("no Firefox was found: install it (on Debian, `sudo apt-get install firefox-esr`), or give its path to --browser")
	}
	return path, nil
}

func (f *firefox) Version() string { return "Firefox/" + f.version }

// Traits has no text scale on a server, which may allow only one browser.
func (f *firefox) Traits() browser.Traits { return browser.Traits{ScalesText: f.config.Server == ""} }

func (f *firefox) Check(target contract.Target) error { return f.config.checkOffline(target) }

// acquireBrowser picks a browser for a new tab. Only one window has the focus, and a layout state may depend on it,
// so a tab that takes steps gets a browser to itself. A server is asked for only one.
func (f *firefox) acquireBrowser(ctx context.Context, textScale float64, takesSteps bool) (running *runningFirefox, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	found := slices.IndexFunc(f.running, func(each *runningFirefox) bool {
		return each.textScale == textScale && (each.tabs.Load() == 0 || !takesSteps && !each.reserved || f.config.Server != "")
	})
	if found >= 0 {
		running = f.running[found]
	} else if running, err = f.startBrowser(ctx, textScale); err != nil {
		return nil, err
	}
	running.tabs.Add(1)
	running.reserved = takesSteps
	return running, nil
}

func (f *firefox) startBrowser(ctx context.Context, textScale float64) (*runningFirefox, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(f.closing, cancel)()
	start := f.launch
	if f.config.Server != "" {
		start = f.request
	}
	started := &runningFirefox{stop: func() {}, textScale: textScale}
	version, err := start(ctx, started, textScale)
	if err == nil {
		err = errors.Join(
			started.call(ctx, "script.addPreloadScript", object{"functionDeclaration": "() => {" + f.config.Sensor + "}"}, nil),
			started.call(ctx, "script.addPreloadScript", object{"functionDeclaration": "() => { if (window === top) " + f.config.Script + "}", "sandbox": sandbox}, nil),
			started.call(ctx, "session.subscribe", object{"events": networkEvents}, nil),
		)
	}
	if err != nil {
		started.stop()
		return nil, err
	}
	if len(f.running) == 0 {
		f.version = version
	}
	f.running = append(f.running, started)
	return started, nil
}

var bidiAddress = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\s`)

// dismissPrompts dismisses every dialog, but accepts the one that confirms leaving a page.
var dismissPrompts = object{"default": "dismiss", "beforeUnload": "accept"}

func (f *firefox) launch(ctx context.Context, started *runningFirefox, textScale float64) (version string, err error) {
	defer func() {
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("the browser at %s did not start (%s): check that it is Firefox 140 or later and runs on its own", f.config.Program, err.Error())
		}
	}()
	profile, err := writeProfile(f.folder, textScale, f.blockingProxy.address)
	if err != nil {
		return "", err
	}
	// Without MOZ_REMOTE_SETTINGS_DEVTOOLS, a release build ignores the preference that overrides Mozilla's server.
	environment := []string{"MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "TMPDIR=" + profile}
	program, err := startProcess(profile, environment, f.config.Program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	if err != nil {
		return "", err
	}
	started.stop = program.stop
	address, err := program.awaitOutput(ctx, bidiAddress)
	if err != nil {
		return "", err
	}
	if started.bidi, err = dialBiDi(ctx, address+"/session"); err != nil {
		return "", err
	}
	var session struct{ Capabilities capabilities }
	err = started.call(ctx, "session.new", object{"capabilities": object{"alwaysMatch": object{
		"unhandledPromptBehavior": dismissPrompts, "acceptInsecureCerts": f.config.IgnoresHTTPSErrors,
	}}}, &session)
	return session.Capabilities.BrowserVersion, err
}

func (f *firefox) request(ctx context.Context, started *runningFirefox, textScale float64) (version string, err error) {
	server, err := parseEndpoint(f.config.Server)
	if err != nil {
		return "", err
	}
	session, granted, err := server.newSession(ctx, object{
		"browserName": "firefox", "webSocketUrl": true, "unhandledPromptBehavior": "dismiss", "acceptInsecureCerts": f.config.IgnoresHTTPSErrors,
		"moz:firefoxOptions": object{"args": []string{"-headless"}, "prefs": preferences(textScale)},
	})
	if err != nil {
		return "", fmt.Errorf("cannot get Firefox (%w): check --webdriver-url", err)
	}
	started.stop = session.endSession
	address, _ := granted.WebSocketURL.(string)
	if started.bidi, err = dialBiDi(ctx, address); err != nil {
		return "", fmt.Errorf("the server at %s gave no WebDriver BiDi socket that can be reached: use Selenium 4, and check the address that it has for itself", server.address.Host)
	}
	return granted.BrowserVersion, nil
}

func (f *firefox) Open(ctx context.Context, target contract.Target, first browser.Screen) (Tab, error) {
	running, err := f.acquireBrowser(ctx, first.TextScale, len(target.Steps) > 0)
	if err != nil {
		return nil, err
	}
	t, options := &firefoxTab{browser: running.bidi, target: target, release: sync.OnceFunc(func() { running.tabs.Add(-1) })}, object{}
	if target.Offline {
		if t.proxy, err = openProxy(target, nil); err != nil {
			t.release()
			return nil, err
		}
	}
	if f.config.Server == "" {
		options["proxy"] = proxyFor(target, t.proxy)
	}
	if err := t.open(ctx, options, first.Variant); err != nil {
		t.Close()
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	return t, nil
}

func (f *firefox) Close() error {
	f.close()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, each := range f.running {
		each.stop()
	}
	f.blockingProxy.close()
	return tempdir.Remove(f.folder)
}

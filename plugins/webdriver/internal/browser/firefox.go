package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
)

// firefox speaks WebDriver BiDi, which needs no driver on this machine.
type firefox struct {
	config  Config
	version string
	// deadEnd gets every request that is the browser's own and no page's.
	deadEnd *Gate
	folder  string
	// closing ends a start that is under way.
	closing context.Context
	close   context.CancelFunc

	mutex sync.Mutex
	// running holds a browser for each text scale, since the size of text is a setting of the whole browser.
	running map[float64]*runningFirefox
}

type runningFirefox struct {
	*bidi
	stop func()
}

// StartFirefox starts Firefox, or asks a WebDriver server for one.
func StartFirefox(ctx context.Context, config Config) (Engine, error) {
	f := &firefox{config: config, running: map[float64]*runningFirefox{}}
	f.closing, f.close = context.WithCancel(context.Background())
	var err error
	if config.Server == "" {
		err = f.prepare()
	}
	if err == nil {
		_, err = f.browserFor(ctx, 1)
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
	if f.folder, err = os.MkdirTemp("", "koder-firefox-"); err != nil {
		return fmt.Errorf("cannot make a folder for the browser's profile: %w", err)
	}
	f.deadEnd, err = OpenGate(nil)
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

// ScalesText is false on a server, which may have room for only one browser.
func (f *firefox) ScalesText() bool { return f.config.Server == "" }

func (f *firefox) browserFor(ctx context.Context, textScale float64) (*runningFirefox, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if known := f.running[textScale]; known != nil {
		return known, nil
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(f.closing, cancel)()
	start := f.launch
	if f.config.Server != "" {
		start = f.request
	}
	started := &runningFirefox{stop: func() {}}
	version, err := start(ctx, started, textScale)
	if err == nil {
		err = errors.Join(
			started.call(ctx, "script.addPreloadScript", object{"functionDeclaration": "() => {" + f.config.Sensor + "}"}, nil),
			started.call(ctx, "script.addPreloadScript", object{"functionDeclaration": "() => { if (window === top) " + f.config.Script + "}", "sandbox": sandbox}, nil),
		)
	}
	if err != nil {
		started.stop()
		return nil, err
	}
	if len(f.running) == 0 {
		f.version = version
	}
	f.running[textScale] = started
	return started, nil
}

var bidiAddress = regexp.MustCompile(`WebDriver BiDi listening on (ws://\S+)\s`)

// dismissPrompts leaves a page that asks whether to.
var dismissPrompts = object{"default": "dismiss", "beforeUnload": "accept"}

func (f *firefox) launch(ctx context.Context, started *runningFirefox, textScale float64) (version string, err error) {
	defer func() {
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("the browser at %s did not start (%s): check that it is Firefox 140 or later and runs on its own", f.config.Program, err.Error())
		}
	}()
	profile, err := writeProfile(f.folder, textScale, f.deadEnd.Address)
	if err != nil {
		return "", err
	}
	// Without the second, a release build ignores where its settings say that Mozilla's servers are.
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
	var session struct{ Capabilities granted }
	err = started.call(ctx, "session.new", object{"capabilities": object{"alwaysMatch": object{"unhandledPromptBehavior": dismissPrompts}}}, &session)
	return session.Capabilities.BrowserVersion, err
}

func (f *firefox) request(ctx context.Context, started *runningFirefox, textScale float64) (version string, err error) {
	server, err := parseEndpoint(f.config.Server)
	if err != nil {
		return "", err
	}
	session, given, err := server.newSession(ctx, object{
		"browserName": "firefox", "webSocketUrl": true, "unhandledPromptBehavior": "dismiss",
		"moz:firefoxOptions": object{"args": []string{"-headless"}, "prefs": preferences(textScale)},
	})
	if err != nil {
		return "", fmt.Errorf("cannot get Firefox (%w): check --webdriver-url", err)
	}
	started.stop = session.endSession
	address, _ := given.WebSocketURL.(string)
	if started.bidi, err = dialBiDi(ctx, address); err != nil {
		return "", fmt.Errorf("the server at %s gave no WebDriver BiDi socket that can be reached: use Selenium 4, and check the address that it has for itself", server.address.Host)
	}
	return given.BrowserVersion, nil
}

func (f *firefox) Open(ctx context.Context, target contract.Target, textScale float64, proxy string) (Tab, error) {
	browser, err := f.browserFor(ctx, textScale)
	if err != nil {
		return nil, err
	}
	options := object{}
	if f.config.Server == "" {
		options["proxy"] = routeFor(target, proxy)
	}
	return openFirefoxTab(ctx, browser.bidi, target.Location, options)
}

func (f *firefox) Close() error {
	f.close()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, browser := range f.running {
		browser.stop()
	}
	if f.deadEnd != nil {
		_ = f.deadEnd.Close()
	}
	return removeFolder(f.folder)
}

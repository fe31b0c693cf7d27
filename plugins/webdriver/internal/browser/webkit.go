package browser

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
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
	// asking is held for a new session, since a bare driver that is asked for two at once loses the first.
	asking sync.Mutex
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
	_, given, end, err := w.begin(ctx, "")
	if err != nil {
		return nil, err
	}
	end()
	w.version = given.BrowserVersion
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

// ScalesText is false, since the driver has no way to the setting.
func (w *webkit) ScalesText() bool { return false }

func (w *webkit) Open(ctx context.Context, target contract.Target, _ float64, proxy string) (Tab, error) {
	session, _, end, err := w.begin(ctx, proxy)
	if err != nil {
		return nil, err
	}
	return &webkitTab{session: session, config: w.config, location: target.Location, end: end}, nil
}

// begin starts a browser, which lasts until end is called or the engine closes.
func (w *webkit) begin(ctx context.Context, proxy string) (session endpoint, given granted, end func(), err error) {
	w.open.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.closing, cancel)()
	local, server := &localDriver{}, w.server
	if w.config.Server == "" {
		server, err = local.start(ctx, w.config.Program)
	}
	if err == nil {
		session, given, err = w.awaitSession(ctx, server, webkitCapabilities(proxy))
	}
	if err != nil {
		local.stop()
		w.open.Done()
		if w.config.Server != "" {
			return session, given, nil, fmt.Errorf("cannot get WebKit (%w): check --webdriver-url", err)
		}
		return session, given, nil, fmt.Errorf("the driver at %s did not start WebKit (%w): check that it is WebKitWebDriver", w.config.Program, err)
	}
	life, die := context.WithCancel(w.closing)
	finish := sync.OnceFunc(func() {
		defer w.open.Done()
		defer die()
		session.endSession()
		local.stop()
	})
	context.AfterFunc(life, finish)
	return session, given, finish, nil
}

func webkitCapabilities(proxy string) object {
	args := []string{"--automation", "--javascript-can-open-windows-automatically=true", "--enable-smooth-scrolling=false", "--enable-page-cache=false"}
	wanted := object{
		"browserName": "MiniBrowser", "unhandledPromptBehavior": "dismiss",
		// The audit's own limit comes first.
		"timeouts": object{"script": time.Hour.Milliseconds(), "pageLoad": time.Hour.Milliseconds()},
	}
	if proxy != "" {
		// Given the standard capability, WebKit would speak TLS to the proxy for https.
		args = append(args, "--proxy=http://"+proxy, "--enable-webrtc=false", "--features=-LinkDNSPrefetch,-LinkPreconnect")
	}
	wanted["webkitgtk:browserOptions"] = object{"args": args}
	return wanted
}

// awaitSession queues for a bare driver that is busy, as a grid would by itself.
func (w *webkit) awaitSession(ctx context.Context, server endpoint, wanted object) (endpoint, granted, error) {
	for {
		w.asking.Lock()
		session, given, err := server.newSession(ctx, wanted)
		w.asking.Unlock()
		if err == nil || !strings.Contains(err.Error(), "Maximum number of active sessions") {
			return session, given, err
		}
		select {
		case <-ctx.Done():
			return session, given, errors.New("the server has no room for another session; try --jobs 1")
		case <-time.After(10 * startPoll):
		}
	}
}

func (w *webkit) Close() error {
	w.close()
	w.open.Wait()
	return nil
}

// localDriver is a driver with a display of its own, whose end also ends a browser that no longer answers.
type localDriver struct {
	folder          string
	display, driver *process
}

// narrowWidgets lets a window be narrower than its hidden toolbars would have it.
const narrowWidgets = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; } entry, label { font-size: 1px; } image { -gtk-icon-transform: scale(0); }"

var displayNumber = regexp.MustCompile(`(?m)^(\d+)\n`)

func (d *localDriver) start(ctx context.Context, program string) (server endpoint, err error) {
	if d.folder, err = os.MkdirTemp("", "koder-webkit-"); err != nil {
		return server, err
	}
	styles := filepath.Join(d.folder, "gtk-3.0")
	if err := errors.Join(os.Mkdir(styles, 0o700), os.WriteFile(filepath.Join(styles, "gtk.css"), []byte(narrowWidgets), 0o600)); err != nil {
		return server, err
	}
	environment := []string{
		"XDG_CONFIG_HOME=" + d.folder, "XDG_DATA_HOME=" + d.folder, "TMPDIR=" + d.folder, "GDK_SCALE=1", "GDK_DPI_SCALE=1",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "DBUS_SESSION_BUS_ADDRESS=disabled:",
	}
	if xvfb, found := findProgram("Xvfb"); found {
		if d.display, err = startProcess(d.folder, nil, xvfb, "-displayfd", "1", "-nolisten", "tcp", "-dpi", "96", "-screen", "0", "1920x1200x24"); err != nil {
			return server, err
		}
		number, err := d.display.awaitOutput(ctx, displayNumber)
		if err != nil {
			return server, fmt.Errorf("no display came from Xvfb: %w", err)
		}
		environment = append(environment, "DISPLAY=:"+number, "GDK_BACKEND=x11")
	} else if os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return server, errors.New("there is no display; install xvfb")
	}
	// The driver cannot pick a port and say which.
	spare, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return server, err
	}
	spare.Close()
	server = endpoint{&url.URL{Scheme: "http", Host: spare.Addr().String(), Path: "/"}}
	if d.driver, err = startProcess(d.folder, environment, program, "--host=127.0.0.1", "--port="+strconv.Itoa(spare.Addr().(*net.TCPAddr).Port)); err != nil {
		return server, err
	}
	return server, d.driver.await(ctx, func() bool { return server.do(ctx, http.MethodGet, "status", nil, nil) == nil })
}

func (d *localDriver) stop() {
	d.driver.stop()
	d.display.stop()
	_ = removeFolder(d.folder)
}

package driver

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

	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// localDriver is a driver with a display of its own, whose end also ends a browser that no longer answers.
type localDriver struct {
	folder          string
	display, driver *process
}

// narrowWidgets lets a window be narrower than its hidden toolbars would have it.
const narrowWidgets = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; } entry, label { font-size: 1px; } image { -gtk-icon-transform: scale(0); }"

var displayNumber = regexp.MustCompile(`(?m)^(\d+)\n`)

func (d *localDriver) start(ctx context.Context, program string) (server endpoint, err error) {
	if d.folder, err = tempdir.Make("webkit-"); err != nil {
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
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return server, err
	}
	listener.Close()
	server = endpoint{&url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/"}}
	if d.driver, err = startProcess(d.folder, environment, program, "--host=127.0.0.1", "--port="+strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)); err != nil {
		return server, err
	}
	return server, d.driver.await(ctx, func() bool { return server.do(ctx, http.MethodGet, "status", nil, nil) == nil })
}

func (d *localDriver) stop() {
	d.driver.stop()
	d.display.stop()
	_ = tempdir.Remove(d.folder)
}

// Package web is the reference renderer ods-web: an ODS app as HTML in Chromium, driven by real clicks and keys.
package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
	"github.com/koder-dev/koder-audit/plugins/chromium"
	"github.com/koder-dev/koder-audit/plugins/ods"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/drive"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

const name = "ods-web"

// New returns the renderer, with nothing mounted. The browser starts with Start, which takes the options of
// package chromium, or else with the first Mount. Close ends it.
func New() ods.Renderer {
	r := &renderer{host: &app.Host{}}
	r.Driver = drive.New(name, r.host, frontend{r})
	return r
}

// sharedChromium is the Chromium renderer, which measures for this one and shares its browser.
type sharedChromium interface {
	contract.Surface
	io.Closer
	Browser() context.Context
}

type renderer struct {
	*drive.Driver
	host *app.Host

	mutex    sync.Mutex
	settings contract.Settings
	// chromium and site are nil until the start, and window until the first mount.
	chromium sharedChromium
	info     contract.Info
	site     *site
	window   *window
	// idle holds the static copies of closed sessions, since a new tab costs more than all the rest of a measurement.
	idle []*staticCopy
}

func (r *renderer) Start(ctx context.Context, settings contract.Settings) (contract.Info, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.host.Configure(name, settings)
	r.settings, r.settings.Options = settings, maps.Clone(settings.Options)
	delete(r.settings.Options, "shuffle")
	err := r.start(ctx)
	return r.info, err
}

func (r *renderer) start(ctx context.Context) error {
	if r.chromium != nil {
		return nil
	}
	browser := chromium.New().(sharedChromium)
	info, err := browser.Start(ctx, r.settings)
	if err == nil && browser.Browser() == nil {
		err = errors.New(name + " needs a browser in which it can open tabs")
	}
	if err == nil {
		r.site, err = openSite(r.host)
	}
	if err != nil {
		return errors.Join(err, browser.Close())
	}
	// A static copy has no script, so it cannot take steps or log in.
	info.Capabilities = slices.DeleteFunc(info.Capabilities, func(c contract.Capability) bool {
		return slices.Contains([]contract.Capability{contract.StepsTaken, contract.Logins, contract.Databases, contract.Surveys, contract.Readiness, stories.Capability}, c)
	})
	info.Name, info.Capabilities = name, append(info.Capabilities, contract.OwnTargets)
	r.chromium, r.info = browser, info
	return nil
}

func (r *renderer) Close() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.stop()
}

func (r *renderer) stop() error {
	if r.chromium == nil {
		return nil
	}
	err := errors.Join(r.chromium.Close(), r.site.server.Close())
	r.chromium, r.window, r.idle = nil, nil, nil
	return err
}

// DebugInspect gives the markup that the browser holds.
func (r *renderer) DebugInspect(ctx context.Context) (json.RawMessage, error) {
	body, err := r.drawing(ctx)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]string{"html": body})
}

func (r *renderer) drawing(ctx context.Context) (body string, err error) {
	if !r.host.Mounted() {
		return "", app.ErrNotMounted
	}
	err = frontend{r}.use(func(w *window) error { return w.evaluate(ctx, &body, "document.body.innerHTML") })
	return body, err
}

// frontend opens the window when it is first needed, and again after the tab or the browser has crashed.
type frontend struct{ *renderer }

func (f frontend) Redraw(ctx context.Context) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.window != nil {
		err := f.window.redraw(ctx)
		if err == nil {
			return nil
		}
		if _ = f.stop(); ctx.Err() != nil {
			return err
		}
	}
	err := f.start(ctx)
	if err == nil {
		f.window, err = openWindow(ctx, f.chromium.Browser(), f.site.url)
	}
	if err != nil {
		return err
	}
	return f.window.redraw(ctx)
}

func (f frontend) use(work func(*window) error) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.window == nil {
		return errors.New("the browser has ended: mount the app again")
	}
	return work(f.window)
}

func (f frontend) Read(ctx context.Context) (screen *ui.Node, err error) {
	err = f.use(func(w *window) error {
		screen, err = w.Read(ctx)
		return err
	})
	return screen, err
}

func (f frontend) Press(ctx context.Context, control *ui.Node) error {
	return f.use(func(w *window) error { return w.Press(ctx, control) })
}

func (f frontend) Type(ctx context.Context, input *ui.Node, text string) error {
	return f.use(func(w *window) error { return w.Type(ctx, input, text) })
}

func (f frontend) Drag(ctx context.Context, grip, column *ui.Node) error {
	return f.use(func(w *window) error { return w.Drag(ctx, grip, column) })
}

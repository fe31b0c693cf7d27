package driver

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

//go:embed opener.js
var openerScript string

// maxRedirects bounds how often a page may interrupt our scripts by navigating as it loads.
const maxRedirects = 10

func wasUnloaded(err error) bool { return err != nil && strings.Contains(err.Error(), "unload") }

// webkitTab shows its page in a pop-up window, which has no toolbar to keep it wide. Classic WebDriver cannot run a
// script ahead of a page's own, but the opener can, if it has the page's origin.
type webkitTab struct {
	input
	*proxy
	session endpoint
	config  Config
	target  contract.Target
	end     func()
	// opener is the handle of the first window, and first what the target gave it.
	opener string
	first  firstVisit
	// frame is how much larger the pop-up is than its viewport.
	frame struct{ Width, Height int }
}

// firstVisit is what becomeOpener returns.
type firstVisit struct {
	Status   int
	Location string
}

func (t *webkitTab) post(ctx context.Context, path string, params object, result any) error {
	return t.session.command(ctx, http.MethodPost, path, params, result)
}

func (t *webkitTab) execute(ctx context.Context, result any, script string, args ...any) error {
	return t.post(ctx, "execute/sync", object{"script": script, "args": append([]any{}, args...)}, result)
}

func (t *webkitTab) openFirstWindow(ctx context.Context, address string) (visit firstVisit, err error) {
	if err := t.post(ctx, "url", object{"url": address}, nil); err != nil {
		return visit, err
	}
	// A redirect interrupts the script.
	for redirects := 0; ; redirects++ {
		err = t.execute(ctx, &visit, openerScript+"return becomeOpener(...arguments);", address)
		if !wasUnloaded(err) {
			break
		} else if redirects == maxRedirects {
			return visit, inpage.ErrKeepsRedirecting
		}
	}
	if err == nil && visit.Location == "" {
		if err = errors.New("WebKit showed no page"); strings.HasPrefix(address, "https:") {
			err = errors.New("WebKit showed no page, as it does for a self-signed server without --ignore-https-errors")
		}
	}
	return visit, err
}

func (t *webkitTab) prepareOpener(ctx context.Context) (err error) {
	if err := t.logIn(ctx); err != nil {
		return err
	}
	if t.first, err = t.openFirstWindow(ctx, t.target.Location); err != nil {
		return err
	}
	t.first.Status = t.statusOf(ctx, t.first)
	return t.session.command(ctx, http.MethodGet, "window", nil, &t.opener)
}

func (t *webkitTab) popups(ctx context.Context) (handles []string, err error) {
	err = t.session.command(ctx, http.MethodGet, "window/handles", nil, &handles)
	return slices.DeleteFunc(handles, func(handle string) bool { return handle == t.opener }), err
}

// closePopups also closes the windows that the page has opened.
func (t *webkitTab) closePopups(ctx context.Context) error {
	handles, err := t.popups(ctx)
	for _, handle := range handles {
		if err == nil {
			err = t.post(ctx, "window", object{"handle": handle}, nil)
		}
		if err == nil {
			err = t.session.command(ctx, http.MethodDelete, "window", nil, nil)
		}
	}
	return errors.Join(err, t.post(ctx, "window", object{"handle": t.opener}, nil))
}

func (t *webkitTab) Load(ctx context.Context, on browser.Screen) (status int, err error) {
	if t.opener == "" {
		err = t.prepareOpener(ctx)
	} else {
		err = t.closePopups(ctx)
	}
	if err == nil && t.target.Credentials.IndexedDB != "" {
		// The first window was left on a blank document, which can take no cookies.
		err = t.logIn(ctx)
		t.reset()
	} else if err == nil {
		t.reset()
		err = t.resetCredentials(ctx)
	}
	if err != nil {
		return 0, err
	}
	// A new window's globals pass to its first document, if that has the same origin. A policy may forbid eval, and not with.
	open := openerScript + "with (openPopup(...arguments)) {" + t.config.Sensor + "}"
	if err := t.execute(ctx, nil, open, t.first.Location, on.Width, on.Height); err != nil {
		return 0, err
	}
	handles, err := t.popups(ctx)
	if err != nil {
		return 0, err
	}
	if len(handles) != 1 {
		return 0, fmt.Errorf("WebKit has %d windows for the page", len(handles))
	}
	if err := t.post(ctx, "window", object{"handle": handles[0]}, nil); err != nil {
		return 0, err
	}
	return t.first.Status, t.awaitDocument(ctx, on)
}

func (t *webkitTab) awaitDocument(ctx context.Context, on browser.Screen) error {
	for redirects := 0; redirects < maxRedirects; time.Sleep(pollInterval) {
		var window struct {
			Blank                                  bool
			Width, Height, OuterWidth, OuterHeight int
		}
		// WebKit's error page is about:blank too, but has text in it.
		err := t.execute(ctx, &window, `return {blank: document.URL === "about:blank" && !document.body?.textContent,
			width: innerWidth, height: innerHeight, outerWidth, outerHeight};`)
		if wasUnloaded(err) {
			redirects++
			continue
		} else if driverErr := new(*driverError); errors.As(err, driverErr) && (*driverErr).Code == "javascript error" || err == nil && window.Blank {
			continue
		} else if err != nil {
			return err
		}
		t.frame.Width, t.frame.Height = window.OuterWidth-window.Width, window.OuterHeight-window.Height
		t.shown = browser.Screen{Width: window.Width, Height: window.Height}
		return t.Resize(ctx, on)
	}
	return inpage.ErrKeepsRedirecting
}

func (t *webkitTab) Resize(ctx context.Context, to browser.Screen) error {
	if to.Width == t.shown.Width && to.Height == t.shown.Height {
		return nil
	}
	t.shown = to
	return t.post(ctx, "window/rect", object{"width": to.Width + t.frame.Width, "height": to.Height + t.frame.Height}, nil)
}

func (t *webkitTab) Run(ctx context.Context, expression string) (string, error) {
	var answer *string
	err := t.execute(ctx, &answer, `return window.koder?.answer ? `+expression+` : null;`)
	if err == nil && answer == nil {
		// A document that the page has gone to gets the sensors late, which still serves the steps that follow.
		late := "if (!window.koderSharesWorld) { window.koderCameLate = true;\n" + t.config.Sensor + "}\n"
		err = t.execute(ctx, &answer, late+t.config.Script+"\nreturn "+expression+";")
	}
	if err != nil || answer == nil {
		return "", err
	}
	return *answer, nil
}

// Requests is empty, since classic WebDriver does not report network events.
func (t *webkitTab) Requests() (pending []string, started int) { return nil, 0 }

func (t *webkitTab) Restrict(context.Context) error {
	if t.proxy != nil {
		t.restricted.Store(true)
	}
	return nil
}

func (t *webkitTab) performActions(ctx context.Context, source object) error {
	return t.post(ctx, "actions", object{"actions": []object{source}}, nil)
}

func (t *webkitTab) Screenshot(ctx context.Context) (png []byte, err error) {
	// The driver waits for the next paint, which never comes to a page that stands still.
	err = errors.Join(
		t.execute(ctx, nil, `koder.flicker = document.documentElement.animate({opacity: [0.9998, 0.9999]}, {duration: 100, iterations: Infinity});`),
		t.session.command(ctx, http.MethodGet, "screenshot", nil, &png),
		t.execute(ctx, nil, `koder.flicker.cancel();`),
	)
	return png, err
}

// Close does not wait. The engine does, when it closes.
func (t *webkitTab) Close() {
	go func() {
		t.end()
		t.close()
	}()
}

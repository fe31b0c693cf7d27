package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/geometry"
)

//go:embed opener.js
var openerScript string

const mostRedirects = 5

// webkitTab shows its page in a pop-up window, which has no toolbar to keep it wide. Classic WebDriver cannot run a
// script ahead of a page's own, but the opener can, if it has the page's origin.
type webkitTab struct {
	session  endpoint
	config   Config
	location string
	end      func()
	// opener is the handle of the first window, and status what the server answered it.
	opener string
	status int
	shown  Screen
	wheels int
	// frame is how much larger the pop-up is than its viewport.
	frame struct{ Width, Height int }
}

func (t *webkitTab) post(ctx context.Context, path string, params object, result any) error {
	return t.session.command(ctx, http.MethodPost, path, params, result)
}

func (t *webkitTab) execute(ctx context.Context, result any, script string, args ...any) error {
	return t.post(ctx, "execute/sync", object{"script": script, "args": append([]any{}, args...)}, result)
}

func (t *webkitTab) prepareOpener(ctx context.Context) error {
	if err := t.post(ctx, "url", object{"url": t.location}, nil); err != nil {
		return err
	}
	var visit struct {
		Status   int
		Location string
	}
	// A page that sends itself elsewhere takes the script with it.
	for redirects := 0; ; redirects++ {
		err := t.execute(ctx, &visit, openerScript+"return becomeOpener(...arguments);", t.location)
		if err == nil {
			break
		} else if !strings.Contains(err.Error(), "unload") || redirects == mostRedirects {
			return err
		}
	}
	if visit.Location == "" {
		return errors.New("WebKit showed no page")
	}
	t.status, t.location = visit.Status, visit.Location
	return t.session.command(ctx, http.MethodGet, "window", nil, &t.opener)
}

func (t *webkitTab) Load(ctx context.Context, on Screen) (status int, err error) {
	if t.opener == "" {
		err = t.prepareOpener(ctx)
	} else {
		err = errors.Join(t.session.command(ctx, http.MethodDelete, "window", nil, nil), t.post(ctx, "window", object{"handle": t.opener}, nil))
	}
	if err == nil {
		err = t.session.command(ctx, http.MethodDelete, "cookie", nil, nil)
	}
	if err != nil {
		return 0, err
	}
	// A new window's globals pass to its first document, if that has the same origin. A policy may forbid eval, and not with.
	open := openerScript + "with (openPopup(...arguments)) {" + t.config.Sensor + "}"
	if err := t.execute(ctx, nil, open, t.location, on.Width, on.Height); err != nil {
		return 0, err
	}
	var handles []string
	if err := t.session.command(ctx, http.MethodGet, "window/handles", nil, &handles); err != nil {
		return 0, err
	}
	handles = slices.DeleteFunc(handles, func(handle string) bool { return handle == t.opener })
	if len(handles) != 1 {
		return 0, fmt.Errorf("WebKit has %d windows for the page", len(handles))
	}
	if err := t.post(ctx, "window", object{"handle": handles[0]}, nil); err != nil {
		return 0, err
	}
	return t.status, t.awaitDocument(ctx, on)
}

func (t *webkitTab) awaitDocument(ctx context.Context, on Screen) error {
	for ; ; time.Sleep(startPoll) {
		var window struct {
			Blank                                  bool
			Width, Height, OuterWidth, OuterHeight int
		}
		// WebKit's error page is about:blank too, but has words in it.
		err := t.execute(ctx, &window, `return {blank: document.URL === "about:blank" && !document.body?.textContent,
			width: innerWidth, height: innerHeight, outerWidth, outerHeight};`)
		if refused := new(*refusal); errors.As(err, refused) && (*refused).Code == "javascript error" || err == nil && window.Blank {
			continue
		} else if err != nil {
			return err
		}
		t.frame.Width, t.frame.Height = window.OuterWidth-window.Width, window.OuterHeight-window.Height
		t.shown = Screen{Width: window.Width, Height: window.Height}
		return t.Resize(ctx, on)
	}
}

func (t *webkitTab) Resize(ctx context.Context, to Screen) error {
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
		err = t.execute(ctx, &answer, t.config.Script+"\nreturn "+expression+";")
	}
	if err != nil || answer == nil {
		return "", err
	}
	return *answer, nil
}

func (t *webkitTab) Wheel(ctx context.Context, at, by geometry.Point) error {
	// The driver sends only the change from a wheel's last turn, and turns it back if it is released. So each is a new one.
	t.wheels++
	return t.post(ctx, "actions", object{"actions": wheelActions(t.wheels, at, by)}, nil)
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
func (t *webkitTab) Close() { go t.end() }

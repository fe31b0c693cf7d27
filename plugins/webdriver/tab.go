package webdriver

import (
	"context"
	"errors"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/driver"
)

// tab is a browser.Tab. It asks the page for what WebDriver does not report.
type tab struct {
	driver.Tab
	// first is the screen that the tab was opened for.
	first browser.Screen
	// static is set when our own server has the page, and remote when the browser is on a WebDriver server.
	static, remote bool
	// visited is set once a document has arrived, which may have stored something.
	visited bool
	// status is what the driver knows of the document that Load has asked for.
	status int
}

func (s *surface) OpenTab(ctx context.Context, target contract.Target, first browser.Screen) (browser.Tab, error) {
	opened, err := s.engine.Open(ctx, target, first)
	if err != nil {
		return nil, orTimedOut(ctx, err)
	}
	return &tab{Tab: opened, first: first, static: localsite.Serves(ctx, target.Location), remote: s.remote}, nil
}

// Suits compares the text scale, which is a setting of the whole browser, and the variant that each document starts in.
func (t *tab) Suits(screen browser.Screen, _ bool) bool {
	return screen.TextScale == t.first.TextScale && screen.Variant == t.first.Variant
}

// Type inserts the text whole if it has a character with no key, or one whose key does more, such as a line break.
func (t *tab) Type(ctx context.Context, text string) error {
	if strings.ContainsFunc(text, func(letter rune) bool { return letter < ' ' || letter > '~' }) {
		return t.Call(ctx, nil, "insertText", text)
	}
	return t.TypeKeys(ctx, text)
}

// Screenshot gives the viewport, since a desktop browser shows nothing beyond it.
func (t *tab) Screenshot(ctx context.Context, _ geometry.Rect, _ float64) ([]byte, error) {
	return t.Tab.Screenshot(ctx)
}

func (t *tab) Explain(ctx context.Context, err error) error { return orTimedOut(ctx, err) }

func orTimedOut(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errors.New("the time ran out: check for a server that does not answer or a script that never ends, or raise --timeout")
	}
	return err
}

func (t *tab) Close(context.Context) error {
	t.Tab.Close()
	return nil
}

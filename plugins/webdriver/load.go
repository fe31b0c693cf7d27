package webdriver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/driver"
)

func (t *tab) Load(ctx context.Context, on browser.Screen) (err error) {
	if err := t.leave(ctx); err != nil && !errors.As(err, new(browser.Navigated)) {
		return err
	}
	if t.status, err = t.Tab.Load(ctx, on); err != nil {
		return t.explainFailure(ctx, err)
	}
	return nil
}

// leave unloads the last document, and then clears what it stored. Firefox would otherwise mistake a URL change in the
// old document for the end of the next load.
func (t *tab) leave(ctx context.Context) error {
	if !t.visited {
		return nil
	}
	t.visited = false
	var navigation struct{ Scripted, Going bool }
	if err := t.Call(ctx, &navigation, "unloadPage", true); err != nil {
		return err
	}
	for navigation.Going {
		address, err := t.Run(ctx, "document.URL")
		if err != nil && !lostDocument.MatchString(err.Error()) {
			return err
		}
		navigation.Going = address != "about:blank"
	}
	return t.Call(ctx, nil, "leave", navigation.Scripted)
}

func (t *tab) Arrive(ctx context.Context) (browser.Document, error) {
	document, status := browser.Document{Static: t.static}, t.status
	t.status = 0
	if err := t.Call(ctx, &document, "arrive"); err != nil {
		return document, err
	}
	if !strings.HasPrefix(document.URL, "http") {
		page, _, _ := strings.Cut(document.URL, "&")
		return document, t.explainFailure(ctx, fmt.Errorf("the browser shows %s", secret.Shorten(page, 100)))
	}
	t.visited, document.Status = true, cmp.Or(document.Status, status)
	return document, nil
}

var certificateError = regexp.MustCompile(`(?i)certificate|certerror|_CERT\b|_CERT_|UNKNOWN_ISSUER`)

func (t *tab) explainFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil || errors.Is(err, contract.ErrCrashed) || errors.Is(err, inpage.ErrKeepsRedirecting) || errors.As(err, new(driver.LoginError)) ||
		errors.As(err, new(browser.BrokenResponse)) {
		return err
	} else if certificateError.MatchString(err.Error()) {
		return browser.UntrustedCertificate(err.Error())
	}
	host, cause := t.LastFailure()
	if errors.Is(cause, driver.ErrBlocked) {
		return inpage.BlockedRedirect(host)
	}
	if err = cmp.Or(cause, err); t.remote {
		return fmt.Errorf("it did not load (%w): check that the WebDriver server's machine can reach the address", err)
	}
	return fmt.Errorf("it did not load (%w): check that the address opens in a browser", err)
}

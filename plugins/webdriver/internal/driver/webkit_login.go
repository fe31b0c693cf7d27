package driver

import (
	"context"
	"fmt"
	"net/http"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// logIn readies the first window to open the target. WebKit takes cookies and storage only from a document of their
// origin, and the target itself may send a stranger to another.
func (t *webkitTab) logIn(ctx context.Context) error {
	held, origin := t.target.Credentials, inpage.Origin(t.target.Location)
	if len(held.Cookies)+len(held.LocalStorage)+len(held.SessionStorage) == 0 {
		return nil
	}
	for _, address := range []string{origin + "/robots.txt", origin + "/favicon.ico", t.target.Location} {
		visit, err := t.openFirstWindow(ctx, address)
		if err != nil && address == t.target.Location {
			return err
		} else if err == nil && inpage.Origin(visit.Location) == origin {
			return t.resetCredentials(ctx)
		}
	}
	return LoginError{fmt.Errorf("WebKit takes a login only on a page of %s, and none stayed open without it: let /robots.txt be read with no login", origin)}
}

// resetCredentials leaves the first window with the target's cookies and storage, and with no others.
func (t *webkitTab) resetCredentials(ctx context.Context) error {
	if err := t.session.command(ctx, http.MethodDelete, "cookie", nil, nil); err != nil {
		return err
	}
	var own bool
	if err := t.execute(ctx, &own, openerScript+"return resetStorage(...arguments);", storageOf(t.target)...); err != nil || !own {
		return err
	}
	return setCookies(ctx, t.target, func(cookie object) error { return t.post(ctx, "cookie", object{"cookie": cookie}, nil) })
}

// Cookies are only those that the page's own path gets, since the driver tells of no others.
func (t *webkitTab) Cookies(ctx context.Context, _ string) (cookies []contract.Cookie, err error) {
	err = t.session.command(ctx, http.MethodGet, "cookie", nil, &cookies)
	return cookies, err
}

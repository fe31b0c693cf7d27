package driver

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// logIn prepares the first window to open the target. WebKit accepts cookies and storage only from a document of their
// origin, and the target itself may redirect a logged-out visitor to another origin.
func (t *webkitTab) logIn(ctx context.Context) error {
	credentials, origin := t.target.Credentials, inpage.Origin(t.target.Location)
	if len(credentials.Cookies)+len(credentials.LocalStorage)+len(credentials.SessionStorage)+len(credentials.IndexedDB) == 0 {
		return nil
	}
	for _, address := range []string{origin + "/robots.txt", origin + "/favicon.ico", t.target.Location} {
		visit, err := t.openFirstWindow(ctx, address)
		if err != nil && address == t.target.Location {
			return err
		} else if err == nil && inpage.Origin(visit.Location) == origin {
			return errors.Join(t.resetCredentials(ctx), t.resetDatabases(ctx))
		}
	}
	return LoginError{fmt.Errorf("WebKit can set a login only on a page of %s, and none opens without one: make /robots.txt readable with no login", origin)}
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

// resetDatabases leaves the first window on a blank document of its origin, since a page that has a database open would
// keep it from being deleted. Many apps answer even /robots.txt with their page. WebKit gives about:blank no storage.
func (t *webkitTab) resetDatabases(ctx context.Context) error {
	if t.target.Credentials.IndexedDB == "" {
		return nil
	}
	err := t.execute(ctx, nil, `location.replace(URL.createObjectURL(new Blob([], {type: "text/html"})));`)
	for address := ""; !strings.HasPrefix(address, "blob:"); time.Sleep(pollInterval) {
		if err != nil && !wasUnloaded(err) {
			return err
		}
		err = t.execute(ctx, &address, "return document.URL;")
	}
	var problem string
	script := openerScript + inpage.DatabaseRestorer + "return deleteDatabases().then(() => restoreDatabases(...arguments));"
	if err := t.execute(ctx, &problem, script, inpage.Origin(t.target.Location), t.target.Credentials.IndexedDB); err != nil || problem == "" {
		return err
	}
	return LoginError{inpage.CheckRestored(problem)}
}

// Cookies are only those that match the page's path, since the driver reports no others.
func (t *webkitTab) Cookies(ctx context.Context, _ string) (cookies []contract.Cookie, err error) {
	err = t.session.command(ctx, http.MethodGet, "cookie", nil, &cookies)
	return cookies, err
}

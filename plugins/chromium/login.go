package chromium

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// seedStorage fills the origin's storage ahead of each document's scripts.
func (t *tab) seedStorage(ctx context.Context) error {
	credentials := t.target.Credentials
	if len(credentials.LocalStorage)+len(credentials.SessionStorage) == 0 {
		return nil
	}
	args, err := json.Marshal([]any{inpage.Origin(t.target.Location), credentials.LocalStorage, credentials.SessionStorage})
	if err != nil {
		return err
	}
	return send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf("koder.seedStorage(...%s)", args), WorldName: worldName,
	})
}

func (t *tab) seedDatabases(ctx context.Context) error {
	sensor, start := inpage.DatabaseScripts(t.target)
	return t.preload(ctx, sensor, start)
}

// setCookies gives each cookie to the target's host alone, and binds it to the target's port.
func (t *tab) setCookies(ctx context.Context) error {
	var errs []error
	_, portText, _ := net.SplitHostPort(inpage.HostAndPort(t.target.Location))
	port, _ := strconv.ParseInt(portText, 10, 0)
	for _, cookie := range t.target.Credentials.Cookies {
		path := cmp.Or(cookie.Path, "/")
		err := send(ctx, t, network.SetCookies, network.SetCookiesParams{Cookies: []*network.CookieParam{{
			Name: cookie.Name, Value: cookie.Value, URL: inpage.Origin(t.target.Location) + path, Path: path, HTTPOnly: cookie.HTTPOnly,
			Secure: cookie.Secure, SourcePort: port,
		}}})
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("the browser refused the cookie %q: check its name and value", cookie.Name)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// Cookies finds them whatever their path, which asking by URL would not.
func (t *tab) Cookies(ctx context.Context, origin string) (cookies []contract.Cookie, err error) {
	address, err := url.Parse(origin)
	if err != nil {
		return nil, err
	}
	jar, err := cdp.Call(ctx, chromedp.FromContext(t.surface.browser).Browser, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: t.browserContext})
	if err != nil {
		return nil, err
	}
	for _, cookie := range jar.Cookies {
		if host := address.Hostname(); cookie.Domain == host || strings.HasPrefix(cookie.Domain, ".") && strings.HasSuffix("."+host, cookie.Domain) {
			cookies = append(cookies, contract.Cookie{Name: cookie.Name, Value: cookie.Value, Path: cookie.Path, Secure: cookie.Secure, HTTPOnly: cookie.HTTPOnly})
		}
	}
	return cookies, nil
}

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

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/inpage"
)

// seedStorage fills the origin's storage ahead of each document's scripts.
func (t *tab) seedStorage(ctx context.Context, what contract.Target) error {
	held := what.Credentials
	if len(held.LocalStorage)+len(held.SessionStorage) == 0 {
		return nil
	}
	args, err := json.Marshal([]any{inpage.Origin(what.Location), held.LocalStorage, held.SessionStorage})
	if err != nil {
		return err
	}
	return send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf("koder.seedStorage(...%s)", args), WorldName: worldName,
	})
}

// setCookies gives each cookie to the target's host alone, and binds it to the target's port.
func (s *session) setCookies(ctx context.Context) error {
	var errs []error
	_, portText, _ := net.SplitHostPort(inpage.HostAndPort(s.target.Location))
	port, _ := strconv.ParseInt(portText, 10, 0)
	for _, cookie := range s.target.Credentials.Cookies {
		path := cmp.Or(cookie.Path, "/")
		err := send(ctx, s.tab, network.SetCookies, network.SetCookiesParams{Cookies: []*network.CookieParam{{
			Name: cookie.Name, Value: cookie.Value, URL: inpage.Origin(s.target.Location) + path, Path: path, HTTPOnly: cookie.HTTPOnly,
			Secure: cookie.Secure, SourcePort: port,
		}}})
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("the browser refused the cookie %q: check its name and value", cookie.Name)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (s *session) Keep(ctx context.Context) (origin string, held contract.Credentials, err error) {
	held, err = guarded(ctx, s, func(ctx context.Context) (contract.Credentials, error) {
		var stored struct {
			Origin string
			contract.Credentials
		}
		err := s.tab.call(ctx, &stored, "readStorage")
		if err != nil {
			return held, err
		}
		origin = stored.Origin
		stored.Cookies, err = s.cookiesOf(ctx, origin)
		return stored.Credentials, err
	})
	return origin, held, err
}

// cookiesOf finds them whatever their path, which asking by URL would not.
func (s *session) cookiesOf(ctx context.Context, origin string) (cookies []contract.Cookie, err error) {
	var jar struct {
		Cookies []*network.Cookie `json:"cookies"`
	}
	address, err := url.Parse(origin)
	if err = errors.Join(err, s.tab.target.Call(ctx, "Network.getAllCookies", cdp.Empty{}, &jar)); err != nil {
		return nil, err
	}
	for _, cookie := range jar.Cookies {
		if host := address.Hostname(); cookie.Domain == host || strings.HasPrefix(cookie.Domain, ".") && strings.HasSuffix("."+host, cookie.Domain) {
			cookies = append(cookies, contract.Cookie{Name: cookie.Name, Value: cookie.Value, Path: cookie.Path, Secure: cookie.Secure, HTTPOnly: cookie.HTTPOnly})
		}
	}
	return cookies, nil
}

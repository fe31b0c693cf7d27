package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// seedStorage fills the origin's storage ahead of each document's scripts.
func (t *firefoxTab) seedStorage(ctx context.Context) error {
	credentials := t.target.Credentials
	if len(credentials.LocalStorage)+len(credentials.SessionStorage) == 0 {
		return nil
	}
	args, err := json.Marshal(storageOf(t.target))
	if err != nil {
		return err
	}
	return t.preload(ctx, fmt.Sprintf("if (window === top) koder.seedStorage(...%s);", args), true)
}

func (t *firefoxTab) partition() object {
	return object{"type": "storageKey", "userContext": t.userContext}
}

func (t *firefoxTab) resetCookies(ctx context.Context) error {
	if err := t.browser.call(ctx, "storage.deleteCookies", object{"partition": t.partition()}, nil); err != nil {
		return err
	}
	return setCookies(ctx, t.target, func(cookie object) error {
		cookie["value"] = object{"type": "string", "value": cookie["value"]}
		return t.browser.call(ctx, "storage.setCookie", object{"cookie": cookie, "partition": t.partition()}, nil)
	})
}

func (t *firefoxTab) Cookies(ctx context.Context, origin string) (cookies []contract.Cookie, err error) {
	var jar struct {
		Cookies []struct {
			contract.Cookie
			Value  bidiText
			Domain string
		}
	}
	err = t.browser.call(ctx, "storage.getCookies", object{"partition": t.partition()}, &jar)
	for _, each := range jar.Cookies {
		if host := hostOf(origin); each.Domain == host || strings.HasPrefix(each.Domain, ".") && strings.HasSuffix("."+host, each.Domain) {
			each.Cookie.Value = each.Value.Value
			cookies = append(cookies, each.Cookie)
		}
	}
	return cookies, err
}

package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// LoginError says why the browser rejected the target's credentials.
type LoginError struct{ error }

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// setCookies gives each of the target's cookies to set, in the form that classic WebDriver takes.
func setCookies(ctx context.Context, target contract.Target, set func(cookie object) error) error {
	for _, cookie := range target.Credentials.Cookies {
		err := set(object{
			"name": cookie.Name, "value": cookie.Value, "domain": hostOf(target.Location), "path": cmp.Or(cookie.Path, "/"),
			"secure": cookie.Secure, "httpOnly": cookie.HTTPOnly,
		})
		// The browser's error message may contain the value.
		if errors.As(err, new(*driverError)) && ctx.Err() == nil {
			return LoginError{fmt.Errorf("the browser refused the cookie %q: check its name and value", cookie.Name)}
		} else if err != nil {
			return err
		}
	}
	return nil
}

// storageOf lists the origin that owns the target's storage, then its local and its session storage.
func storageOf(target contract.Target) []any {
	return []any{inpage.Origin(target.Location), target.Credentials.LocalStorage, target.Credentials.SessionStorage}
}

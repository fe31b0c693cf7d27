package config

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
)

// minSecretLength excludes values such as "en" and "true", which would garble a report if they were hidden.
const minSecretLength = 6

// Login holds every configured way to log in to a site.
type Login struct {
	// URL is the page on which Steps are taken.
	URL   string
	Steps []contract.Step

	headers map[string]string
	cookies []contract.Cookie
	state   *storageState
}

func (f *File) login(viewports []string) (login Login) {
	table := f.audit.get("login")
	f.checkKeys(table, "headers", "cookies", "storage-state", "url", "steps")
	check := func(v *value, err error) {
		if err != nil {
			f.fail(v, "%s", err)
		}
	}
	for _, v := range f.entries(table.get("headers")) {
		check(v, login.setHeader(v.key, f.secretText(v)))
	}
	for _, v := range f.entries(table.get("cookies")) {
		check(v, login.setCookie(v.key, f.secretText(v)))
	}
	if v := table.get("storage-state"); v != nil {
		check(v, login.ReadStorageState(f.resolve(f.text(v))))
	}
	address := table.get("url")
	login.URL, login.Steps = strings.TrimSpace(f.secretText(address)), f.steps(table.get("steps"), viewports)
	if parsed, err := url.Parse(login.URL); err != nil || !slices.Contains([]string{"", "http", "https"}, parsed.Scheme) {
		f.fail(address, `url must be a path such as "/login", or an http:// or https:// address`)
	}
	if address != nil && len(login.Steps) == 0 {
		f.fail(address, "the login has a url but no steps: add those that fill in and send its form")
	}
	return login
}

// AddHeader takes "Name: value". Like all errors here, its errors never quote a value.
func (l *Login) AddHeader(text string) error {
	name, content, found := strings.Cut(text, ":")
	if !found {
		return errors.New(`a header has no colon: write "Name: value"`)
	}
	return l.setHeader(strings.TrimSpace(name), content)
}

// AddCookies takes "name=value", or several separated by semicolons.
func (l *Login) AddCookies(text string) error {
	for pair := range strings.SplitSeq(strings.Trim(text, "; "), ";") {
		name, content, found := strings.Cut(pair, "=")
		if !found {
			return errors.New(`a cookie has no equals sign: write "name=value"`)
		}
		if err := l.setCookie(strings.TrimSpace(name), content); err != nil {
			return err
		}
	}
	return nil
}

func (l *Login) setHeader(name, content string) error {
	name, content = http.CanonicalHeaderKey(name), strings.TrimSpace(content)
	switch {
	case !httpguts.ValidHeaderFieldName(name):
		return errors.New("a header's name is not valid: use letters, digits and hyphens")
	case content == "" || !httpguts.ValidHeaderFieldValue(content):
		return fmt.Errorf("the header %s is empty or holds a line break: check its value", name)
	case name == "Cookie":
		// A browser writes this header itself.
		return l.AddCookies(content)
	case l.headers == nil:
		l.headers = map[string]string{}
	}
	l.headers[name] = content
	return nil
}

func (l *Login) setCookie(name, content string) error {
	content = strings.TrimSpace(content)
	switch {
	case name == "" || strings.ContainsAny(name, " ;=") || !httpguts.ValidHeaderFieldValue(name):
		return errors.New("a cookie's name is not valid: it can hold no space, semicolon or equals sign")
	case content == "" || strings.Contains(content, ";") || !httpguts.ValidHeaderFieldValue(content):
		return fmt.Errorf("the cookie %s is empty, or holds a semicolon or a line break: check its value", name)
	}
	// A browser accepts these names only for a Secure cookie.
	secure := strings.HasPrefix(name, "__Host-") || strings.HasPrefix(name, "__Secure-")
	l.cookies = withCookie(l.cookies, contract.Cookie{Name: name, Value: content, Secure: secure})
	return nil
}

func withCookie(cookies []contract.Cookie, cookie contract.Cookie) []contract.Cookie {
	return append(slices.DeleteFunc(cookies, func(old contract.Cookie) bool { return old.Name == cookie.Name }), cookie)
}

// For gives the credentials for a target's origin: every header and cookie, and its own part of the storage state.
func (l *Login) For(origin string) contract.Credentials {
	given := l.state.part(origin)
	given.Headers = maps.Clone(l.headers)
	for _, cookie := range l.cookies {
		given.Cookies = withCookie(given.Cookies, cookie)
	}
	return given
}

// Secrets are the values to keep out of reports.
func (l *Login) Secrets() []string {
	var secrets []string
	for _, content := range l.headers {
		// A page may show the token of "Bearer TOKEN" alone.
		_, token, _ := strings.Cut(content, " ")
		secrets = append(secrets, content, token)
	}
	for _, cookie := range l.cookies {
		secrets = append(secrets, cookie.Value)
	}
	secrets = append(secret.WithTokens(secrets, minSecretLength), l.state.secrets()...)
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

package targets

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

const (
	// maxListSize is the limit that the sitemap protocol sets.
	maxListSize  = 50 << 20
	fetchTimeout = 30 * time.Second
	maxRedirects = 10
)

var trustingTransport = &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}

// read gives a file, or what a URL answers. Only the origin home is given credentials.
func (f Finder) read(ctx context.Context, location, home string) ([]byte, error) {
	if webAddress(location) == nil {
		if !isFile(location) {
			return nil, errors.New("there is no such file: check the path, or write a URL with its http://")
		} else if !f.Within.Hold(location) {
			return nil, errors.New("it lies outside the folders that may be read: name its folder in --allow-folder")
		}
		file, err := os.Open(location)
		if err != nil {
			return nil, fmt.Errorf("it cannot be read (%w): make it readable", cause(err))
		}
		defer file.Close()
		return readAtMost(file)
	}
	for range maxRedirects {
		answer, err := f.get(ctx, location, home)
		if err != nil {
			return nil, err
		}
		body, err := readAtMost(answer.Body)
		_ = answer.Body.Close()
		if next, none := answer.Location(); none == nil && answer.StatusCode/100 == 3 {
			location = next.String()
		} else if answer.StatusCode != http.StatusOK {
			return nil, fmt.Errorf("the server answered HTTP %s: check the address, and the login", answer.Status)
		} else {
			return body, err
		}
	}
	return nil, errors.New("it keeps redirecting: check the address")
}

func readAtMost(source io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(source, maxListSize+1))
	if err != nil {
		return nil, fmt.Errorf("it cannot be read to its end (%w): check that it is whole", err)
	} else if len(body) > maxListSize {
		return nil, fmt.Errorf("it is larger than %d MB: split it", maxListSize>>20)
	}
	return body, nil
}

func (f Finder) mayReach(origin, home string) error {
	if inpage.AllowsLoopback(f.Access) && inpage.IsLoopback(origin) {
		return nil
	}
	if origin == home || !f.Access.Offline || slices.ContainsFunc(f.Access.AllowedOrigins, func(each string) bool { return Origin(each) == origin }) {
		return nil
	}
	return fmt.Errorf("it leads to %s, which --offline blocks: name that origin in --allow-origin", origin)
}

// get follows no redirect, so that each hop's origin is checked.
func (f Finder) get(ctx context.Context, location, home string) (*http.Response, error) {
	if err := f.mayReach(Origin(location), home); err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location, nil)
	if err != nil {
		return nil, fmt.Errorf("it is not a valid URL (%w): check its spelling", cause(err))
	}
	credentials, err := f.Browser.Credentials(ctx, Page{Name: location, Location: location, Foreign: Origin(location) != home})
	if err != nil {
		return nil, err
	}
	for name, value := range credentials.Headers {
		request.Header.Set(name, value)
	}
	var cookies []string
	for _, cookie := range credentials.Cookies {
		cookies = append(cookies, cookie.Name+"="+cookie.Value)
	}
	if len(cookies) > 0 {
		request.Header.Set("Cookie", strings.Join(cookies, "; "))
	}
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if f.IgnoresHTTPSErrors {
		client.Transport = trustingTransport
	}
	answer, err := client.Do(request)
	if errors.As(err, new(*tls.CertificateVerificationError)) {
		return nil, browser.UntrustedCertificate(cause(err).Error())
	} else if err != nil {
		return nil, fmt.Errorf("it did not load (%w): check that the server is running", cause(err))
	}
	return answer, nil
}

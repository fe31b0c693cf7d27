package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/chromedp/chromedp/remote"

	"github.com/koder-dev/koder-audit/internal/localsite"
)

// connect names only the host in its errors, since a service's address often holds a token.
func (s *surface) connect(ctx context.Context, address string) (version string, err error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return "", errors.New("the browser's address is not a URL: give --browser-url one such as http://localhost:9222")
	}
	var options []remote.Option
	if strings.HasPrefix(parsed.Scheme, "ws") && (strings.Trim(parsed.Path, "/") != "" || parsed.RawQuery != "") {
		options = append(options, remote.NoModifyURL)
	}
	s.remote = true
	allocator, stop := remote.NewAllocator(context.Background(), address, options...)
	if version, err = s.greet(ctx, allocator, stop); err != nil {
		return "", fmt.Errorf("no browser answered at %s: start Chrome with --remote-debugging-port, and check --browser-url", parsed.Host)
	}
	return version, nil
}

// isLocalFile reports whether the engine's own file server has the address.
func isLocalFile(ctx context.Context, address string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil || request.URL.Hostname() != "127.0.0.1" {
		return false
	}
	response, err := relayClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.Header.Get("Server") == localsite.ServerName
}

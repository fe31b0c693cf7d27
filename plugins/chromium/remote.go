package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/chromedp/remote"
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
	if version, err = s.fetchVersion(ctx, allocator, stop); err != nil {
		return "", fmt.Errorf("no browser answered at %s: start Chrome with --remote-debugging-port, and check --browser-url", parsed.Host)
	}
	return version, nil
}

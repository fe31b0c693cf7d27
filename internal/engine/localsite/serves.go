package localsite

import (
	"context"
	"net/http"
)

var noRedirectClient = http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// Serves reports whether a file server of this package, in any process, has the address.
func Serves(ctx context.Context, address string) bool {
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, address, nil)
	if err != nil || request.URL.Hostname() != "127.0.0.1" {
		return false
	}
	response, err := noRedirectClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.Header.Get("Server") == ServerName
}

package chromium

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// interceptor pauses a tab's requests, when some must be changed or blocked. Pausing each one is slow, so it is
// off in a tab with nothing to change.
type interceptor struct {
	tab *tab
	// headers go to origin alone. The browser's own setting for extra headers would send them everywhere.
	origin  string
	headers map[string]string
	// relays is set when the origin is a server on this machine that the browser cannot reach.
	relays bool

	// restricted refuses what would send data or leave the page.
	restricted atomic.Bool
}

// reset lifts what Restrict has forbidden.
func (i *interceptor) reset(ctx context.Context) error {
	wasRestricted := i.restricted.Swap(false)
	switch {
	case len(i.headers) > 0 || i.relays:
		return send(ctx, i.tab, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: i.origin + "/*"}}})
	case wasRestricted:
		return send(ctx, i.tab, fetch.Disable, struct{}{})
	}
	return nil
}

func (t *tab) Restrict(ctx context.Context) error {
	t.interceptor.restricted.Store(true)
	return send(ctx, t, fetch.Enable, fetch.EnableParams{})
}

// handlePaused ignores errors, since the page sees its request fail.
func (i *interceptor) handlePaused(paused *fetch.EventRequestPaused) {
	ctx, request := i.tab.alive, paused.Request
	own := inpage.Origin(request.URL) == i.origin
	reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method)
	switch isDocument := paused.ResourceType == network.ResourceTypeDocument; {
	case i.restricted.Load() && (isDocument || !reads):
		_ = send(ctx, i.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
	case own && i.relays:
		if err := i.relay(ctx, paused); err != nil {
			_ = send(ctx, i.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonFailed})
		}
	case own && len(i.headers) > 0:
		_ = send(ctx, i.tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID, Headers: i.withHeaders(request.Headers)})
	default:
		_ = send(ctx, i.tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
	}
}

func (i *interceptor) withHeaders(sent network.Headers) []*fetch.HeaderEntry {
	all := http.Header{}
	for name, value := range sent {
		all.Set(name, fmt.Sprint(value))
	}
	for name, value := range i.headers {
		all.Set(name, value)
	}
	return entriesOf(all)
}

func entriesOf(header http.Header) (entries []*fetch.HeaderEntry) {
	for _, name := range slices.Sorted(maps.Keys(header)) {
		entries = append(entries, &fetch.HeaderEntry{Name: name, Value: strings.Join(header[name], ", ")})
	}
	return entries
}

// relayClient leaves redirects to the browser.
var relayClient = http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// relay fetches a local file for a browser that runs elsewhere.
func (i *interceptor) relay(ctx context.Context, paused *fetch.EventRequestPaused) error {
	request, err := http.NewRequestWithContext(ctx, paused.Request.Method, paused.Request.URL, nil)
	if err != nil {
		return err
	}
	response, err := relayClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	return send(ctx, i.tab, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: paused.RequestID, ResponseCode: int64(response.StatusCode), ResponseHeaders: entriesOf(response.Header), Body: body,
	})
}

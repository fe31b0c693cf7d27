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

// gate stops a tab's requests on their way out, when some must be changed or refused. Stopping each one is slow, so
// a tab with nothing to change has no gate in use.
type gate struct {
	tab *tab
	// headers go to origin alone. The browser's own setting for extra headers would send them everywhere.
	origin  string
	headers map[string]string
	// relays is set when the origin is a server on this machine that the browser cannot reach.
	relays bool

	// cautious refuses what would send data or leave the page.
	cautious atomic.Bool
}

// open lifts what Restrict has forbidden.
func (g *gate) open(ctx context.Context) error {
	wasShut := g.cautious.Swap(false)
	switch {
	case len(g.headers) > 0 || g.relays:
		return send(ctx, g.tab, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: g.origin + "/*"}}})
	case wasShut:
		return send(ctx, g.tab, fetch.Disable, struct{}{})
	}
	return nil
}

func (t *tab) Restrict(ctx context.Context) error {
	t.gate.cautious.Store(true)
	return send(ctx, t, fetch.Enable, fetch.EnableParams{})
}

// answer leaves errors to the page, which sees its request fail.
func (g *gate) answer(paused *fetch.EventRequestPaused) {
	ctx, request := g.tab.alive, paused.Request
	own := inpage.Origin(request.URL) == g.origin
	reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method)
	switch isDocument := paused.ResourceType == network.ResourceTypeDocument; {
	case g.cautious.Load() && (isDocument || !reads):
		_ = send(ctx, g.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
	case own && g.relays:
		if err := g.relay(ctx, paused); err != nil {
			_ = send(ctx, g.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonFailed})
		}
	case own && len(g.headers) > 0:
		_ = send(ctx, g.tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID, Headers: g.withHeaders(request.Headers)})
	default:
		_ = send(ctx, g.tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
	}
}

func (g *gate) withHeaders(sent network.Headers) []*fetch.HeaderEntry {
	all := http.Header{}
	for name, value := range sent {
		all.Set(name, fmt.Sprint(value))
	}
	for name, value := range g.headers {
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
func (g *gate) relay(ctx context.Context, paused *fetch.EventRequestPaused) error {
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
	return send(ctx, g.tab, fetch.FulfillRequest, fetch.FulfillRequestParams{
		RequestID: paused.RequestID, ResponseCode: int64(response.StatusCode), ResponseHeaders: entriesOf(response.Header), Body: body,
	})
}

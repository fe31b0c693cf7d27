package chromium

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/plugins/chromium/internal/replay"
)

// interceptor pauses a tab's requests, when some must be changed, blocked or replayed.
type interceptor struct {
	tab *tab
	// headers go to origin alone. The browser's own setting for extra headers would send them everywhere.
	origin  string
	headers map[string]string
	// relays is set when the origin is a server on this machine that the browser cannot reach.
	relays bool

	// restricted refuses what would send data or leave the page.
	restricted atomic.Bool
	// replayer is that of the current load, if the target belongs to a run.
	replayer atomic.Pointer[replayer]
}

// reset comes before each load. It lifts what Restrict has forbidden.
func (i *interceptor) reset(ctx context.Context) error {
	wasRestricted := i.restricted.Swap(false)
	switch {
	case browser.SharesWithRun(i.tab.target):
		i.replayer.Store(newReplayer(i.tab))
		return send(ctx, i.tab, fetch.Enable, fetch.EnableParams{})
	case len(i.headers) > 0 || i.relays:
		return send(ctx, i.tab, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: i.origin + "/*"}}})
	case wasRestricted:
		return send(ctx, i.tab, fetch.Disable, struct{}{})
	}
	return nil
}

func (i *interceptor) endVisit() {
	if last := i.replayer.Swap(nil); last != nil {
		last.visit.End()
	}
}

func (t *tab) Restrict(ctx context.Context) error {
	t.interceptor.restricted.Store(true)
	return send(ctx, t, fetch.Enable, fetch.EnableParams{})
}

// handlePaused ignores errors, since the page sees its request fail.
func (i *interceptor) handlePaused(paused *fetch.EventRequestPaused, replayer *replayer) {
	ctx, request := i.tab.alive, paused.Request
	own := inpage.Origin(request.URL) == i.origin
	switch isDocument := paused.ResourceType == network.ResourceTypeDocument; {
	case paused.ResponseStatusCode != 0 || paused.ResponseErrorReason != "":
		if replayer != nil {
			replayer.responded(paused)
		}
		_ = send(ctx, i.tab, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
	case i.restricted.Load() && (isDocument || !browser.IsSafeMethod(request.Method)):
		_ = send(ctx, i.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
	case own && i.relays:
		if err := i.relay(ctx, paused); err != nil {
			_ = send(ctx, i.tab, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonFailed})
		}
	default:
		_ = i.forward(ctx, paused, own, replayer)
	}
}

// forward sends a request on, unless its answer is known.
func (i *interceptor) forward(ctx context.Context, paused *fetch.EventRequestPaused, own bool, replayer *replayer) error {
	header, onward := http.Header{}, fetch.ContinueRequestParams{RequestID: paused.RequestID}
	for name, value := range paused.Request.Headers {
		header.Set(name, fmt.Sprint(value))
	}
	if own && len(i.headers) > 0 {
		for name, value := range i.headers {
			header.Set(name, value)
		}
		onward.Headers = entriesOf(header)
	}
	if replayer != nil {
		answer, wantsResponse := replayer.answer(ctx, paused, header)
		if answer != nil {
			return i.fulfill(ctx, paused, *answer)
		}
		onward.InterceptResponse = &wantsResponse
	}
	return send(ctx, i.tab, fetch.ContinueRequest, onward)
}

func (i *interceptor) fulfill(ctx context.Context, paused *fetch.EventRequestPaused, answer replay.Answer) error {
	// The typed parameters would leave out an empty body, and the browser would then ask the server for one.
	return i.tab.command(ctx, fetch.CommandFulfillRequest, map[string]any{
		"requestId": paused.RequestID, "responseCode": answer.Status, "responsePhrase": cmp.Or(http.StatusText(answer.Status), "Unknown"),
		"responseHeaders": entriesOf(answer.Header), "body": append([]byte{}, answer.Body...),
	}, nil)
}

func entriesOf(header http.Header) []*fetch.HeaderEntry {
	entries := []*fetch.HeaderEntry{}
	for _, name := range slices.Sorted(maps.Keys(header)) {
		for _, value := range header[name] {
			entries = append(entries, &fetch.HeaderEntry{Name: name, Value: value})
		}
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
	return i.fulfill(ctx, paused, replay.Answer{Status: response.StatusCode, Header: response.Header, Body: body})
}

package chromium

import (
	"context"
	"net/http"
	"strconv"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/plugins/chromium/internal/replay"
)

// replayer connects one load of a tab to the run's answers. A long body is read only once the page has had all of it,
// so that a stream reaches the page as it would without us.
type replayer struct {
	tab   *tab
	visit *replay.Visit

	mutex sync.Mutex
	// awaited holds what to do with the headers of each request that went to the server.
	awaited map[fetch.RequestID]func(*fetch.EventRequestPaused)
	bodies  map[network.RequestID]*arrivingBody
}

// maxHeldBody is the longest that is read before the page gets it.
const maxHeldBody = 64 << 10

type arrivingBody struct {
	recording *replay.Recording
	answer    replay.Answer
	length    int64
}

func newReplayer(t *tab) *replayer {
	visit := t.surface.answers.Visit(t.target)
	visit.AtOnce, visit.AsksForDocuments = t.replayMode == browser.AtOnce, t.replayMode == browser.AllButThePage
	t.replayMode = browser.AsApproved
	return &replayer{
		tab: t, visit: visit,
		awaited: map[fetch.RequestID]func(*fetch.EventRequestPaused){}, bodies: map[network.RequestID]*arrivingBody{},
	}
}

// ReplayNext implements browser.Replaying.
func (t *tab) ReplayNext(mode browser.ReplayMode) { t.replayMode = mode }

// FinishLoad implements browser.Replaying.
func (t *tab) FinishLoad() (waited bool) {
	current := t.interceptor.replayer.Load()
	if current == nil {
		return false
	}
	current.visit.Loaded()
	return current.visit.Waited()
}

// ApproveReplay implements browser.Replaying.
func (t *tab) ApproveReplay() {
	if current := t.interceptor.replayer.Load(); current != nil {
		current.visit.Approve()
	}
}

// allowReplayedDocuments gives back the right to reach this machine and its network, which a page loses when it comes from no address. Only a
// page from this machine is known to have had it, so no other is replayed.
func (t *tab) allowReplayedDocuments(ctx context.Context, owner *chromedp.Browser) {
	if t.target.Run == "" || !inpage.IsLoopback(t.target.Location) {
		return
	}
	grant := func(name string) error {
		return owner.Call(ctx, cdpbrowser.CommandSetPermission, map[string]any{
			"permission": map[string]string{"name": name}, "setting": "granted", "origin": t.interceptor.origin, "browserContextId": t.browserContext,
		}, nil)
	}
	t.replaysDocuments = grant("loopback-network") == nil && grant("local-network") == nil
}

var replayKinds = map[network.ResourceType]replay.Kind{
	network.ResourceTypeDocument: replay.Document,
	network.ResourceTypeXHR:      replay.Data, network.ResourceTypeFetch: replay.Data, network.ResourceTypePreflight: replay.Data,
	network.ResourceTypeScript: replay.Asset, network.ResourceTypeStylesheet: replay.Asset,
	network.ResourceTypeFont: replay.Asset, network.ResourceTypeImage: replay.Asset,
}

// answer gives what to replay. With nothing, it says whether the response is to be paused and given to responded.
func (r *replayer) answer(ctx context.Context, paused *fetch.EventRequestPaused, header http.Header) (answer *replay.Answer, wantsResponse bool) {
	request := replay.Request{Kind: replayKinds[paused.ResourceType], Method: paused.Request.Method, URL: paused.Request.URL, Header: header}
	for _, part := range paused.Request.PostDataEntries {
		request.Body = append(request.Body, part.Bytes...)
	}
	then := func(response *fetch.EventRequestPaused) { r.visit.Sent(request, int(response.ResponseStatusCode)) }
	if !r.visit.Sends(request) {
		if request.Kind == replay.Document && (!r.tab.replaysDocuments || inpage.Origin(request.URL) != r.tab.interceptor.origin) {
			return nil, false
		}
		answer, recording := r.visit.Ask(ctx, request)
		if recording == nil {
			return answer, false
		}
		then = func(response *fetch.EventRequestPaused) { r.record(recording, response) }
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.awaited[paused.RequestID] = then
	return nil, true
}

func (r *replayer) responded(response *fetch.EventRequestPaused) {
	r.mutex.Lock()
	then := r.awaited[response.RequestID]
	delete(r.awaited, response.RequestID)
	r.mutex.Unlock()
	if then != nil {
		then(response)
	}
}

func (r *replayer) record(recording *replay.Recording, response *fetch.EventRequestPaused) {
	answer := replay.Answer{Status: int(response.ResponseStatusCode), Header: http.Header{}}
	for _, entry := range response.ResponseHeaders {
		answer.Header.Add(entry.Name, entry.Value)
	}
	length, _ := strconv.Atoi(answer.Header.Get("Content-Length"))
	hasNoBody := answer.Status == http.StatusNoContent || answer.Status/100 == 3 && answer.Header.Get("Location") != "" ||
		response.Request.Method == http.MethodOptions || answer.Header.Get("Content-Length") == "0"
	for _, name := range []string{"Content-Length", "Content-Encoding", "Transfer-Encoding"} {
		answer.Header.Del(name)
	}
	switch {
	case answer.Status == 0 || length > replay.MaxBody || answer.Header.Get("Server") == localsite.ServerName:
		recording.Finish(nil)
	case hasNoBody:
		recording.Finish(&answer)
	case length > 0 && length <= maxHeldBody:
		// The page may never read it, and it would then never finish loading.
		recording.Begun()
		body, err := ask(r.tab.alive, r.tab, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: response.RequestID})
		if answer.Body = body.Body; err == nil {
			recording.Finish(&answer)
		}
		recording.Finish(nil)
	default:
		recording.Begun()
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.bodies[response.NetworkID] = &arrivingBody{recording: recording, answer: answer}
	}
}

// note must not wait for the browser.
func (r *replayer) note(event any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventDataReceived:
		if body := r.bodies[event.RequestID]; body != nil {
			body.length += event.DataLength
		}
	case *network.EventLoadingFinished:
		if body := r.bodies[event.RequestID]; body != nil {
			delete(r.bodies, event.RequestID)
			go func() { body.recording.Finish(r.read(event.RequestID, body)) }()
		}
	case *network.EventLoadingFailed:
		if body := r.bodies[event.RequestID]; body != nil {
			delete(r.bodies, event.RequestID)
			body.recording.Finish(nil)
		}
	}
}

// read gives nil unless it gets the bytes that were sent. The browser turns text into UTF-8, and withholds some bodies.
func (r *replayer) read(id network.RequestID, body *arrivingBody) *replay.Answer {
	if body.length == 0 || body.length > replay.MaxBody {
		return nil
	}
	result, err := ask(r.tab.alive, r.tab, network.GetResponseBody, network.GetResponseBodyParams{RequestID: id})
	if err != nil || int64(len(result.Body)) != body.length {
		return nil
	}
	body.answer.Body = result.Body
	return &body.answer
}

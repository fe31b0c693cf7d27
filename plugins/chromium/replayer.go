package chromium

import (
	"context"
	"net/http"
	"strconv"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/plugins/chromium/internal/replay"
)

// replayer connects one load of a tab to the run's answers. A body is read only once the page has had all of it, so that
// a stream reaches the page as it would without us.
type replayer struct {
	tab   *tab
	visit *replay.Visit

	mutex sync.Mutex
	// awaited holds what to do with the headers of each request that went to the server.
	awaited map[fetch.RequestID]func(*fetch.EventRequestPaused)
	bodies  map[network.RequestID]*arrivingBody
}

type arrivingBody struct {
	recording *replay.Recording
	answer    replay.Answer
	length    int64
}

func newReplayer(t *tab) *replayer {
	return &replayer{
		tab: t, visit: t.surface.answers.Visit(t.target),
		awaited: map[fetch.RequestID]func(*fetch.EventRequestPaused){}, bodies: map[network.RequestID]*arrivingBody{},
	}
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
	defer r.mutex.Unlock()
	if then := r.awaited[response.RequestID]; then != nil {
		delete(r.awaited, response.RequestID)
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
	default:
		recording.Begun()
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

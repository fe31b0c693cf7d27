package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

const (
	requestStarted  = "network.beforeRequestSent"
	responseStarted = "network.responseStarted"
)

var networkEvents = []string{requestStarted, responseStarted, "network.responseCompleted", "network.fetchError"}

type bidiText struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type bidiHeader struct {
	Name  string   `json:"name"`
	Value bidiText `json:"value"`
}

type networkEvent struct {
	Context string
	// Navigation is empty unless the request is for a document.
	Navigation string
	// Intercepts are those that hold the request back.
	Intercepts []string
	ErrorText  string
	Request    struct {
		ID                       string `json:"request"`
		URL, Method, Destination string
		Headers                  []bidiHeader
	}
}

// firefoxRequests follows what a tab's document asks for, which includes the imports that no script can see.
type firefoxRequests struct {
	mutex sync.Mutex
	// pending holds a URL for each request's ID.
	pending map[string]string
	started int
	// whole ends when the response for the document breaks off, after which Firefox would wait for ever.
	whole    context.Context
	breakOff context.CancelCauseFunc
	// begun is the ID of the last request for a document whose headers have come.
	begun string
}

var brokenResponse = regexp.MustCompile(`NS_ERROR_NET_(?:PARTIAL_TRANSFER|RESET|INTERRUPT)`)

func (r *firefoxRequests) expectDocument() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.whole, r.breakOff = context.WithCancelCause(context.Background())
}

// whileWhole gives up on a call once the document has broken off.
func (r *firefoxRequests) whileWhole(ctx context.Context, call func(context.Context) error) error {
	r.mutex.Lock()
	whole := r.whole
	r.mutex.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(whole, cancel)()
	err := call(ctx)
	return cmp.Or(context.Cause(whole), err)
}

func (r *firefoxRequests) recordRequest(method string, event networkEvent) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch request := event.Request; {
	case method == responseStarted:
		if event.Navigation != "" {
			r.begun = request.ID
		}
	case request.ID == r.begun && brokenResponse.MatchString(event.ErrorText):
		r.breakOff(browser.BrokenResponse(event.ErrorText))
	case method != requestStarted:
		delete(r.pending, request.ID)
	case event.Navigation != "":
		// A redirect keeps the ID.
		r.begun = ""
		clear(r.pending)
	case slices.Contains([]string{"style", "script", "font"}, request.Destination) && strings.HasPrefix(request.URL, "http"):
		r.pending[request.ID] = request.URL
		r.started++
	}
}

func (r *firefoxRequests) Requests() (pending []string, started int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(maps.Values(r.pending)), r.started
}

// handleEvent gets the events of every tab, and must not wait for the browser.
func (t *firefoxTab) handleEvent(method string, params json.RawMessage) {
	var event networkEvent
	if json.Unmarshal(params, &event) != nil {
		return
	}
	if event.Context == t.context {
		t.recordRequest(method, event)
	}
	if method == requestStarted && len(event.Intercepts) > 0 {
		go t.interceptor.resolve(event)
	}
}

// interceptor pauses a tab's outgoing requests, while some must be changed or refused.
type interceptor struct {
	browser *bidi
	context string
	// headers go to origin alone.
	origin  string
	headers map[string]string

	// mutex is held while an intercept is added, since its first request may come before its ID.
	mutex      sync.Mutex
	restricted bool
	// active is the intercept in use. A request may still come from one of the earlier ones in all.
	active string
	all    []string
}

// set keeps an intercept only for as long as it is needed, since it slows every request.
func (i *interceptor) set(ctx context.Context, restricted bool) error {
	i.mutex.Lock()
	defer i.mutex.Unlock()
	i.restricted = restricted
	switch needed := restricted || len(i.headers) > 0; {
	case needed && i.active == "":
		var added struct{ Intercept string }
		// It covers every origin, because Firefox carries a request's headers along a redirect.
		err := i.browser.call(ctx, "network.addIntercept", object{"phases": []string{"beforeRequestSent"}, "contexts": []string{i.context}}, &added)
		i.active, i.all = added.Intercept, append(i.all, added.Intercept)
		return err
	case !needed:
		return i.remove(ctx)
	}
	return nil
}

func (i *interceptor) remove(ctx context.Context) error {
	id := i.active
	if i.active = ""; id == "" {
		return nil
	}
	return i.browser.call(ctx, "network.removeIntercept", object{"intercept": id}, nil)
}

// resolve continues or fails an intercepted request. It ignores errors, since the page sees its request fail.
func (i *interceptor) resolve(event networkEvent) {
	i.mutex.Lock()
	ours, restricted := slices.ContainsFunc(event.Intercepts, func(id string) bool { return slices.Contains(i.all, id) }), i.restricted
	i.mutex.Unlock()
	if !ours {
		return
	}
	request := event.Request
	method, params := "network.continueRequest", object{"request": request.ID}
	if restricted && (event.Navigation != "" || !browser.IsSafeMethod(request.Method)) {
		method = "network.failRequest"
	} else if headers, changed := i.headersFor(request.URL, request.Headers); changed {
		params["headers"] = headers
	}
	_ = i.browser.call(context.Background(), method, params, nil)
}

// headersFor adds the login's headers for its own origin, and takes them off for any other.
func (i *interceptor) headersFor(address string, sent []bidiHeader) (headers []bidiHeader, changed bool) {
	own := inpage.Origin(address) == i.origin
	headers = slices.Clone(sent)
	for name, value := range i.headers {
		headers = slices.DeleteFunc(headers, func(each bidiHeader) bool {
			return strings.EqualFold(each.Name, name) && (own || strings.Contains(each.Value.Value, strings.TrimSpace(value)))
		})
		if own {
			headers = append(headers, bidiHeader{name, bidiText{"string", value}})
		}
	}
	return headers, !slices.Equal(headers, sent)
}

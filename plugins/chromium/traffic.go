package chromium

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
)

// traffic follows a tab's navigations and requests from the browser's events.
type traffic struct {
	mutex   sync.Mutex
	changed chan struct{}
	state   trafficState
}

type trafficState struct {
	document document
	// navigations counts the documents that the tab has shown.
	navigations int
	// requests counts those for stylesheets, scripts and fonts.
	requests   int
	lastScript time.Time
	pending    map[network.RequestID]request
	// failed holds the cause for each stylesheet, script and font that did not load, and each response that broke off.
	failed    map[string]string
	responses map[cdp.LoaderID]*network.Response
	sheets    map[cdp.StyleSheetID]*css.StyleSheetHeader
	// failedDocuments holds the cause for each that did not arrive whole. One that breaks off is shown, and never gets a load event.
	failedDocuments map[cdp.LoaderID]string
}

type document struct {
	frame  cdp.FrameID
	loader cdp.LoaderID
	url    string
	mime   string
	// unreachable is the URL for which the browser shows its own error page.
	unreachable string
	status      int
	loaded      bool
	// static is set when our own server sent it, which sends every device the same.
	static bool
}

type request struct {
	url    string
	kind   network.ResourceType
	loader cdp.LoaderID
	// isImport is set for a script that another has asked for, which the load event does not wait for.
	isImport bool
	// answered is set once the response's headers have come.
	answered bool
}

// shapesLayout reports whether the page cannot look right without the resource.
func (r request) shapesLayout() bool {
	return r.kind == network.ResourceTypeStylesheet || r.kind == network.ResourceTypeScript || r.kind == network.ResourceTypeFont
}

func (r request) isEssential() bool { return requestKinds[r.kind] == browser.Essential }

var requestKinds = map[network.ResourceType]browser.RequestKind{
	network.ResourceTypeStylesheet: browser.Essential, network.ResourceTypeFont: browser.Essential, network.ResourceTypeDocument: browser.Essential,
	network.ResourceTypeScript: browser.Script, network.ResourceTypeImage: browser.Image,
	network.ResourceTypeXHR: browser.Data, network.ResourceTypeFetch: browser.Data,
}

func (t *tab) Traffic(context.Context) (all browser.Traffic, err error) {
	t.traffic.read(func(s *trafficState) {
		if s.navigations != t.arrived {
			err = browser.Navigated{URL: s.document.url}
		}
		all.Started, all.LastScript, all.Failed = s.requests, s.lastScript, maps.Clone(s.failed)
		for _, pending := range s.pending {
			all.Pending = append(all.Pending, browser.Request{URL: pending.url, Kind: requestKinds[pending.kind]})
		}
	})
	slices.SortFunc(all.Pending, func(a, b browser.Request) int { return strings.Compare(a.URL, b.URL) })
	return all, err
}

func newTraffic() *traffic {
	return &traffic{changed: make(chan struct{}), state: trafficState{
		pending: map[network.RequestID]request{}, failed: map[string]string{}, failedDocuments: map[cdp.LoaderID]string{},
		responses: map[cdp.LoaderID]*network.Response{}, sheets: map[cdp.StyleSheetID]*css.StyleSheetHeader{},
	}}
}

func (t *traffic) note(event any) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	s := &t.state
	switch event := event.(type) {
	case *page.EventFrameNavigated:
		s.navigated(event.Frame)
	case *page.EventLifecycleEvent:
		s.document.loaded = s.document.loaded || event.Name == "load" && event.LoaderID == s.document.loader
	case *page.EventFrameStoppedLoading:
		// A navigation that turns into a download cuts the load short, and no load event follows.
		s.document.loaded = s.document.loaded || event.FrameID == s.document.frame
	case *network.EventRequestWillBeSent:
		s.started(event)
	case *network.EventResponseReceived:
		s.answered(event)
	case *network.EventLoadingFinished:
		if s.pending[event.RequestID].isImport {
			s.lastScript = time.Now()
		}
		delete(s.pending, event.RequestID)
	case *network.EventLoadingFailed:
		// The request for a document has the id of its loader.
		if event.Type == network.ResourceTypeDocument && !event.Canceled {
			s.failedDocuments[cdp.LoaderID(event.RequestID)] = event.ErrorText
		}
		s.noteBreak(event)
		if failed := s.pending[event.RequestID]; failed.shapesLayout() && s.failed[failed.url] == "" {
			s.failed[failed.url] = failureCause(event)
		}
		delete(s.pending, event.RequestID)
	case *css.EventStyleSheetAdded:
		s.sheets[event.Header.StyleSheetID] = event.Header
	case *css.EventStyleSheetRemoved:
		delete(s.sheets, event.StyleSheetID)
	default:
		return
	}
	close(t.changed)
	t.changed = make(chan struct{})
}

// noteBreak lists data, or a frame, whose response has broken off. To the page's scripts, that request had succeeded.
func (s *trafficState) noteBreak(event *network.EventLoadingFailed) {
	frame := s.responses[cdp.LoaderID(event.RequestID)]
	switch data := s.pending[event.RequestID]; {
	case event.Canceled || event.BlockedReason != "" || event.CorsErrorStatus != nil:
	case data.answered && requestKinds[data.kind] == browser.Data:
		s.failed[data.url] = "its response broke off"
	case frame != nil && frame.Status < http.StatusBadRequest && data.url == "" && s.document.loader != "":
		s.failed[frame.URL] = "its response broke off"
	}
}

// refused names no status, since the browser often drops such a response without reporting one.
const refused = "missing, refused or of the wrong type"

func failureCause(event *network.EventLoadingFailed) string {
	switch {
	case event.Canceled:
		return refused
	case event.CorsErrorStatus != nil:
		return "refused by CORS"
	case event.BlockedReason != "":
		return "blocked: " + string(event.BlockedReason)
	}
	return event.ErrorText
}

func (s *trafficState) navigated(frame *cdp.Frame) {
	if frame.ParentID != "" {
		return
	}
	s.navigations++
	s.document = document{
		frame: frame.ID, loader: frame.LoaderID, url: frame.URL, mime: frame.MimeType,
		unreachable: frame.UnreachableURL,
	}
	if response := s.responses[frame.LoaderID]; response != nil {
		s.document.status, s.document.static = int(response.Status), response.Headers["Server"] == localsite.ServerName
	}
	maps.DeleteFunc(s.pending, func(_ network.RequestID, r request) bool { return r.loader != frame.LoaderID })
	maps.DeleteFunc(s.failedDocuments, func(loader cdp.LoaderID, _ string) bool { return loader != frame.LoaderID })
	clear(s.failed)
	clear(s.responses)
	clear(s.sheets)
}

func (s *trafficState) started(event *network.EventRequestWillBeSent) {
	switch event.Type {
	case network.ResourceTypeStylesheet, network.ResourceTypeScript, network.ResourceTypeFont,
		network.ResourceTypeImage, network.ResourceTypeXHR, network.ResourceTypeFetch:
		// A worker's script has no loader, and its end is reported to the worker alone.
		if event.LoaderID == "" {
			return
		}
	case network.ResourceTypeDocument:
		if event.FrameID != s.document.frame {
			return
		}
	default:
		return
	}
	started := request{url: event.Request.URL, kind: event.Type, loader: event.LoaderID}
	started.isImport = event.Type == network.ResourceTypeScript && (event.Initiator == nil || event.Initiator.Type != network.InitiatorTypeParser)
	if s.pending[event.RequestID] = started; started.shapesLayout() {
		s.requests++
	}
}

func (s *trafficState) answered(event *network.EventResponseReceived) {
	if event.Type == network.ResourceTypeDocument {
		s.responses[event.LoaderID] = event.Response
	}
	if pending, found := s.pending[event.RequestID]; found {
		pending.answered = true
		s.pending[event.RequestID] = pending
	}
	if failed := s.pending[event.RequestID]; failed.shapesLayout() && event.Response.Status >= http.StatusBadRequest {
		s.failed[failed.url] = refused
	}
}

// read calls a function with the state, under the lock. The function must not keep it.
func (t *traffic) read(look func(*trafficState)) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	look(&t.state)
}

// progress is the current document, and the count of navigations so far.
func (t *traffic) progress() (current document, navigations int) {
	t.read(func(s *trafficState) { current, navigations = s.document, s.navigations })
	return current, navigations
}

// await returns once the condition holds or the context ends.
func (t *traffic) await(ctx context.Context, condition func(*trafficState) bool) error {
	for {
		t.mutex.Lock()
		met, changed := condition(&t.state), t.changed
		t.mutex.Unlock()
		if met {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// awaited is the first by URL of the pending requests that pass the filter.
func (s *trafficState) awaited(filter func(request) bool) (url string) {
	for _, pending := range s.pending {
		if filter(pending) && (url == "" || pending.url < url) {
			url = pending.url
		}
	}
	return url
}

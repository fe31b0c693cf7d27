// Package replay answers the later loads of a page with what the server sent to its first. Every layout then has the same
// data, and none waits for it. A request that may change something always goes to the server.
package replay

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/koder-dev/koder-audit/internal/browser"
)

// Kind is what a request is for.
type Kind int

const (
	// Other is a beacon, a stream or media, which is left alone.
	Other Kind = iota
	// Document is a page or a frame.
	Document
	// Data is asked for by a script.
	Data
	// Asset is a script, a stylesheet, a font or an image. The pages of a run share these.
	Asset
)

// Request is one that a page is about to send.
type Request struct {
	Kind        Kind
	Method, URL string
	Header      http.Header
	Body        []byte
}

// Answer is a whole response, with its body decompressed.
type Answer struct {
	Status int
	Header http.Header
	Body   []byte
}

var changingOperation = regexp.MustCompile(`\b(?:mutation|subscription)\b`)
var queryStart = regexp.MustCompile(`^\s*(?:\{|query\b|fragment\b)`)

// onlyReads holds for a GraphQL query too, which is sent with POST.
func (r Request) onlyReads() bool {
	if r.Method != http.MethodPost {
		return browser.IsSafeMethod(r.Method)
	}
	var operation struct {
		Query string `json:"query"`
	}
	isGraphQL := strings.Contains(strings.ToLower(r.URL), "graphql") && json.Unmarshal(r.Body, &operation) == nil
	return isGraphQL && queryStart.MatchString(operation.Query) && !changingOperation.MatchString(operation.Query)
}

// isWorthKeeping is false for a source map too, which is large and is read once.
func (r Request) isWorthKeeping() bool {
	return r.Kind != Other && r.Header.Get("Range") == "" && !strings.HasSuffix(r.URL, ".map")
}

// site is shared by the hosts that may share a session, such as www.example.com and api.example.com. It is empty for every
// IP address and bare name.
func (r Request) site() (site string) {
	if address, err := url.Parse(r.URL); err == nil {
		site, _ = publicsuffix.EffectiveTLDPlusOne(address.Hostname())
	}
	return site
}

var (
	deviceHeader = regexp.MustCompile(`(?i)user-agent|sec-ch-ua`)
	// traceHeader differs from one request to the next, and selects nothing.
	traceHeader = regexp.MustCompile(`(?i)^(?:traceparent|tracestate|baggage|sentry-trace|x-(?:request|correlation)-id|x-datadog-.*|cache-control|pragma)$`)
)

type key [sha256.Size]byte

func keyOf(parts ...any) key { return sha256.Sum256(fmt.Appendf(nil, "%#v", parts)) }

// identity is equal for requests that differ at most in the device that sends them.
func (r Request) identity() key {
	header := maps.Clone(r.Header)
	maps.DeleteFunc(header, func(name string, _ []string) bool {
		return deviceHeader.MatchString(name) || traceHeader.MatchString(name) || r.Kind == Asset && name == "Referer"
	})
	return keyOf(r.Method, r.URL, header, string(r.Body))
}

func (r Request) device() string { return r.Header.Get("User-Agent") }

func (a *Answer) variesByDevice() bool {
	return slices.ContainsFunc(a.Header.Values("Vary"), func(names string) bool { return names == "*" || deviceHeader.MatchString(names) })
}

func (a *Answer) setsCookie() bool { return a.Header.Get("Set-Cookie") != "" }

// isPassing is set for a failure that the next request may not meet.
func (a *Answer) isPassing() bool {
	return a.Status >= http.StatusInternalServerError || a.Status == http.StatusTooManyRequests || a.Status == http.StatusRequestTimeout
}

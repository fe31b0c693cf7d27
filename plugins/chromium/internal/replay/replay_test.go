package replay

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

var page = contract.Target{Run: "run", Location: "https://www.example.test/"}

func get(kind Kind, url string) Request {
	return Request{Kind: kind, Method: http.MethodGet, URL: url, Header: http.Header{}}
}

// isReplayed asks in a visit of its own, and has the server give the answer if need be.
func isReplayed(t *testing.T, store *Store, request Request, answer Answer) bool {
	t.Helper()
	visit := store.Visit(page)
	defer visit.End()
	defer visit.Loaded()
	replayed, recording := visit.Ask(t.Context(), request)
	if recording != nil {
		recording.Finish(&answer)
	}
	return replayed != nil
}

func TestOnlyAGraphQLQueryIsAPostThatReads(t *testing.T) {
	for body, want := range map[string]bool{
		`{"query": "{ orders { id } }"}`:                           true,
		`{"query": "query Orders { orders { id } }"}`:              true,
		`{"query": "query A { a } mutation B { b }"}`:              false,
		`{"query": "delete everything"}`:                           false,
		`{"extensions": {"persistedQuery": {"sha256Hash": "ab"}}}`: false,
		`[{"query": "{ a }"}, {"query": "mutation { b }"}]`:        false,
	} {
		if got := (Request{Method: http.MethodPost, URL: "https://example.test/graphql", Body: []byte(body)}).onlyReads(); got != want {
			t.Errorf("%s: got %v", body, got)
		}
	}
}

func TestTheOldestAnswersMakeRoom(t *testing.T) {
	store, large := NewStore(), Answer{Status: http.StatusOK, Body: make([]byte, MaxBody)}
	image := func(number int) Request { return get(Asset, fmt.Sprint("https://example.test/", number)) }
	for number := range 10 {
		isReplayed(t, store, image(number), large)
	}
	if store.assets.bytes > shelfBytes || !isReplayed(t, store, image(9), large) || isReplayed(t, store, image(0), large) {
		t.Errorf("the store holds %d bytes, or not the last answers", store.assets.bytes)
	}
}

func TestASiteThatIsSentSomethingGivesItsPagesAndCookiesAfresh(t *testing.T) {
	store, plain := NewStore(), Answer{Status: http.StatusOK}
	withCookie := Answer{Status: http.StatusOK, Header: http.Header{"Set-Cookie": {"token=1"}}}
	replayed := func() [3]bool {
		return [3]bool{
			isReplayed(t, store, get(Document, page.Location), plain),
			isReplayed(t, store, get(Data, "https://api.example.test/session"), withCookie),
			isReplayed(t, store, get(Data, "https://api.example.test/orders"), plain),
		}
	}
	replayed()
	for _, test := range []struct {
		sentTo string
		status int
		want   [3]bool
	}{
		{"https://analytics.other.test/", http.StatusForbidden, [3]bool{true, true, true}},
		{"https://api.example.test/", http.StatusOK, [3]bool{false, false, true}},
		{"https://api.example.test/", http.StatusForbidden, [3]bool{}},
	} {
		visit, request := store.Visit(page), Request{Kind: Data, Method: http.MethodPut, URL: test.sentTo}
		if !visit.Sends(request) {
			t.Fatal("a PUT only reads")
		}
		if visit.Sent(request, test.status); replayed() != test.want {
			t.Errorf("after HTTP %d from %s, got %v", test.status, test.sentTo, replayed())
		}
	}
}

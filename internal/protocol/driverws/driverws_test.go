package driverws

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
)

func listen(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

func serveTerminal(t *testing.T) string {
	return listen(t, Handler(terminal.New(), []string{"http://localhost:3000/"}, time.Minute))
}

func dial(t *testing.T, address string) *Client {
	t.Helper()
	client, err := Dial(t.Context(), address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

const mount = `{"jsonrpc":"2.0","id":1,"method":"mount","params":{"spec":{"appName":"A","startPage":"a","pages":{"a":{"title":"First","content":[]}}}}}`

func TestTheServerSpeaksJSONRPC(t *testing.T) {
	conn := dial(t, serveTerminal(t)).conn
	for _, c := range [][2]string{
		{`{"jsonrpc":"2.0","method":"setSeed","params":{"seed":1}}`, ""},
		{mount, `{"jsonrpc":"2.0","id":1,"result":null}`},
		{`{"jsonrpc":"2.0","id":"x","method":"currentPage"}`, `{"jsonrpc":"2.0","id":"x","result":{"id":"a","title":"First"}}`},
		{`{"jsonrpc":"2.0","id":2,"method":"debugInspect"}`, `"result":{"lines":[`},
		{`{"jsonrpc":"2.0","id":3,"method":"clickButton","params":{"label":"No"}}`, `"id":3,"error":{"code":-32000,`},
		{`{"jsonrpc":"2.0","id":4,"method":"clickButton"}`, `"id":4,"error":{"code":-32602,`},
		{`{"jsonrpc":"2.0","id":5,"method":"fly"}`, `"id":5,"error":{"code":-32601,`},
		{`{"id":6,"method":"reset"}`, `"id":6,"error":{"code":-32600,`},
		{`[]`, `"id":null,"error":{"code":-32600,`},
		{`{"json`, `"id":null,"error":{"code":-32700,`},
	} {
		if err := conn.Write(t.Context(), websocket.MessageText, []byte(c[0])); err != nil {
			t.Fatal(err)
		} else if c[1] == "" {
			continue
		}
		if _, reply, err := conn.Read(t.Context()); !strings.Contains(string(reply), c[1]) {
			t.Errorf("%s: got %s, %v; want %s", c[0], reply, err, c[1])
		}
	}
}

func TestForeignOriginsAndHostsAreRefused(t *testing.T) {
	address := serveTerminal(t)
	for headers, want := range map[[2]string]int{
		{"http://localhost:3000", ""}: http.StatusSwitchingProtocols, {"http://localhost:3001", ""}: http.StatusForbidden,
		{"https://site.example", ""}: http.StatusForbidden, {"null", ""}: http.StatusForbidden, {"http://site.example", "site.example"}: http.StatusForbidden,
	} {
		options := &websocket.DialOptions{HTTPClient: direct, HTTPHeader: http.Header{"Origin": {headers[0]}}, Host: headers[1]}
		conn, answer, err := websocket.Dial(t.Context(), address, options) //nolint:bodyclose // The library closes it.
		if answer == nil || answer.StatusCode != want {
			t.Errorf("%q: got %v, want %d", headers, err, want)
		}
		if err == nil {
			_ = conn.CloseNow()
		}
	}
}

func TestOnlyLoopbackAddressesWillDo(t *testing.T) {
	for address, allowed := range map[string]bool{
		"ws://127.0.0.1:1/x": true, "ws://[::1]:1": true, "WS://LocalHost:1": true,
		"ws://site.example": false, "ws://localhost.example": false, "ws://0.0.0.0:1": false, "http://127.0.0.1:1": false, "ws://": false,
	} {
		if err := CheckAddress(address); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestOneClientAtATimeAndEachStartsUnmounted(t *testing.T) {
	address := serveTerminal(t)
	first := dial(t, address)
	if err := first.Driver().Mount(t.Context(), []byte(`{"appName":"A","startPage":"a","pages":{"a":{"title":"First","content":[]}}}`)); err != nil {
		t.Fatal(err)
	}
	if _, err := Dial(t.Context(), address); err == nil || !strings.Contains(err.Error(), "busy with another client") {
		t.Errorf("a second client got %v", err)
	}
	first.Close()
	if _, err := dial(t, address).Driver().CurrentPage(t.Context()); !driverwire.IsRefusal(err) {
		t.Errorf("the next client got %v, want a refusal", err)
	}
}

// replyingOnce answers the first request with a text, unless that is empty, and then waits to be left.
func replyingOnce(t *testing.T, reply string) contract.Driver {
	return dial(t, listen(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = conn.CloseNow() }()
		if _, _, err := conn.Read(r.Context()); err == nil && reply != "" {
			_ = conn.Write(r.Context(), websocket.MessageText, []byte(reply))
		}
		_, _, _ = conn.Read(r.Context())
	}))).Driver()
}

func TestAMalformedEnvelopeIsNoRefusal(t *testing.T) {
	for reply, want := range map[string]string{
		`ok`: `"ok" is not a JSON object`, `{"id":1,"result":null}`: `jsonrpc must be "2.0"`, `{"jsonrpc":"2.0","id":2,"result":null}`: "id must be 1",
		`{"jsonrpc":"2.0","id":1}`: "result is missing", `{"jsonrpc":"2.0","id":1,"error":"no"}`: "error must not be a JSON string",
		`{"jsonrpc":"2.0","id":1,"error":{"code":1}}`: "error.message is missing", `{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"bug"}}`: "bug",
	} {
		if err := replyingOnce(t, reply).Reset(t.Context()); err == nil || !strings.Contains(err.Error(), want) || driverwire.IsRefusal(err) {
			t.Errorf("%s: got %v, want %q", reply, err, want)
		}
	}
}

func TestSilenceEndsWithTheContext(t *testing.T) {
	driver := replyingOnce(t, "")
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := driver.Reset(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

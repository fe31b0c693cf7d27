package driverws

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// handoverTimeout is how long a client waits for the previous one to disconnect.
const handoverTimeout = 2 * time.Second

// Listen refuses an address that another machine could reach, since the wire has no login.
func Listen(address string) (net.Listener, error) {
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("cannot listen on %q: give a loopback address, such as 127.0.0.1:7411", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w: choose another port, or 0 for any", err)
	}
	return listener, nil
}

// Handler offers a driver to one client at a time, and unmounts its app when the client leaves.
// Web pages may connect only from the origins given. The timeout bounds each call.
func Handler(driver contract.Driver, origins []string, timeout time.Duration) http.Handler {
	return &server{driverwire.Dispatch(driver), origins, timeout, make(chan struct{}, 1)}
}

type server struct {
	dispatch   driverwire.Call
	origins    []string
	timeout    time.Duration
	clientSlot chan struct{}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !s.allows(r) {
		http.Error(w, "this driver takes no calls from other hosts or origins: see --allow-origin", http.StatusForbidden)
		return
	}
	select {
	case s.clientSlot <- struct{}{}:
		defer func() { <-s.clientSlot }()
	case <-time.After(handoverTimeout):
		http.Error(w, "this driver is busy with another client", http.StatusConflict)
		return
	}
	// allows has checked the origin, more strictly than the library would.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return
	}
	defer func() {
		_ = conn.CloseNow()
		_, _ = s.call(context.WithoutCancel(r.Context()), "unmount", nil)
	}()
	conn.SetReadLimit(maxMessage)
	for {
		_, text, err := conn.Read(r.Context())
		if err != nil {
			return
		}
		if reply := s.answer(r.Context(), text); reply != nil {
			text, _ = json.Marshal(reply)
			// A failure shows in the next Read.
			_ = conn.Write(r.Context(), websocket.MessageText, text)
		}
	}
}

// allows checks the Host too, since a page can make its own name lead to 127.0.0.1.
func (s *server) allows(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	allowed := func(each string) bool { return strings.EqualFold(strings.TrimSuffix(each, "/"), origin) }
	// Some client libraries name the server itself, which serves no page.
	own := strings.EqualFold(origin, "http://"+r.Host)
	return isLoopback((&url.URL{Host: r.Host}).Hostname()) && (origin == "" || own || slices.ContainsFunc(s.origins, allowed))
}

// answer is nil for a notification.
func (s *server) answer(ctx context.Context, text []byte) *response {
	var call request
	if !json.Valid(text) {
		return &response{Version: version, Error: &rpcError{codeParse, "the request is not JSON"}}
	}
	if json.Unmarshal(text, &call) != nil || call.Version != version || call.Method == "" {
		return &response{Version: version, ID: call.ID, Error: &rpcError{codeRequest, `a request is one object, with jsonrpc "2.0" and a method`}}
	}
	result, err := s.call(ctx, call.Method, call.Params)
	switch {
	case call.ID == nil:
		return nil
	case err != nil:
		return &response{Version: version, ID: call.ID, Error: toWire(err)}
	}
	return &response{Version: version, ID: call.ID, Result: result}
}

func (s *server) call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	return s.dispatch(ctx, method, params)
}

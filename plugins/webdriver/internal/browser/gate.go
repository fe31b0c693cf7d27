package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"time"
)

// ErrBlocked is why a Gate did not connect to a host that is not on its list.
var ErrBlocked = errors.New("blocked by --offline")

// Gate is an HTTP proxy on loopback that connects only to the hosts on its list, and hangs up on all else.
// It holds for frames, workers and WebSockets alike.
type Gate struct {
	// Address is host:port.
	Address string
	allowed []string
	server  *http.Server
	forward *httputil.ReverseProxy
	pool    *http.Transport

	mutex    sync.Mutex
	lastHost string
	lastErr  error
}

// OpenGate takes hosts as host:port, in lower case.
func OpenGate(allowed []string) (*Gate, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen on loopback: %w", err)
	}
	g, silent := &Gate{Address: listener.Addr().String(), allowed: allowed}, log.New(io.Discard, "", 0)
	g.pool = &http.Transport{DialContext: g.dial, DisableCompression: true}
	g.forward = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.RawQuery = r.In.URL.RawQuery },
		Transport: g.pool, ErrorLog: silent,
		// An error page of ours would be taken for the server's.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	g.server = &http.Server{Handler: g, ErrorLog: silent, ReadHeaderTimeout: time.Minute}
	go func() { _ = g.server.Serve(listener) }()
	return g, nil
}

// Allows reports whether host:port is on the list.
func (g *Gate) Allows(host string) bool { return slices.Contains(g.allowed, strings.ToLower(host)) }

func (g *Gate) dial(ctx context.Context, network, host string) (connection net.Conn, err error) {
	if err = ErrBlocked; g.Allows(host) {
		connection, err = new(net.Dialer).DialContext(ctx, network, host)
	}
	if err != nil {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		g.lastHost, g.lastErr = host, err
	}
	return connection, err
}

// LastFailure names the last host that was not reached, and the cause.
func (g *Gate) LastFailure() (string, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.lastHost, g.lastErr
}

// ForgetFailure keeps what one load missed from explaining the next.
func (g *Gate) ForgetFailure() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.lastHost, g.lastErr = "", nil
}

func (g *Gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodConnect {
		// The server would otherwise guess a type for a response that has none.
		w.Header()["Content-Type"] = nil
		g.forward.ServeHTTP(w, r)
		return
	}
	far, err := g.dial(r.Context(), "tcp", r.Host)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer far.Close()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(far, buffered)
		far.Close()
	}()
	_, _ = io.Copy(near, far)
}

// Close stops the proxy. A tunnel ends when the browser leaves it.
func (g *Gate) Close() error {
	g.pool.CloseIdleConnections()
	return g.server.Close()
}

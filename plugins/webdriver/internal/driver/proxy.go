package driver

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// ErrBlocked is why the proxy did not connect to a host that is not on its list.
var ErrBlocked = errors.New("blocked by --offline")

// proxy is an HTTP proxy on loopback, which covers frames, workers and WebSockets alike. It drops the connections that it
// refuses. A tab that needs none has a nil one.
type proxy struct {
	// address is host:port.
	address string
	// allowed are the only hosts that an offline target reaches, as host:port in lower case.
	offline bool
	allowed []string
	// restricted refuses what would send data or open a page. Only plain HTTP can be told apart.
	restricted atomic.Bool
	server     *http.Server
	forward    *httputil.ReverseProxy
	pool       *http.Transport

	mutex    sync.Mutex
	lastHost string
	lastErr  error
}

// openProxy serves one target, and adds the headers to the plain HTTP requests for its origin.
func openProxy(target contract.Target, headers map[string]string) (*proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot listen on loopback: %w", err)
	}
	p, silent := &proxy{address: listener.Addr().String(), offline: target.Offline, allowed: inpage.AllowedHosts(target)}, log.New(io.Discard, "", 0)
	p.pool = &http.Transport{DialContext: p.dial, Proxy: p.upstream, DisableCompression: true}
	p.forward = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.RawQuery = r.In.URL.RawQuery
			if inpage.Origin(r.In.URL.String()) == inpage.Origin(target.Location) {
				for name, value := range headers {
					r.Out.Header.Set(name, value)
				}
			}
		},
		Transport: p.pool, ErrorLog: silent,
		// An error page of ours would be taken for the server's.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}
	p.server = &http.Server{Handler: p, ErrorLog: silent, ReadHeaderTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }()
	return p, nil
}

// upstream is the proxy that the environment names, which the browser would have used.
func (p *proxy) upstream(r *http.Request) (next *url.URL, err error) {
	if !p.offline {
		next, err = http.ProxyFromEnvironment(r)
	}
	return next, err
}

func (p *proxy) dial(ctx context.Context, network, host string) (connection net.Conn, err error) {
	if err = ErrBlocked; !p.offline || slices.Contains(p.allowed, strings.ToLower(host)) {
		connection, err = new(net.Dialer).DialContext(ctx, network, host)
	}
	if err != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.lastHost, p.lastErr = host, err
	}
	return connection, err
}

func (p *proxy) LastFailure() (string, error) {
	if p == nil {
		return "", nil
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.lastHost, p.lastErr
}

// reset lifts the restriction, and forgets the last failure so that it is not blamed for the next load.
func (p *proxy) reset() {
	if p == nil {
		return
	}
	p.restricted.Store(false)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.lastHost, p.lastErr = "", nil
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect {
		p.tunnel(w, r)
		return
	}
	if p.restricted.Load() && (!browser.IsSafeMethod(r.Method) || strings.HasPrefix(r.Header.Get("Accept"), "text/html,application/xhtml+xml")) {
		panic(http.ErrAbortHandler)
	}
	// The server would otherwise guess a type for a response that has none.
	w.Header()["Content-Type"] = nil
	p.forward.ServeHTTP(w, r)
}

func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request) {
	next, err := p.upstream(&http.Request{URL: &url.URL{Scheme: "https", Host: r.Host}})
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	host := r.Host
	if next != nil {
		host = inpage.HostAndPort(next.String())
	}
	server, err := p.dial(r.Context(), "tcp", host)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	defer server.Close()
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer client.Close()
	if next == nil {
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	} else {
		// The next proxy answers the browser itself.
		if password, set := next.User.Password(); set {
			r.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(next.User.Username()+":"+password)))
		}
		_ = (&http.Request{Method: r.Method, URL: r.URL, Host: r.Host, Header: r.Header}).Write(server)
	}
	go func() {
		_, _ = io.Copy(server, buffered)
		server.Close()
	}()
	_, _ = io.Copy(client, server)
}

// close stops the proxy. A tunnel ends when the browser leaves it.
func (p *proxy) close() {
	if p != nil {
		p.pool.CloseIdleConnections()
		_ = p.server.Close()
	}
}

// checkOffline refuses what a proxy on loopback cannot do for a browser on a server.
func (c Config) checkOffline(target contract.Target) error {
	if target.Offline && c.Server != "" {
		return errors.New("--offline cannot be enforced in a browser on a WebDriver server: leave out --offline or --webdriver-url")
	}
	return nil
}

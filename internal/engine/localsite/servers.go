// Package localsite serves local HTML files from loopback, so that root-relative URLs and modules work.
package localsite

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// maxIdle servers outlive their last page, so that the next page of a site finds the browser's cache warm.
	maxIdle = 4
	// maxIdleObserved lets a page with a server of its own keep its address from the crawl to the search for fixes.
	maxIdleObserved = 64
	// maxPortTries bounds the search for a port that no earlier server had.
	maxPortTries = 200
)

// Servers holds one server for each site in use. The zero value is ready, and it is safe for concurrent use.
type Servers struct {
	// Within, unless it is nil, holds all that may be served, whatever a page refers to.
	Within Folders
	// Observer is nil unless someone watches the files.
	Observer *Observer

	mu      sync.Mutex
	running map[serverKey]*server
	// idle lists the running servers without pages, oldest first.
	idle []*server
	// usedPorts are never taken again, or a browser would answer for one site from its cache of another.
	usedPorts [1 << 16]bool
	closed    bool
}

// serverKey has a page only if that is to have a server of its own.
type serverKey struct {
	site
	page string
}

type server struct {
	key      serverKey
	files    *files
	listener net.Listener
	http     *http.Server
	pages    int
}

// Bounds says which folder a page is served from. With neither, that is guessed from what the page refers to.
type Bounds struct {
	// Root is the folder. Nothing outside it is served.
	Root string
	// Folder is where a guess starts.
	Folder string
	// Page is the name under which the Observer hears of it. Several pages may have one file.
	Page string
}

// Serve makes an HTML file reachable until its Page is released.
func (s *Servers) Serve(file string, bounds Bounds) (Page, error) {
	depends := func(path string) { s.Observer.depends(bounds.Page, path) }
	depends(absolute(file))
	path, where, err := place(file, bounds, s.Within, depends)
	if err != nil {
		return Page{}, err
	}
	key := serverKey{site: where}
	if s.Observer != nil && !s.Observer.ShareServers {
		key.page = bounds.Page
	}
	server, err := s.acquire(key)
	if err != nil {
		return Page{}, fmt.Errorf("cannot serve %q: %w", file, err)
	}
	if s.Observer != nil {
		server.files.readers.join(bounds.Page)
	}
	return Page{
		URL: server.files.url(path), given: file, path: path, files: server.files,
		release: sync.OnceFunc(func() { s.release(server) }),
	}, nil
}

// Close stops every server, whether or not its pages were released.
func (s *Servers) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var errs []error
	for _, server := range s.running {
		errs = append(errs, server.stop())
	}
	s.running, s.idle, s.closed = nil, nil, true
	return errors.Join(errs...)
}

func (s *Servers) acquire(where serverKey) (*server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errors.New("the local servers have been closed")
	}
	if s.running == nil {
		s.running = map[serverKey]*server{}
	}
	if s.running[where] == nil {
		started, err := s.start(where)
		if err != nil {
			return nil, err
		}
		s.running[where] = started
	}
	wanted := s.running[where]
	wanted.pages++
	s.idle = slices.DeleteFunc(s.idle, func(idle *server) bool { return idle == wanted })
	return wanted, nil
}

func (s *Servers) release(server *server) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if server.pages--; server.pages > 0 || s.closed {
		return
	}
	limit := maxIdle
	if s.Observer != nil {
		limit = maxIdleObserved
	}
	if s.idle = append(s.idle, server); len(s.idle) > limit {
		oldest := s.idle[0]
		s.idle = slices.Delete(s.idle, 0, 1)
		delete(s.running, oldest.key)
		_ = oldest.stop() // It only read, and nobody waits for it.
	}
}

func (s *Servers) start(key serverKey) (*server, error) {
	listener, err := s.listen()
	if err != nil {
		return nil, err
	}
	files, err := openFiles(key.site, listener.Addr().String(), s.Within)
	if err != nil {
		_ = listener.Close()
		return nil, fmt.Errorf("%w: make the folder readable, or choose another with --root", err)
	}
	files.readers = newReaders(s.Observer)
	started := &server{key: key, files: files, listener: listener, http: &http.Server{Handler: files, ReadHeaderTimeout: time.Minute}}
	go func() { _ = started.http.Serve(listener) }()
	return started, nil
}

func (s *Servers) listen() (net.Listener, error) {
	for range maxPortTries {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, fmt.Errorf("%w: allow this program to listen on 127.0.0.1", err)
		}
		if used := &s.usedPorts[listener.Addr().(*net.TCPAddr).Port]; !*used {
			*used = true
			return listener, nil
		}
		_ = listener.Close()
	}
	return nil, errors.New("no unused loopback port is left: give the pages one --root")
}

func (s *server) stop() error {
	err := s.http.Close()
	// The server does not know its listener until its goroutine has run.
	_ = s.listener.Close()
	return errors.Join(err, s.files.root.Close())
}

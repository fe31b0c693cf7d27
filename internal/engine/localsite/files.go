package localsite

import (
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ServerName is in the Server header of each answer, and tells a renderer that every device gets the same bytes.
const ServerName = "koder-audit"

// sniffLength is as much as http.DetectContentType reads.
const sniffLength = 512

// files answers requests for one site.
type files struct {
	site
	host   string
	root   *os.Root
	within Folders
	// routes holds the URL paths that were given out as the addresses of routes.
	routes sync.Map
	// readers is nil unless the server is observed.
	readers *readers
}

func openFiles(where site, host string, within Folders) (*files, error) {
	root, err := os.OpenRoot(resolved(where.top))
	return &files{site: where, host: host, root: root, within: within}, err
}

// url returns the address of a file in the site.
func (f *files) url(path string) string {
	return (&url.URL{Scheme: "http", Host: f.host, Path: f.urlPath(path)}).String()
}

func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Server", ServerName)
	switch {
	case r.Host != f.host:
		// Another name for this address would let a foreign page read the files as its own.
		http.Error(w, "this server answers only as "+f.host, http.StatusMisdirectedRequest)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "files can only be read", http.StatusMethodNotAllowed)
	case f.send(w, r) != nil:
		http.NotFound(w, r)
	}
}

// isNavigation tells a request for the page itself from one for a frame, an asset or data.
func (f *files) isNavigation(r *http.Request) bool {
	accept, destination := r.Header.Get("Accept"), r.Header.Get("Sec-Fetch-Dest")
	if accept == "" {
		// A request that is relayed for a remote browser comes without the browser's headers.
		_, known := f.routes.Load(r.URL.Path)
		return known
	}
	// A service worker that passes a navigation on changes its destination, but not its mode.
	relayed := destination == "empty" && r.Header.Get("Sec-Fetch-Mode") == "navigate"
	return strings.Contains(accept, htmlType) && (destination == "" || destination == "document" || relayed)
}

// send has written no body if it fails.
func (f *files) send(w http.ResponseWriter, r *http.Request) error {
	if f.readers != nil {
		f.readers.ask(f.candidates(r.URL.Path, f.isNavigation(r)))
	}
	path, ok := f.locate(r.URL.Path)
	if ok && !isFile(path) && f.isNavigation(r) {
		var route string
		path, route, ok = f.navigate(r.URL.Path)
		// The browser's cache must not answer a script's request with this page.
		w.Header().Set("Vary", "Accept, Sec-Fetch-Dest")
		if route == "" && filepath.Base(path) == IndexFile && isFile(path) {
			// The page's relative URLs need the slash.
			http.Redirect(w, r, (&url.URL{Path: f.urlPath(path), RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
			return nil
		}
	}
	if !ok || !isFile(path) || !f.within.Hold(path) {
		return fs.ErrNotExist
	}
	// os.Root refuses every absolute link, even one that stays inside, so links are followed first.
	name, err := filepath.Rel(f.root.Name(), resolved(path))
	if err != nil {
		return err
	}
	file, err := f.root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	kind, err := contentType(path, file)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", kind)
	w.Header().Set("Cache-Control", "max-age=86400, immutable")
	http.ServeContent(w, r, "", info.ModTime(), io.NewSectionReader(file, 0, info.Size()))
	return nil
}

func contentType(path string, file io.Reader) (string, error) {
	start, err := io.ReadAll(io.LimitReader(file, sniffLength))
	if kind := typeOf(path, start); kind != htmlType || err != nil {
		return kind, err
	}
	rest, err := io.ReadAll(file)
	return pageType(append(start, rest...)), err
}

package localsite

import (
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// ServerName is in the Server header of each file, and tells a renderer that every device gets the same bytes.
const ServerName = "koder-audit"

// sniffLength is as much as http.DetectContentType reads.
const sniffLength = 512

// files answers requests for one site.
type files struct {
	site
	host string
	root *os.Root
}

func openFiles(where site, host string) (*files, error) {
	root, err := os.OpenRoot(resolved(where.top))
	return &files{site: where, host: host, root: root}, err
}

// url returns the address of a file in the site.
func (f *files) url(path string) string {
	name := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, f.top)), "/")
	return (&url.URL{Scheme: "http", Host: f.host, Path: "/" + name}).String()
}

func (f *files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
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

// send has written nothing if it fails.
func (f *files) send(w http.ResponseWriter, r *http.Request) error {
	path, ok := f.locate(r.URL.Path)
	if !ok || !isFile(path) {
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
	w.Header().Set("Server", ServerName)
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

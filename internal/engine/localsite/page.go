package localsite

import (
	"net/url"
	"path/filepath"
	"strings"
)

// Page is a local file that is being served.
type Page struct {
	URL string

	// given is the file as the user wrote it, and path is its absolute path.
	given, path string
	files       *files
	release     func()
}

// Route returns the address of a route of the page, such as "orders?tab=2" or "#/orders".
func (p Page) Route(route string) string {
	if parsed, err := url.Parse(p.URL + route); err == nil && p.files != nil && route != "" {
		p.files.routes.Store(parsed.Path, true)
	}
	return p.URL + route
}

// File maps a URL on the page's server to its file, which need not exist. The path is written as the user wrote
// the page's, so it is relative if that was. File works after Release too.
func (p Page) File(address string) (path string, ok bool) {
	parsed := p.own(address)
	if parsed == nil {
		return "", false
	}
	if path, ok = p.files.locate(parsed.Path); !ok {
		return "", false
	}
	return p.asGiven(path), true
}

// Navigate is like File, for a URL that is opened as a page. If an app's index.html answers in place of a file,
// route is what follows the app's own path in the URL's, with its percent-encoding.
func (p Page) Navigate(address string) (path, route string, ok bool) {
	parsed := p.own(address)
	if parsed == nil {
		return "", "", false
	}
	if path, route, ok = p.files.navigate(parsed.Path); !ok {
		return "", "", false
	}
	if route != "" {
		depth := strings.Count(p.files.urlPath(path), "/")
		segments := strings.SplitAfterN(parsed.EscapedPath(), "/", depth+1)
		route = segments[len(segments)-1]
	}
	return p.asGiven(path), route, true
}

// own is nil for a URL that is not on the page's server.
func (p Page) own(address string) *url.URL {
	parsed, err := url.Parse(address)
	if err != nil || p.files == nil || parsed.Scheme != "http" || parsed.Host != p.files.host {
		return nil
	}
	return parsed
}

func (p Page) asGiven(path string) string {
	if path == p.path {
		return p.given
	}
	steps, err := filepath.Rel(filepath.Dir(p.path), path)
	if err != nil {
		return path
	}
	written := filepath.Join(filepath.Dir(p.given), steps)
	// By way of a symbolic link, the same steps can lead to another file.
	if absolute(written) != path && !sameFile(written, path) {
		return p.fromWorkingFolder(path)
	}
	return written
}

func (p Page) fromWorkingFolder(path string) string {
	if relative, err := filepath.Rel(absolute("."), path); err == nil && !filepath.IsAbs(p.given) {
		return relative
	}
	return path
}

// Release says that the page will not be loaded again. Further calls, and calls on the zero Page, do nothing.
func (p Page) Release() {
	if p.release != nil {
		p.release()
	}
}

package targets

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/localsite"
)

// HashRoute returns the path that a router reads in a URL's fragment. It is empty for a place in the page.
func HashRoute(fragment string) string {
	if route := strings.TrimPrefix(fragment, "!"); strings.HasPrefix(route, "/") && route != "/" {
		return route
	}
	return ""
}

// routeParts are the parts of a Page.Route. The query and the hash keep their "?" and "#".
type routeParts struct{ path, query, hash string }

func splitRoute(route string) (parts routeParts) {
	if i := strings.IndexByte(route, '#'); i >= 0 {
		route, parts.hash = route[:i], route[i:]
	}
	if i := strings.IndexByte(route, '?'); i >= 0 {
		route, parts.query = route[:i], route[i:]
	}
	parts.path = route
	return parts
}

// hashPath is the path within the hash, without a query of its own.
func (r routeParts) hashPath() string {
	route, _, _ := strings.Cut(HashRoute(strings.TrimPrefix(r.hash, "#")), "?")
	return route
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// localPage names a route as if it were a file beside its app: dist/orders, or dist/index.html#/orders.
func localPage(folder string, link Link) Page {
	route, file := splitRoute(link.Route), link.Location
	if route.path != "" {
		file = filepath.Join(filepath.Dir(file), unescape(route.path))
	}
	within, _ := filepath.Rel(folder, file)
	within = filepath.ToSlash(within)
	page := Page{Name: file + route.query + route.hash, Location: link.Location, Route: link.Route, Folder: folder, Paths: []string{within}}
	if hash := unescape(route.hashPath()); hash != "" {
		if path.Base(within) == localsite.IndexFile {
			// A pattern for the home page must not match every route.
			page.Paths[0] = path.Join(path.Dir(within), hash)
		}
		page.Paths = append(page.Paths, hash)
	}
	return page
}

// namedRoute reads a name that is no file as localPage would have written it. The app may still lack the route.
func namedRoute(name string) (page Page, ok bool) {
	if _, err := os.Lstat(name); err == nil || strings.Contains(name, "://") {
		return page, false
	}
	route := splitRoute(name)
	link := Link{Location: route.path, Route: route.hash}
	if isFile(route.path) {
		ok = route.query == "" && route.hashPath() != "" && localsite.HasScript(route.path)
	} else if link, ok = appAbove(route.path); ok {
		link.Route += route.query + route.hash
	}
	if !ok {
		return page, false
	}
	page = localPage(filepath.Dir(link.Location), link)
	page.Name = name
	return page, true
}

// appAbove finds the nearest app among the folders that a path names. The working folder counts only if it is
// written as "./", because a project's root often holds the index.html that its build starts from.
func appAbove(name string) (link Link, ok bool) {
	file := filepath.Clean(name)
	if !localsite.MayBeRoute(file) || !mayBePage(file) || isFile(file+".html") || isFile(filepath.Join(file, localsite.IndexFile)) {
		return link, false
	}
	for below, folder := file, filepath.Dir(file); folder != below; below, folder = folder, filepath.Dir(folder) {
		if folder == "." && !strings.HasPrefix(filepath.ToSlash(name), "./") {
			break
		}
		if index := filepath.Join(folder, localsite.IndexFile); localsite.HasScript(index) {
			route, err := filepath.Rel(folder, file)
			return Link{Location: index, Route: (&url.URL{Path: filepath.ToSlash(route)}).EscapedPath()}, err == nil && filepath.IsLocal(route)
		}
	}
	return link, false
}

// segments lists the steps of the path that a router reads.
func (r routeParts) segments() []string {
	return strings.Split(strings.Trim(cmp.Or(r.hashPath(), r.path), "/"), "/")
}

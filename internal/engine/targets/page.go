// Package targets turns what the user names (files, folders, sitemaps, Storybooks, a start for a crawl) into pages.
package targets

import (
	"cmp"
	"path/filepath"
	"strings"
)

// Page is one thing to audit.
type Page struct {
	// Name is how reports call it: the path or URL as given, or as found from what was given.
	Name string
	// Location is a URL or a file's path, or whatever another renderer takes.
	Location string
	// Command is a program and its arguments, for a renderer that runs one.
	Command []string
	// Paths are what patterns match: its path within its site, or a story's id and title.
	Paths []string
	// Folder is the local site in which the page was found, if any.
	Folder string
	// Route is set for a route of a local app, whose file is Location. It follows that file's address, as in
	// "orders?tab=2" or "#/orders".
	Route string
	// Query follows the address of a local page, as in "?id=button--primary".
	Query string
	// Story is set for a story that a Storybook lists, and HasPlay if it has a play function.
	Story, HasPlay bool
	// Foreign is set for a page of an origin that the user did not name. It is given no credentials.
	Foreign bool
	// Recorded is set when Location is a file of recorded trees.
	Recorded bool
}

// key is the same for two ways of writing one page.
func (p Page) key() string {
	if address := webAddress(p.Location); address != nil {
		return Origin(p.Location) + cmp.Or(address.Path, "/") + "?" + address.RawQuery + "#" + address.Fragment
	}
	path, _ := filepath.Abs(p.Location)
	route := splitRoute(p.Route)
	return strings.Join([]string{path, strings.TrimSuffix(unescape(route.path), "/"), route.query + p.Query, unescape(route.hash)}, "\x00")
}

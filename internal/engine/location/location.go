// Package location ties a target to the address that the renderer opens, and turns that address back into the user's
// own terms in all that is reported.
package location

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Location is one target.
type Location struct {
	// Target is the user's name for it, and Address what the renderer opens.
	Target, Address string
	// Page is set for a local file, and must be released.
	Page    localsite.Page
	Secrets *secret.Set
}

var (
	schemePattern   = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]+)://`)
	hostPattern     = regexp.MustCompile(`(?i)^(localhost|www\.[\w.-]+|[\w.-]+:\d+)(/|$)`)
	loopbackPattern = regexp.MustCompile(`http://127\.0\.0\.1:\d+/(?:[^\s,]*[^\s,:.)"'])?`)
	positionPattern = regexp.MustCompile(`(:\d+){1,2}$`)
)

// Serve checks a page's address. If it is a local file, it starts a server for it, and Address is then on that server.
func (l *Location) Serve(page targets.Page, servers *localsite.Servers, root string) (err error) {
	target := page.Location
	file := target
	if scheme := schemePattern.FindStringSubmatch(target); scheme != nil {
		parsed, err := url.Parse(target)
		switch {
		case err != nil:
			return fmt.Errorf("it is not a valid URL (%w): check its spelling", errors.Unwrap(err))
		case parsed.Scheme == "file":
			file = parsed.Path
		case (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "":
			return nil
		default:
			return errors.New("it is not a web address: give an http:// or https:// URL, or an HTML file")
		}
	}
	if _, err := os.Stat(file); err != nil && hostPattern.MatchString(target) {
		return fmt.Errorf("no such file: if it is an address, write http://%s", target)
	}
	l.Page, err = servers.Serve(file, localsite.Bounds{Root: root, Folder: page.Folder, Page: page.Name})
	l.Address = l.Page.Route(page.Route) + page.Query
	return err
}

// file gives the path of the page or stylesheet at an address on a local page's own server, and any other address as it is.
func (l Location) file(address string) (path string, local bool) {
	if path, _, found := l.Page.Navigate(address); found {
		return path, true
	}
	return address, false
}

// name is how a message calls an address. Another route, or a request for data, keeps its own path, as in dist/orders.
func (l Location) name(address string) string {
	path, local := l.Page.File(address)
	if !local {
		return address
	}
	if opened, _ := l.Page.File(l.Address); path == opened {
		// A position at the page's own address is in the file that was served for it.
		path, _ = l.file(address)
	} else if _, route, _ := l.Page.Navigate(address); strings.HasSuffix(route, "/") {
		path = filepath.Dir(path)
	}
	return path
}

// InUsersTerms takes secrets out of a text, and our server's port, which differs from run to run.
func (l Location) InUsersTerms(message string) string {
	return l.Secrets.Hide(loopbackPattern.ReplaceAllStringFunc(message, func(address string) string {
		position := positionPattern.FindString(address)
		return l.name(strings.TrimSuffix(address, position)) + position
	}))
}

// Source gives the place of a declaration in the user's own files, if it is in one.
func (l Location) Source(declaration *contract.Declaration) *report.Source {
	if declaration == nil {
		return nil
	}
	file, local := l.file(declaration.URL)
	source := &report.Source{File: l.Secrets.Hide(file), Line: declaration.Line, Column: declaration.Column, Declaration: l.Secrets.Hide(declaration.Name + ": " + declaration.Value)}
	if local && source.Line == 0 {
		source.Line, source.Column = findInFile(file, declaration)
	}
	return source
}

// Link gives an address on a local page's own server as a file and a route.
func (l Location) Link(address string) targets.Link {
	file, route, local := l.Page.Navigate(address)
	parsed, err := url.Parse(address)
	if !local || err != nil {
		return targets.Link{Location: address}
	}
	if route != "" && parsed.RawQuery != "" {
		route += "?" + parsed.RawQuery
	}
	if targets.HashRoute(parsed.Fragment) != "" {
		route += "#" + parsed.EscapedFragment()
	}
	return targets.Link{Location: file, Route: route}
}

// Element names a node, without secrets.
func (l Location) Element(detail contract.Detail) report.Element {
	hide := l.Secrets.Hide
	return report.Element{Selector: hide(detail.Selector), ID: hide(detail.ID), Text: hide(detail.Text), Kind: hide(detail.Kind)}
}

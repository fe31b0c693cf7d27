package targets

import (
	"context"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

var (
	filePattern   = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tgz|bz2|xz|dmg|exe|apk|epub|docx?|xlsx?|pptx?|csv|txt|json|xml|rss|atom|ics|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|woff2?)$`)
	logoutPattern = regexp.MustCompile(`(?i)(^|[^a-z])(log|sign)[_-]?(out|off)($|[^a-z])`)
)

func mayBePage(route string) bool { return !filePattern.MatchString(route) }

// crawler goes out from a page one link at a time, so that its order owes nothing to which page loads first.
type crawler struct {
	Finder
	found Found
	start Page
	// home is empty for a local site.
	home   string
	queued map[string]bool
	// landed holds the pages that were kept, by where they came to rest.
	landed map[string]bool
}

type stop struct {
	Page
	from, final string
	links       []string
	err         error
}

func (f Finder) crawl(ctx context.Context, start Page) (Found, error) {
	c := crawler{Finder: f, start: start, home: Origin(start.Location), queued: map[string]bool{start.key(): true}, landed: map[string]bool{}}
	if c.home == "" {
		start.Folder = filepath.Dir(start.Location)
		c.start = start
	}
	for level := []*stop{{Page: start}}; len(level) > 0; {
		var workers errgroup.Group
		workers.SetLimit(f.Jobs)
		for _, s := range level {
			workers.Go(func() error {
				s.final, s.links, s.err = f.Browser.Links(ctx, s.Page)
				return nil
			})
		}
		_ = workers.Wait()
		var next []*stop
		for _, s := range level {
			if s.from == "" && s.err == nil && Origin(s.final) != c.home {
				s.err = fmt.Errorf("it leads to %s, and a crawl stays in one origin: start it there", Origin(s.final))
			}
			if s.from == "" && s.err != nil {
				return Found{}, s.err
			}
			next = append(next, c.follow(ctx, s)...)
		}
		if level = next; len(c.found.Pages)+len(next) > f.MostPages {
			return Found{}, f.tooMany()
		}
	}
	return c.found, ctx.Err()
}

// follow keeps a page that failed to load, for the audit to report, unless it proves to be no page at all.
func (c *crawler) follow(ctx context.Context, s *stop) (next []*stop) {
	final := s.Page
	if s.err == nil {
		final, _ = c.pageAt(s.final)
	}
	if reason := c.whyNoPage(ctx, s); reason != "" {
		c.found.skip(s.Name, fmt.Sprintf("%s links to it, but %s", s.from, reason))
		return nil
	} else if c.landed[final.key()] {
		return nil
	}
	c.found.Pages, c.landed[final.key()], c.queued[final.key()] = append(c.found.Pages, s.Page), true, true
	for _, link := range s.links {
		page, ours := c.pageAt(link)
		if !ours || c.queued[page.key()] || !mayBePage(page.Paths[0]) || c.Exclude.Match(page) {
			continue
		}
		c.queued[page.key()] = true
		switch bare, query, _ := strings.Cut(page.Name, "?"); {
		case c.Browser.HoldsSecret(query):
			c.found.skip(bare, s.Name+" links to it with a secret in the query: name it as a target to audit it")
		case c.home != "" && logoutPattern.MatchString(strings.TrimPrefix(page.Location, c.home)):
			c.found.skip(page.Name, "opening it may log out: name it as a target to audit it")
		default:
			next = append(next, &stop{Page: page, from: s.Name})
		}
	}
	return next
}

func (c *crawler) pageAt(link string) (page Page, ours bool) {
	if address := webAddress(link); address != nil {
		// A fragment is a place in the page, unless a router reads it as a path.
		route := strings.TrimPrefix(address.Fragment, "!")
		if !strings.HasPrefix(route, "/") || route == "/" {
			address.Fragment, route = "", ""
		}
		page = Named(address.String())
		if route != "" {
			page.Paths = append(page.Paths, route)
		}
		return page, c.home != "" && Origin(link) == c.home
	}
	if c.home != "" || schemePattern.MatchString(link) {
		return page, false
	}
	if isFolder(link) {
		link = filepath.Join(link, "index.html")
	} else if !isFile(link) && isFile(link+".html") {
		link += ".html"
	}
	route, _ := filepath.Rel(c.start.Folder, link)
	return Page{Name: link, Location: link, Folder: c.start.Folder, Paths: []string{filepath.ToSlash(route)}}, true
}

var schemePattern = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+:`)

func (c *crawler) whyNoPage(ctx context.Context, s *stop) string {
	switch {
	case s.err == nil && Origin(s.final) != c.home:
		return "it leads to " + Origin(s.final)
	case s.err == nil:
		return ""
	case c.home == "":
		if _, err := os.Stat(s.Location); os.IsNotExist(err) {
			return "it does not exist"
		} else if !slices.Contains(pageExtensions, strings.ToLower(path.Ext(s.Location))) {
			return "it is not a page"
		}
		return ""
	}
	answer, err := c.get(ctx, s.Location, c.home)
	if err != nil {
		return ""
	}
	_ = answer.Body.Close()
	kind, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	switch next, noRedirect := answer.Location(); {
	case answer.StatusCode == http.StatusNotFound || answer.StatusCode == http.StatusGone:
		return "the server answered HTTP " + answer.Status
	case answer.StatusCode == http.StatusOK && kind != "" && !strings.Contains(kind, "html"):
		return "it is " + kind
	case noRedirect == nil && Origin(next.String()) != c.home && !IsLogin(next):
		return "it leads to " + Origin(next.String())
	}
	return ""
}

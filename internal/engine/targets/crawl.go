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
)

var (
	filePattern   = regexp.MustCompile(`(?i)\.(pdf|zip|gz|tgz|bz2|xz|dmg|exe|apk|epub|docx?|xlsx?|pptx?|csv|txt|json|xml|rss|atom|ics|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|woff2?)$`)
	logoutPattern = regexp.MustCompile(`(?i)(^|[^a-z])(log|sign)[_-]?(out|off)($|[^a-z])`)
)

func mayBePage(route string) bool { return !filePattern.MatchString(route) }

// crawler goes breadth first, so that its order does not depend on which page loads first.
type crawler struct {
	Finder
	found Found
	// folder is the local site, and home is the origin of any other.
	folder, home string
	// listed is set when the site's files are known already, so that only its routes are to be found.
	listed bool
	queued map[string]bool
	// landed holds the pages that were kept, by their final address after redirects.
	landed map[string]bool
	// madeUp holds what each made-up route showed, or nil if it did not load.
	madeUp map[string]*Outline
}

type visit struct {
	Page
	Outline
	// from is nil for a page at which the crawl starts.
	from *visit
	err  error
}

func (f Finder) newCrawler(folder, home string) *crawler {
	return &crawler{Finder: f, folder: folder, home: home, queued: map[string]bool{}, landed: map[string]bool{}, madeUp: map[string]*Outline{}}
}

func (f Finder) crawl(ctx context.Context, start Page) (Found, error) {
	home := Origin(start.Location)
	if home == "" {
		start.Folder = filepath.Dir(start.Location)
	}
	return f.newCrawler(start.Folder, home).run(ctx, []Page{start})
}

// crawlRoutes adds the routes of a folder's apps to the pages that were found in it.
func (f Finder) crawlRoutes(ctx context.Context, files Found, apps []Page) (Found, error) {
	c := f.newCrawler(apps[0].Folder, "")
	c.listed = true
	position := map[string]int{}
	for i, page := range files.Pages {
		position[page.key()], c.landed[page.key()] = i, true
	}
	for _, app := range apps {
		delete(c.landed, app.key())
	}
	routes, err := c.run(ctx, apps)
	for _, page := range routes.Pages {
		if i, known := position[page.key()]; known {
			files.Pages[i] = page
		} else {
			files.Pages = append(files.Pages, page)
		}
	}
	files.Skipped = append(files.Skipped, routes.Skipped...)
	return files, err
}

func (c *crawler) run(ctx context.Context, starts []Page) (Found, error) {
	var level []*visit
	for _, start := range starts {
		level, c.queued[start.key()] = append(level, &visit{Page: start}), true
	}
	for len(level) > 0 {
		c.Browser.Each(ctx, len(level), func(i int) { level[i].Outline, level[i].err = c.Browser.Links(ctx, level[i].Page) })
		var next []*visit
		for _, s := range level {
			if s.from == nil && s.err == nil && Origin(s.Final.Location) != c.home {
				s.err = fmt.Errorf("it leads to %s, and a crawl stays in one origin: start it there", Origin(s.Final.Location))
			}
			switch {
			case s.from != nil || s.err == nil:
				next = append(next, c.follow(ctx, s)...)
			case c.listed:
				c.found.skip(s.Name, "its routes were not looked for, because "+s.err.Error())
			default:
				return Found{}, s.err
			}
		}
		if level = next; len(c.found.Pages)+len(next) > c.MaxPages {
			return Found{}, c.tooMany()
		}
	}
	return c.found, ctx.Err()
}

// follow keeps a page that failed to load, for the audit to report, unless it turns out not to be a page.
func (c *crawler) follow(ctx context.Context, s *visit) (next []*visit) {
	final := s.Page
	if s.err == nil {
		final, _ = c.pageAt(s.Final)
	}
	if reason := c.whyNoPage(ctx, s); reason != "" {
		c.found.skip(s.Name, fmt.Sprintf("%s links to it, but %s", s.from.Name, reason))
		return nil
	} else if c.landed[final.key()] {
		return nil
	}
	if final.Route != "" && final.key() != s.key() {
		// The route that it leads to is audited under this page's name, so that route's patterns must match it.
		s.Paths = slices.Concat(s.Paths, final.Paths)
	}
	c.found.Pages, c.landed[final.key()], c.queued[final.key()] = append(c.found.Pages, s.Page), true, true
	for _, link := range s.Links {
		page, ours := c.pageAt(link)
		if !ours || c.queued[page.key()] || !mayBePage(page.Paths[0]) || c.Exclude.Match(page) {
			continue
		}
		if c.listed && page.Route == "" && isFile(page.Location) {
			continue
		}
		c.queued[page.key()] = true
		switch bare, query, _ := strings.Cut(page.Name, "?"); {
		case c.Browser.HoldsSecret(query):
			c.found.skip(bare, s.Name+" links to it with a secret in the query: name it as a target to audit it")
		case logoutPattern.MatchString(page.Route) || c.home != "" && logoutPattern.MatchString(strings.TrimPrefix(page.Location, c.home)):
			c.found.skip(page.Name, "opening it may log out: name it as a target to audit it")
		default:
			next = append(next, &visit{Page: page, from: s})
		}
	}
	return next
}

func (c *crawler) pageAt(link Link) (page Page, ours bool) {
	if address := webAddress(link.Location); address != nil {
		route := HashRoute(address.Fragment)
		if route == "" {
			address.Fragment = ""
		}
		page = Named(address.String())
		if route != "" {
			page.Paths = append(page.Paths, route)
		}
		return page, c.home != "" && Origin(link.Location) == c.home
	}
	if c.home != "" || schemePattern.MatchString(link.Location) {
		return page, false
	}
	return localPage(c.folder, link), true
}

var schemePattern = regexp.MustCompile(`(?i)^[a-z][a-z0-9+.-]+:`)

func (c *crawler) whyNoPage(ctx context.Context, s *visit) string {
	switch {
	case s.from == nil:
		return ""
	case s.err == nil && Origin(s.Final.Location) != c.home:
		return "it leads to " + Origin(s.Final.Location)
	case s.err == nil && s.Route != "":
		return c.whyNoRoute(ctx, s)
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

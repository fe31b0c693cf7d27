package targets

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const maxSitemaps = 1000

// sitemapWalk reads a sitemap and those that it indexes.
type sitemapWalk struct {
	Finder
	found Found
	// start is what the user named. home is its origin or, for a file, that of the first address in it.
	start, home string
	// alias is the origin that the sitemap was built for, when it is served from another.
	alias string
	queue []string
}

func (f Finder) sitemap(ctx context.Context, name string, file sitemapFile) (_ Found, err error) {
	w := sitemapWalk{Finder: f, start: name, home: Origin(name), queue: []string{name}}
	listed := 0
	for i := 0; i < len(w.queue); i++ { //nolint:intrange // The queue grows.
		if i > 0 {
			file, err = w.readSitemap(ctx, w.queue[i])
		}
		if err == nil {
			err = w.add(file, i == 0)
		}
		switch listed += len(file.Pages); {
		case err != nil && i > 0:
			return Found{}, fmt.Errorf("in its sitemap %s: %w", w.queue[i], err)
		case err != nil:
			return Found{}, err
		case len(w.found.Pages) > f.MaxPages:
			return Found{}, f.tooMany()
		case len(w.queue) > maxSitemaps:
			return Found{}, fmt.Errorf("it indexes more than %d sitemaps: name some of them instead", maxSitemaps)
		}
	}
	if listed == 0 {
		return Found{}, errors.New("it lists no page: check how it is built")
	}
	return w.found, nil
}

func (w *sitemapWalk) readSitemap(ctx context.Context, location string) (sitemapFile, error) {
	body, err := w.read(ctx, location, w.home)
	if err != nil {
		return sitemapFile{}, err
	}
	return parseSitemap(body)
}

// add queues a sitemap's pages and inner sitemaps.
func (w *sitemapWalk) add(file sitemapFile, isStart bool) error {
	addresses, err := w.addresses(slices.Concat(file.Pages, file.Sitemaps), isStart)
	if err != nil {
		return err
	}
	for _, address := range addresses[:len(file.Pages)] {
		page := Named(address.String())
		if page.Foreign = Origin(page.Location) != w.home; !w.wants(page) {
			continue
		} else if err := w.mayReach(Origin(page.Location), w.home); err != nil {
			return err
		} else if !mayBePage(address.Path) {
			w.found.skip(page.Name, "it is not a page")
		} else {
			w.found.Pages = append(w.found.Pages, page)
		}
	}
	for _, address := range addresses[len(file.Pages):] {
		next := address.String()
		// A query means that a script answers, so a file of that name is not the sitemap.
		if beside := filepath.Join(filepath.Dir(w.start), path.Base(address.Path)); webAddress(w.start) == nil && address.RawQuery == "" && isFile(beside) {
			next = beside
		}
		if !slices.Contains(w.queue, next) {
			w.queue = append(w.queue, next)
		}
	}
	return nil
}

// addresses moves a sitemap that was built for production to the server that gave it, since that is the site under test.
func (w *sitemapWalk) addresses(written []string, isStart bool) (addresses []*url.URL, err error) {
	origins := map[string]bool{}
	for _, text := range written {
		address := webAddress(strings.TrimSpace(text))
		if address == nil {
			return nil, fmt.Errorf("it lists %.200q, which is not a whole http:// or https:// address: give the site's build its base URL", text)
		}
		addresses, origins[Origin(address.String())] = append(addresses, address), true
	}
	if isStart && len(addresses) > 0 {
		if first := Origin(addresses[0].String()); w.home == "" {
			w.home = first
		} else if len(origins) == 1 {
			w.alias = first
		}
	}
	for _, address := range addresses {
		if home := webAddress(w.start); Origin(address.String()) == w.alias {
			address.Scheme, address.User, address.Host = home.Scheme, home.User, home.Host
		}
	}
	return addresses, nil
}

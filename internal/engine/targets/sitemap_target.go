package targets

import (
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Only its content tells a sitemap from a page, but a page's URL must get no request beside the browser's: it may work
// only once. So a URL is read only if it has a sitemap's name, or once the browser has found that it is no page.

var likelySitemapName = regexp.MustCompile(`^sitemaps?(?:[-_]?(?:index|\d+))*(?:\.\w+)?$|\.(?:txt|gz)$`)

// ErrSitemapRefused is the failure of a sitemap under Finder.RefuseSitemaps.
var ErrSitemapRefused = errors.New("a sitemap is not followed here: audit its pages one by one, or run the command on it")

// IsSitemap reports whether a name can be nothing else.
func IsSitemap(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(fileName(name), ".gz"), ".xml")
}

func (f Finder) mayBeSitemap(name string) bool {
	switch {
	case f.notPages[name]:
		return true
	case IsRecording(name) || slices.Contains(pageExtensions, path.Ext(fileName(name))):
		return false
	}
	return isFile(name) || webAddress(name) != nil && likelySitemapName.MatchString(fileName(name))
}

// trySitemap leaves what it cannot read to the browser, which may be on another machine and reach more.
func (f Finder) trySitemap(ctx context.Context, name string) (found Found, isSitemap bool, err error) {
	body, err := f.read(ctx, name, Origin(name))
	if err != nil {
		return found, IsSitemap(name), err
	}
	file, err := parseSitemap(body)
	switch {
	case errors.Is(err, errNoSitemap):
		return found, IsSitemap(name), err
	case f.RefuseSitemaps:
		return found, true, ErrSitemapRefused
	case err == nil:
		found, err = f.sitemap(ctx, name, file)
	}
	return found, true, err
}

// NoteFailures has Find read the named URLs that an audit found to be no pages. It reports whether there is a new one.
func (f *Finder) NoteFailures(names []string, failures []report.Failure, reportedAs func(name string) string) (isNew bool) {
	for _, failure := range failures {
		if !inpage.SaysNotAPage(failure.Message) {
			continue
		}
		for _, name := range names {
			if webAddress(name) != nil && reportedAs(name) == failure.Target && !f.mayBeSitemap(name) {
				// A copy of the Finder may share the map.
				notPages := map[string]bool{name: true}
				maps.Copy(notPages, f.notPages)
				f.notPages, isNew = notPages, true
			}
		}
	}
	return isNew
}

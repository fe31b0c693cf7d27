package targets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Finder expands targets.
type Finder struct {
	Include, Exclude Patterns
	// Crawl follows the links of each page that was named on its own, and the routes of the apps in a folder.
	Crawl bool
	// MaxPages bounds what one target may stand for.
	MaxPages int
	// IgnoresHTTPSErrors accepts any certificate.
	IgnoresHTTPSErrors bool
	Access             contract.Target
	Browser            Browser
	// Within, unless it is nil, holds all the files that may be read.
	Within localsite.Folders
	// RefuseSitemaps makes a sitemap a failure, where only the target itself may be opened.
	RefuseSitemaps bool

	// notPages holds the named URLs that a browser has found to be something else.
	notPages map[string]bool
}

// Browser is what finding pages needs of a run.
type Browser interface {
	// Links returns a page's final address after redirects, and its links.
	Links(ctx context.Context, page Page) (Outline, error)
	// Each calls work for 0 to count-1, as many at once as the browser can take.
	Each(ctx context.Context, count int, work func(int))
	HoldsSecret(text string) bool
	// Credentials logs in to a page's site, if need be.
	Credentials(ctx context.Context, page Page) (contract.Credentials, error)
}

// Outline is what one load of a page showed.
type Outline struct {
	// Final is the page's address after redirects.
	Final   Link
	Links   []Link
	Notices []contract.Notice
	// Texts has an entry for each visible text, image and control. It is read only for a page with a Route.
	Texts []string
}

// Link is a URL or, within a local site, a file's path and a route as in Page.
type Link struct{ Location, Route string }

// Found is the pages that some targets expand to. Only what a pattern excludes is dropped without a skip or a failure.
type Found struct {
	Pages    []Page
	Skipped  []report.Skip
	Failures []report.Failure
}

func (f *Found) skip(name, reason string) {
	f.Skipped = append(f.Skipped, report.Skip{Target: name, Kind: report.Skipped, Scope: report.InTarget, Reason: reason})
}

// Find keeps the order of the targets, and lists a page once.
func (f Finder) Find(ctx context.Context, names []string) (all Found) {
	seen := map[string]bool{}
	for _, name := range names {
		found, err := f.expand(ctx, name)
		found.Pages = slices.DeleteFunc(found.Pages, func(page Page) bool { return !f.wants(page) })
		if err == nil && len(found.Pages) > f.MaxPages {
			found, err = Found{}, f.tooMany()
		}
		if err != nil {
			all.Failures = append(all.Failures, report.Failure{Target: name, Message: err.Error()})
		}
		for _, page := range found.Pages {
			if !seen[page.key()] {
				all.Pages, seen[page.key()] = append(all.Pages, page), true
			}
		}
		all.Skipped = append(all.Skipped, found.Skipped...)
	}
	if len(all.Pages)+len(all.Failures) == 0 {
		all.Failures = []report.Failure{{Message: "no page is left to audit: check --include and --exclude"}}
	}
	return all
}

func (f Finder) wants(page Page) bool {
	return !f.Exclude.Match(page) && (len(f.Include) == 0 || f.Include.Match(page))
}

func (f Finder) tooMany() error {
	return fmt.Errorf("it has more than %d pages: narrow it with --exclude, or raise --max-pages", f.MaxPages)
}

// fileName is the last part of a URL or a path, in lower case.
func fileName(name string) string {
	file := filepath.ToSlash(name)
	if address := webAddress(name); address != nil {
		file = address.Path
	}
	return strings.ToLower(path.Base(file))
}

func (f Finder) expand(ctx context.Context, name string) (Found, error) {
	if page, ok := namedStory(name); ok {
		return Found{Pages: []Page{page}}, nil
	}
	if page, ok := namedRoute(name); ok && f.mayExist(ctx, page) {
		if f.Crawl {
			return f.crawl(ctx, page)
		}
		return Found{Pages: []Page{page}}, nil
	}
	switch {
	case isFolder(name) && isStorybook(name):
		return f.stories(ctx, filepath.Join(name, storyIndex))
	case isStorybookPage(name):
		return f.stories(ctx, filepath.Join(filepath.Dir(name), storyIndex))
	case isFolder(name):
		return f.folder(ctx, name)
	case fileName(name) == storyIndex:
		return f.stories(ctx, name)
	case IsSitemap(name) || f.mayBeSitemap(name):
		if found, isSitemap, err := f.trySitemap(ctx, name); isSitemap {
			return found, err
		}
	}
	if !f.Crawl || IsRecording(name) {
		return Found{Pages: []Page{Named(name)}}, nil
	}
	found, err := f.crawl(ctx, Named(name))
	if err != nil && inpage.SaysNotAPage(err.Error()) && !f.mayBeSitemap(name) {
		if found, isSitemap, err := f.trySitemap(ctx, name); isSitemap {
			return found, err
		}
	}
	return found, err
}

// Named is the page of a URL or a file that was named on its own.
func Named(name string) Page {
	route := filepath.ToSlash(name)
	if address := webAddress(name); address != nil {
		route = cmp.Or(address.Path, "/")
	}
	return Page{Name: name, Location: name, Paths: []string{route}, Recorded: IsRecording(name)}
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// cause leaves out the path or address that an error repeats.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

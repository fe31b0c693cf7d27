package targets

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/internal/engine/localsite"
)

var pageExtensions = []string{".html", ".htm", ".xhtml"}

// IsRecording goes by the file's name.
func IsRecording(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".trees.json") }

// folder gives a built site's pages or, if it has none, its recordings.
func (f Finder) folder(ctx context.Context, folder string) (found Found, err error) {
	var recordings, apps []Page
	hasPages := false
	err = fs.WalkDir(os.DirFS(folder), ".", func(route string, entry fs.DirEntry, err error) error {
		file := filepath.Join(folder, route)
		page := Page{Name: file, Location: file, Paths: []string{route}, Folder: folder, Recorded: IsRecording(route)}
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s (%w): make it readable", file, cause(err))
		case entry.IsDir() && route != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || f.Exclude.Match(page)):
			hasPages = hasPages || f.Exclude.Match(page) && len(recordings) == 0
			return fs.SkipDir
		case entry.IsDir() && isStorybook(file):
			hasPages = true
			found.skip(file, "it is a Storybook: name it as a target to audit its stories")
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), "."):
		case entry.Type() == fs.ModeSymlink && isFolder(file) && entry.Name() != "node_modules" && !f.Exclude.Match(page):
			found.skip(file, "it is a link to a folder: name it as a target to audit its pages")
		case entry.Type() == fs.ModeSymlink && (page.Recorded || slices.Contains(pageExtensions, strings.ToLower(path.Ext(route)))) && !f.Within.Hold(file):
			found.skip(file, "it is a link to a file outside the folders that may be read: name that file's folder in --allow-folder")
		case page.Recorded:
			recordings = append(recordings, page)
		case slices.Contains(pageExtensions, strings.ToLower(path.Ext(route))):
			hasPages = true
			if f.Crawl && !f.Exclude.Match(page) && mayHaveRoutes(page) {
				apps = append(apps, page)
			}
			if !f.wants(page) {
				break
			}
			if next := redirectOf(file); next != "" {
				found.skip(file, "it only redirects to "+next)
			} else {
				found.Pages = append(found.Pages, page)
			}
		}
		return nil
	})
	if err == nil && len(apps) > 0 {
		found, err = f.crawlRoutes(ctx, found, apps)
	}
	if len(found.Pages) == 0 {
		found.Pages = recordings
	}
	if err == nil && !hasPages && len(recordings) == 0 {
		err = errors.New("it has no HTML page and no recording: build the site first, and name the folder that the build writes")
	}
	return found, err
}

// mayHaveRoutes picks the few pages of a folder that a crawl loads, so that a static site is not loaded twice.
func mayHaveRoutes(page Page) bool {
	isHome := page.Paths[0] == localsite.IndexFile
	return (isHome && localsite.HasScript(page.Location) || localsite.IsAppShell(page.Location)) && redirectOf(page.Location) == ""
}

// A site generator's stub for a page that has moved is far shorter than this.
const maxStubSize = 4 << 10

var instantRefresh = regexp.MustCompile(`(?i)^\s*0\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)`)

// redirectOf is empty for a file that is more than a stub.
func redirectOf(file string) string {
	opened, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer opened.Close()
	document, err := html.Parse(io.LimitReader(opened, maxStubSize))
	if err != nil {
		return ""
	}
	// The parser takes what is in <noscript> as text, which is right: that refresh is for browsers with no scripts.
	for node := range document.Descendants() {
		if node.Type == html.ElementNode && node.Data == "meta" && strings.EqualFold(attribute(node, "http-equiv"), "refresh") {
			if match := instantRefresh.FindStringSubmatch(attribute(node, "content")); match != nil {
				return strings.TrimSpace(match[1])
			}
		}
	}
	return ""
}

func attribute(node *html.Node, name string) string {
	for _, each := range node.Attr {
		if each.Key == name {
			return each.Val
		}
	}
	return ""
}

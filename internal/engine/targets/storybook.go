package targets

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/internal/engine/localsite"
)

const (
	storyIndex = "index.json"
	storyFrame = "iframe.html"
	// From this version of the index, a story has the tags "dev" and "test" unless it takes them away.
	indexWithDefaultTags = 5
)

var (
	// A story's id is its title and its name, joined by two hyphens.
	storyAddress   = regexp.MustCompile(`(?:^|[/\\])iframe\.html\?(?:[^#]*&)?id=[^&#]*--`)
	managerAddress = regexp.MustCompile(`^/story/(.+--.+)$`)
)

// IsStory reports whether an address, or a page's name, is that of one story.
func IsStory(address string) bool {
	return storyAddress.MatchString(address) && !strings.Contains(address, "viewMode=docs") && !strings.HasSuffix(address, "--docs")
}

// IsStory also holds for a story that was named on its own, or that a link led to.
func (p Page) IsStory() bool { return p.Story || IsStory(p.Location) }

func isStorybook(folder string) bool {
	return isFile(filepath.Join(folder, storyIndex)) && isFile(filepath.Join(folder, storyFrame))
}

// isStorybookPage is true for the two files of a built Storybook, neither of which shows a story by itself.
func isStorybookPage(file string) bool {
	return slices.Contains([]string{localsite.IndexFile, storyFrame}, fileName(file)) && isFile(file) && isStorybook(filepath.Dir(file))
}

// storyPage is the story of an id, in the Storybook that a file or a URL lies in.
func storyPage(beside, id string) Page {
	page, query := Page{Paths: []string{id}, Story: true}, "?id="+url.QueryEscape(id)+"&viewMode=story"
	if address := webAddress(beside); address != nil {
		page.Location = address.ResolveReference(&url.URL{Path: storyFrame}).String() + query
	} else {
		page.Folder = filepath.Dir(beside)
		page.Location, page.Query = filepath.Join(page.Folder, storyFrame), query
	}
	page.Name = page.Location + page.Query
	return page
}

// namedStory reads a local story's name in a report, or the address at which Storybook's interface shows a story.
func namedStory(name string) (Page, bool) {
	if address := webAddress(name); address != nil {
		if match := managerAddress.FindStringSubmatch(address.Query().Get("path")); match != nil {
			return storyPage(name, match[1]), true
		}
	} else if file, query, _ := strings.Cut(name, "?"); IsStory(name) && isStorybookPage(file) {
		values, _ := url.ParseQuery(query)
		page := storyPage(file, values.Get("id"))
		page.Name, page.Query = name, "?"+query
		return page, true
	}
	return Page{}, false
}

type storyListing struct {
	V       int
	Entries map[string]struct {
		Type, Title, Name string
		Tags              []string
	}
}

// hasDefaultTags is false for an old index, in which a missing "test" means nothing.
func (l storyListing) hasDefaultTags() bool {
	for _, entry := range l.Entries {
		if l.V >= indexWithDefaultTags && (slices.Contains(entry.Tags, "test") || slices.Contains(entry.Tags, "dev")) {
			return true
		}
	}
	return false
}

// isTested goes by the last word, since an old index has a component's tags and then its story's, as they were written.
func isTested(tags []string, byDefault bool) bool {
	for _, tag := range slices.Backward(tags) {
		if tag == "test" || tag == "!test" {
			return tag == "test"
		}
	}
	return byDefault
}

// stories leaves out the docs pages, which are Storybook's own layout.
func (f Finder) stories(ctx context.Context, index string) (found Found, err error) {
	text, err := f.read(ctx, index, Origin(index))
	if err != nil {
		return found, err
	}
	var listing storyListing
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err := json.Unmarshal(text, &listing); err != nil || listing.Entries == nil {
		return found, errors.New(`it is not a Storybook's index, which is JSON with "entries": build it with Storybook 7 or later`)
	}
	hasDefaultTags := listing.hasDefaultTags()
	for _, id := range slices.Sorted(maps.Keys(listing.Entries)) {
		entry, page := listing.Entries[id], storyPage(index, id)
		page.Paths, page.HasPlay = append(page.Paths, entry.Title+"/"+entry.Name), slices.Contains(entry.Tags, "play-fn")
		switch {
		case entry.Type != "story":
		case isTested(entry.Tags, !hasDefaultTags):
			found.Pages = append(found.Pages, page)
		case f.wants(page):
			found.skip(page.Name, "the story is tagged !test")
		}
	}
	if len(found.Pages) == 0 && len(found.Skipped) > 0 {
		err = errors.New("all of its stories are tagged !test: give the tag test to those that are to be audited")
	} else if len(found.Pages) == 0 {
		err = errors.New("it lists no story: check the stories setting of the Storybook")
	}
	return found, err
}

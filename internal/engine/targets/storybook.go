package targets

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/koder-dev/koder-audit/contract"
)

const (
	storyIndex = "index.json"
	storyFrame = "iframe.html"
)

// storyShown keeps Storybook's spinner, or its page for a story that threw, from passing as the story.
var storyShown = contract.Step{
	Action: contract.WaitFor, Label: "waiting for Storybook to draw the story",
	Selector: "body.sb-show-main:not(.sb-show-preparing-story, .sb-show-errordisplay) > :not(.sb-wrapper)",
}

func isStorybook(folder string) bool {
	return isFile(filepath.Join(folder, storyIndex)) && isFile(filepath.Join(folder, storyFrame))
}

// stories leaves out the docs pages, which are Storybook's own layout.
func (f Finder) stories(ctx context.Context, index string) (found Found, err error) {
	text, err := f.read(ctx, index, Origin(index))
	if err != nil {
		return found, err
	}
	var listing struct {
		Entries map[string]struct {
			Type, Title, Name string
			Tags              []string
		}
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err := json.Unmarshal(text, &listing); err != nil || listing.Entries == nil {
		return found, errors.New(`it is not a Storybook's index, which is JSON with "entries": build it with Storybook 7 or later`)
	}
	for _, id := range slices.Sorted(maps.Keys(listing.Entries)) {
		entry := listing.Entries[id]
		if entry.Type != "story" {
			continue
		}
		query := "?id=" + url.QueryEscape(id) + "&viewMode=story"
		page := Page{Paths: []string{id, entry.Title + "/" + entry.Name}, Steps: []contract.Step{storyShown}}
		if address := webAddress(index); address != nil {
			page.Location = address.ResolveReference(&url.URL{Path: storyFrame}).String() + query
		} else {
			page.Folder = filepath.Dir(index)
			page.Location, page.Query = filepath.Join(page.Folder, storyFrame), query
		}
		page.Name = page.Location + page.Query
		found.Pages = append(found.Pages, page)
		if slices.Contains(entry.Tags, "play-fn") && f.wants(page) {
			found.skip(page.Name, "its play function is not waited for, so what that opens may not have been audited")
		}
	}
	if len(found.Pages) == 0 {
		err = errors.New("it lists no story: check the stories setting of the Storybook")
	}
	return found, err
}

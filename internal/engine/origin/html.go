package origin

import (
	"context"
	"html"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
)

// pageFile gives the HTML file of a document. Its text is empty if there is none.
func (p Page) pageFile(ctx context.Context, address string) original {
	var found original
	parsed, err := url.Parse(address)
	if local, _, isLocal := p.where.Page.Navigate(address); isLocal {
		found.path = realPath(local)
	} else if err == nil && isLoopback(address) {
		name, served := parsed.Path, p.fetch(ctx, address).Text
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		} else if path.Ext(name) == "" {
			name += ".html"
		}
		found.path = only(p.tracer.search(name, 1, func(path string) bool { return isServedAs(p.tracer.read(path), served) }))
	}
	if found.path != "" {
		found.name, found.text = found.path, p.tracer.read(found.path)
	}
	return found
}

// isServedAs allows for the one script that a development server adds to a page.
func isServedAs(file, served string) bool {
	start := 0
	for start < min(len(file), len(served)) && file[start] == served[start] {
		start++
	}
	return file != "" && len(served) >= len(file) && strings.HasSuffix(served, file[start:])
}

// inHTML finds an element's tag by its place among those like it, if scripts have neither added nor removed one.
func (p Page) inHTML(ctx context.Context, page contract.Markup) (written, bool) {
	file, element := p.pageFile(ctx, page.URL), page.Elements[0]
	// A bundler's copy of the page is not the user's own.
	if namesHashedAsset(file.text) {
		return written{}, false
	}
	var alike []*markup.Tag
	for _, tag := range p.tagsOf(file) {
		has := func(name string) bool { return html.UnescapeString(tag.Value(name)) == element.Attributes[name] }
		if tag.Name == strings.ToLower(element.Tag) && has("id") && (element.Attributes["id"] != "" || has("class")) {
			alike = append(alike, tag)
		}
	}
	if len(alike) != page.Alike.Count || page.Alike.Index < 0 || page.Alike.Index >= len(alike) {
		return written{}, false
	}
	tag := alike[page.Alike.Index]
	// Scripts may have sorted them, or put others in their place.
	if element.Attributes["id"] == "" && strings.Contains(strings.ToLower(file.text), "<script") {
		if best := (markup.Subject{Elements: page.Elements}).Best(alike); !slices.Contains(best, tag) {
			return written{}, false
		}
	}
	return written{file: file, tag: tag}, true
}

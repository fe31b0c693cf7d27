package targets_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

// loggedIn stands in for the run. Crawls are tested through the command, in the real browser.
type loggedIn struct{ targets.Browser }

func (loggedIn) Credentials(_ context.Context, page targets.Page) (credentials contract.Credentials, err error) {
	if !page.Foreign {
		credentials.Headers = map[string]string{"Authorization": "yes"}
	}
	return credentials, nil
}

func find(f targets.Finder, names ...string) (lines []string) {
	if f.Browser = (loggedIn{}); f.MaxPages == 0 {
		f.MaxPages = 100
	}
	found := f.Find(context.Background(), names)
	for _, page := range found.Pages {
		lines = append(lines, filepath.ToSlash(page.Name)+map[bool]string{true: " foreign"}[page.Foreign])
	}
	for _, skip := range found.Skipped {
		lines = append(lines, "skipped "+filepath.ToSlash(skip.Target))
	}
	for _, failure := range found.Failures {
		lines = append(lines, "failed: "+failure.Message)
	}
	return lines
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, []byte(text), 0o644) != nil {
			t.Fatal("cannot write " + name)
		}
	}
}

func TestFolder(t *testing.T) {
	inFolder(t, map[string]string{
		"my site/index.html": "", "my site/blog/Post.HTM": "", "my site/blog/draft.html": "", "my site/app.css": "",
		"my site/node_modules/a/index.html": "", "my site/.cache/a.html": "", "my site/._index.html": "",
		"my site/old.html":   `<meta http-equiv="Refresh" content="0; url=/blog/">`,
		"my site/no-js.html": `<noscript><meta http-equiv="refresh" content="0; url=/plain"></noscript>`,
		"trees/a.trees.json": "",
	})
	expect(t, find(targets.Finder{Exclude: targets.Patterns{"draft*"}}, "my site", "./my site/index.html"),
		"my site/blog/Post.HTM", "my site/index.html", "my site/no-js.html", "skipped my site/old.html")
	expect(t, find(targets.Finder{Include: targets.Patterns{"blog/"}}, "my site"), "my site/blog/Post.HTM", "my site/blog/draft.html")
	expect(t, find(targets.Finder{Include: targets.Patterns{"shop/**"}}, "my site"), "failed: no page is left to audit: check --include and --exclude")
	expect(t, find(targets.Finder{MaxPages: 2}, "my site"), "failed: it has more than 2 pages: narrow it with --exclude, or raise --max-pages")
	expect(t, find(targets.Finder{}, "trees"), "trees/a.trees.json")
}

func listing(root, item string, addresses ...string) string {
	text := "\ufeff<?xml version='1.0' encoding='UTF-8'?>\r\n<" + root + ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for _, address := range addresses {
		text += fmt.Sprintf("<%s><loc>\r\n %s </loc></%[1]s>", item, address)
	}
	return text + "</" + root + ">"
}

func TestSitemapBuiltForProductionStandsForTheServerThatGaveIt(t *testing.T) {
	packed := gzipped(listing("urlset", "url", "https://shop.test/", "https://shop.test/a?x=1&amp;y=2", "https://shop.test/terms.pdf", "https://blog.test/"))
	files := map[string]string{
		"/sitemap.xml": listing("sitemapindex", "sitemap", "https://shop.test/pages.xml.gz", "https://shop.test/sitemap.xml"), "/pages.xml.gz": packed,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "yes" {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, files[r.URL.Path])
	}))
	defer server.Close()
	expect(t, find(targets.Finder{}, server.URL+"/sitemap.xml"),
		server.URL+"/", server.URL+"/a?x=1&y=2", "https://blog.test/ foreign", "skipped "+server.URL+"/terms.pdf")
	if got := find(targets.Finder{Access: contract.Target{Offline: true}}, server.URL+"/sitemap.xml"); !strings.Contains(got[0], "https://blog.test, which --offline blocks") {
		t.Error(got)
	}
}

func TestARedirectTakesNoCredentialsToAnotherOrigin(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, listing("urlset", "url", "https://shop.test/sent-"+r.Header.Get("Authorization")))
	}))
	defer other.Close()
	own := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusFound))
	defer own.Close()
	expect(t, find(targets.Finder{}, own.URL+"/sitemap.xml"), own.URL+"/sent-")
}

func TestLocalListings(t *testing.T) {
	inFolder(t, map[string]string{
		"site/SITEMAP.XML": listing("sitemapindex", "sitemap", "https://shop.test/part.xml"), "site/part.xml": listing("urlset", "url", "https://shop.test/a"),
		"book/iframe.html": "", "book/index.html": "",
		"book/index.json": `{"v": 5, "entries": {"form--docs": {"type": "docs"}, "form--wide": {"type": "story", "title": "Parts/Form", "name": "Wide"},
			"card--plain": {"type": "story", "title": "Card", "name": "Plain", "tags": ["play-fn"]}}}`,
	})
	expect(t, find(targets.Finder{}, "site/SITEMAP.XML"), "https://shop.test/a")
	expect(t, find(targets.Finder{}, "book"), "book/iframe.html?id=card--plain&viewMode=story", "book/iframe.html?id=form--wide&viewMode=story")
	expect(t, find(targets.Finder{Include: targets.Patterns{"Parts/**"}}, "book/index.json"), "book/iframe.html?id=form--wide&viewMode=story")
}

func TestStoriesTaggedNotForTestsAreSkipped(t *testing.T) {
	index := func(version, tagsOfA, tagsOfB string) string {
		return `{"v": ` + version + `, "entries": {"x--a": {"type": "story", "tags": [` + tagsOfA + `]}, "x--b": {"type": "story", "tags": [` + tagsOfB + `]}}}`
	}
	inFolder(t, map[string]string{
		"new/index.json": index("5", `"test"`, `"dev"`), "old/index.json": index("4", `"story"`, `"story", "!test"`),
		"own/index.json": index("4", `"story"`, `"!test", "test"`), "none/index.json": index("5", `"dev"`, `"dev"`),
	})
	story := func(folder, id string) string { return folder + "/iframe.html?id=x--" + id + "&viewMode=story" }
	for _, folder := range []string{"new", "old"} {
		expect(t, find(targets.Finder{}, folder+"/index.json"), story(folder, "a"), "skipped "+story(folder, "b"))
	}
	expect(t, find(targets.Finder{}, "own/index.json"), story("own", "a"), story("own", "b"))
	expect(t, find(targets.Finder{Exclude: targets.Patterns{"x--b"}}, "none/index.json"), "skipped "+story("none", "a"),
		"failed: all of its stories are tagged !test: give the tag test to those that are to be audited")
}

func TestStorybooksOwnPagesAreNotAudited(t *testing.T) {
	inFolder(t, map[string]string{
		"site/index.html": "", "site/book/index.html": "", "site/book/iframe.html": "", "site/book/index.json": `{"entries": {"x--a": {"type": "story"}}}`,
	})
	expect(t, find(targets.Finder{}, "site"), "site/index.html", "skipped site/book")
	const story = "site/book/iframe.html?id=x--a&viewMode=story"
	expect(t, find(targets.Finder{}, "site/book/index.html", "site/book/iframe.html", story), story)
	expect(t, find(targets.Finder{}, "http://book.test/ui/?path=/story/x--a"), "http://book.test/ui/iframe.html?id=x--a&viewMode=story")
}

func TestBadListingsNameTheCause(t *testing.T) {
	inFolder(t, map[string]string{
		"feed.xml": "<rss></rss>", "blank.xml": "", "cut.xml": "<urlset><url><loc>https://a.test/", "none.xml": "<urlset/>",
		"relative.xml": listing("urlset", "url", "/a"), "index.json": "[]", "styles/a.css": "",
	})
	for name, want := range map[string]string{
		"feed.xml": "not a sitemap", "blank.xml": "not a sitemap", "cut.xml": "not a valid sitemap", "none.xml": "lists no page", "missing.xml": "no such file",
		"relative.xml": "not a whole http", "index.json": "not a Storybook's index", "styles": "has no HTML page",
	} {
		if got := find(targets.Finder{}, name); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}

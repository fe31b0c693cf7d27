package targets_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprint(packer, text)
	_ = packer.Close()
	return packed.String()
}

const twoPages = "https://shop.test/a\nhttps://shop.test/b?x=1&y=2\n"

func TestASitemapFileIsKnownByItsContent(t *testing.T) {
	files := map[string]string{
		"sitemap.txt": twoPages, "urls": twoPages, "sitemap.txt.gz": gzipped(twoPages), "cr.TXT": strings.ReplaceAll(twoPages, "\n", "\r"),
		"windows.txt": "\ufeff\r\n" + strings.ReplaceAll(twoPages, "\n", " \r\n\r\n"), "utf16.txt": "\xff\xfe" + strings.Join(strings.Split(twoPages, ""), "\x00") + "\x00",
		"saved": listing("urlset", "url", "https://shop.test/a", "https://shop.test/b?x=1&amp;y=2"), "index.xml": listing("sitemapindex", "sitemap", "https://shop.test/sitemap.txt.gz"),
	}
	inFolder(t, files)
	for name := range files {
		t.Run(name, func(t *testing.T) {
			expect(t, find(targets.Finder{}, name), "https://shop.test/a", "https://shop.test/b?x=1&y=2")
		})
	}
}

func TestOtherTextIsNoSitemapAndABadLineIsNamed(t *testing.T) {
	inFolder(t, map[string]string{
		"page": "<!doctype html>\n" + twoPages, "notes.txt": "Links\nof note:\nhttps://shop.test/",
		"paths.txt": "/a\n/b", "typo.txt": twoPages + "shop.test/c", "joined.txt": "https://shop.test/a https://shop.test/b",
	})
	expect(t, find(targets.Finder{}, "page", "notes.txt"), "page", "notes.txt")
	for name, want := range map[string]string{"paths.txt": `"/a", which is not a whole`, "typo.txt": `"shop.test/c", which is not a whole`, "joined.txt": "more than one address"} {
		if got := find(targets.Finder{}, name); !strings.Contains(got[0], want) {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}

func TestOnlyAURLWithASitemapsNameIsReadAhead(t *testing.T) {
	var requests atomic.Int32
	answers := map[string]string{
		"/sitemap.php?page=2": listing("urlset", "url", "https://shop.test/a"), "/api/sitemap": listing("sitemapindex", "sitemap", "https://shop.test/part?n=1"),
		"/part?n=1": gzipped("https://shop.test/b"), "/urls.txt": "https://shop.test/c", "/sitemap": "<!doctype html><h1>Site map</h1>",
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, answers[r.URL.RequestURI()])
	}))
	site := server.URL
	pages := []string{site + "/once?token=1", site + "/sitemap.html", site + "/blog/sitemap-tips"}
	expect(t, find(targets.Finder{}, pages...), pages...)
	if requests.Load() != 0 {
		t.Errorf("the pages got %d requests", requests.Load())
	}
	expect(t, find(targets.Finder{}, site+"/sitemap.php?page=2", site+"/api/sitemap", site+"/urls.txt", site+"/sitemap"), site+"/a", site+"/b", site+"/c", site+"/sitemap")
	// A remote browser may reach what this machine cannot.
	server.Close()
	expect(t, find(targets.Finder{}, site+"/sitemap"), site+"/sitemap")
}

package localsite

import (
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

type disk map[string]string

// enter writes the files into a new working folder. Content that starts with "-> " makes a symbolic link.
func enter(t *testing.T, files disk) *Servers {
	t.Helper()
	dir := resolved(t.TempDir())
	t.Chdir(dir)
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Symlink(strings.Replace(target, "$PWD", dir, 1), name))
		} else {
			must(t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
	servers := &Servers{}
	t.Cleanup(func() { must(t, servers.Close()) })
	return servers
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, servers *Servers, file, root string) Page {
	t.Helper()
	page, err := servers.Serve(file, Bounds{Root: root})
	must(t, err)
	return page
}

func resolve(t *testing.T, page Page, reference string) string {
	t.Helper()
	base, err := url.Parse(page.URL)
	must(t, err)
	address, err := base.Parse(reference)
	must(t, err)
	return address.String()
}

type answer struct {
	status int
	header http.Header
	body   string
}

func get(t *testing.T, address string, edits ...func(*http.Request)) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	must(t, err)
	for _, edit := range edits {
		edit(request)
	}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

func TestGuessedRootIsTheSmallestThatLoadsTheAssets(t *testing.T) {
	const page = "repo/site/blog/post.html"
	assets := disk{
		"repo/site/css/app.css": "a{}", "repo/site/img/a b.png": "png", "repo/fonts/f.woff2": "font", "repo/secret.env": "secret",
		"repo/site/index.html": "<p>home", "repo/site/blog/own.css": "@font-face{src:url(../../fonts/f.woff2?v=1)}",
		"repo/site/blog/main.js": `import "./next.mjs"`, "repo/site/blog/next.mjs": `import '../lib.js'`, "repo/site/lib.js": "1",
	}
	for _, c := range []struct{ name, markup, path, loads, file string }{
		{"links to pages", `<a href="../index.html">../lib.js</a><link rel=up href=../index.html>`, "/post.html", "", ""},
		{"missing asset", `<img src="../../none.png">`, "/post.html", "", ""},
		{"no asset", `<img src="../../secret.env">`, "/post.html", "", ""},
		{"parent", `<link href="../css/app.css?1">`, "/blog/post.html", "../css/app.css?1", "repo/site/css/app.css"},
		{"root-relative", `<link href=/css/app.css>`, "/blog/post.html", "/css/app.css", "repo/site/css/app.css"},
		{"srcset", `<img srcset="x.png 1x,../img/a%20b.png 2x">`, "/blog/post.html", "../img/a%20b.png", "repo/site/img/a b.png"},
		{"inline style", `<style>@import "/css/app.css";</style>`, "/blog/post.html", "/css/app.css", "repo/site/css/app.css"},
		{"frame", `<iframe src="../index.html"></iframe>`, "/blog/post.html", "../", "repo/site/index.html"},
		{"base", `<base href="../"><script src=lib.js></script>`, "/blog/post.html", "../lib.js", "repo/site/lib.js"},
		{"modules", `<script type=module src=main.js></script>`, "/blog/post.html", "../lib.js", "repo/site/lib.js"},
		{"through a sheet", `<link href=own.css>`, "/site/blog/post.html", "../../fonts/f.woff2", "repo/fonts/f.woff2"},
		{"out and back", `<link href=../../site/css/app.css>`, "/site/blog/post.html", "../../site/css/app.css", "repo/site/css/app.css"},
		{"both, the near one", `<link href=own.css><link href=/css/app.css>`, "/site/blog/post.html", "/css/app.css", "repo/site/css/app.css"},
		{"both, the far one", `<link href=own.css><link href=/css/app.css>`, "/site/blog/post.html", "../../fonts/f.woff2", "repo/fonts/f.woff2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			assets[page] = c.markup
			served := serve(t, enter(t, assets), page, "")
			if want := resolve(t, served, c.path); served.URL != want || get(t, served.URL).body != c.markup {
				t.Fatalf("the page is at %s, want it served at %s", served.URL, want)
			}
			if c.loads == "" {
				return
			}
			address := resolve(t, served, c.loads)
			if got := get(t, address); got.body != assets[c.file] {
				t.Errorf("%s gave %v", c.loads, got)
			}
			if file, ok := served.File(address); !ok || file != filepath.FromSlash(c.file) {
				t.Errorf("File = %q, %v, want %q", file, ok, c.file)
			}
		})
	}
}

func TestNothingOutsideTheRootIsServed(t *testing.T) {
	servers := enter(t, disk{
		"secret.css": "secret", "site/index.html": `<link href=out.css><link href=up/secret.css>`, "site/css/a.css": "inside",
		"site/out.css": "-> ../secret.css", "site/far.css": "-> $PWD/secret.css", "site/up": "-> ..",
		"site/near.css": "-> css/a.css", "site/absolute.css": "-> $PWD/site/css/a.css",
	})
	for _, root := range []string{"", "site"} {
		page := serve(t, servers, "site/index.html", root)
		origin := strings.TrimSuffix(page.URL, "/")
		if !strings.HasPrefix(origin, "http://127.0.0.1:") {
			t.Fatalf("served from %s", origin)
		}
		for _, path := range []string{"/../secret.css", "/%2e%2e/secret.css", "/css/..%2f..%2fsecret.css", "/..%5csecret.css",
			"/out.css", "/far.css", "/up/secret.css", "/css", "/css/", "/%00"} {
			if got := get(t, origin+path); got.status != http.StatusNotFound {
				t.Errorf("%s gave %v", path, got)
			}
		}
		for _, path := range []string{"/near.css", "/absolute.css"} {
			if got := get(t, origin+path); got.body != "inside" {
				t.Errorf("%s gave %v", path, got)
			}
		}
		if got := get(t, page.URL, func(r *http.Request) { r.Host = "other.test" }); got.status != http.StatusMisdirectedRequest {
			t.Errorf("another host name gave %v", got)
		}
		if got := get(t, page.URL, func(r *http.Request) { r.Method = http.MethodPut }); got.status != http.StatusMethodNotAllowed {
			t.Errorf("PUT gave %v", got)
		}
	}
}

func TestContentTypes(t *testing.T) {
	cases := []struct{ name, content, want string }{
		{"a.CSS", "a{}", "text/css"}, {"a.Js", "1", "text/javascript"}, {"a.mjs", "1", "text/javascript"},
		{"a.SVG", "<svg/>", "image/svg+xml"}, {"a.woff2", "x", "font/woff2"}, {"a.TTF", "x", "font/ttf"},
		{"bare.HTML", "<p>" + strings.Repeat(" ", 2000) + "é", "text/html; charset=utf-8"},
		{"about", "<!doctype html>é", "text/html; charset=utf-8"},
		{"mention.html", `<meta name=description content="charset=x"><!-- <meta charset=x> -->é`, "text/html; charset=utf-8"},
		{"declared.html", `<META CHARSET="koi8-r">`, "text/html"},
		{"equiv.html", `<meta content="text/html; charset=koi8-r" http-equiv=Content-Type>`, "text/html"},
		{"legacy.html", "<p>\xe9", "text/html"},
	}
	files := disk{}
	for _, c := range cases {
		files[c.name] = c.content
	}
	page := serve(t, enter(t, files), "about", "")
	for _, c := range cases {
		got := get(t, resolve(t, page, c.name))
		if got.header.Get("Content-Type") != c.want || got.body != c.content || !strings.Contains(got.header.Get("Cache-Control"), "max-age") {
			t.Errorf("%s gave %v, want all of it as cacheable %s", c.name, got.header, c.want)
		}
	}
}

func TestPathsAreWrittenAsTheUserWroteThem(t *testing.T) {
	const name = "my site/50% #1 é?.html"
	servers := enter(t, disk{name: "<p>odd", "my site/a.css": "", "links/page.html": "-> ../" + name, "alias": "-> my site"})
	for _, c := range []struct{ file, root, sheet string }{
		{"./" + name, "", "my site/a.css"},
		{name, ".", "my site/a.css"},
		{name, "alias", "my site/a.css"},
		{"alias/" + filepath.Base(name), "", "alias/a.css"},
		{absolute(name), "", absolute("my site/a.css")},
		{"links/page.html", "", "my site/a.css"},
	} {
		page := serve(t, servers, c.file, c.root)
		if got := get(t, page.URL); got.body != "<p>odd" {
			t.Errorf("%s gave %v", page.URL, got)
		}
		page.Release()
		for address, want := range map[string]string{
			page.URL + "#top": c.file, resolve(t, page, "a.css?v=2"): c.sheet, "http://127.0.0.1:1/a.css": "", "data:,x": "",
		} {
			if got, ok := page.File(address); got != want || ok != (want != "") {
				t.Errorf("for %v, File(%s) = %q, %v, want %q", c, address, got, ok, want)
			}
		}
	}
}

func TestBadInputNamesTheCauseAndTheFix(t *testing.T) {
	servers := enter(t, disk{
		"site/a.html": "<p>", "other/b.html": "<p>", "site/link.html": "-> ../other/b.html", "loop.html": "-> loop.html",
		"notes.txt": "hello", "app.css": "a{}", "picture.html": "\x89PNG\r\n\x1a\n\x00\x00",
	})
	for _, c := range []struct{ file, root, want string }{
		{"no\nne.html", "", "does not exist: check the path"},
		{"app.css/a.html", "", "does not exist: check the path"},
		{"site", "", "is a folder: name an HTML file"},
		{"loop.html", "", "cannot be read ("},
		{"notes.txt", "", "is not HTML: name"},
		{"app.css", "", "is not HTML: name"},
		{"picture.html", "", "is not HTML: name"},
		{"other/b.html", "site", `lies outside --root "site": name`},
		{"site/link.html", "site", `lies outside --root "site": name`},
		{"site/a.html", "none", `--root "none" is not a folder: name`},
	} {
		if _, err := servers.Serve(c.file, Bounds{Root: c.root}); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q: got %v, want one line with %q", c.file, err, c.want)
		}
	}
	// The superuser, who often runs tests, can read any file.
	if err := whyUnreadable(&fs.PathError{Err: fs.ErrPermission}); !strings.Contains(err.Error(), "chmod") {
		t.Errorf("a refusal gave %v", err)
	}
}

func TestServersAreSharedAndIdleOnesAreLimited(t *testing.T) {
	const folders = 500
	files := disk{"kept/a.html": "a", "kept/b.html": "b"}
	for i := range folders {
		files[fmt.Sprintf("%d/index.html", i)] = "<p>"
	}
	servers := enter(t, files)
	kept, sibling := serve(t, servers, "kept/a.html", ""), serve(t, servers, "kept/b.html", "")
	if resolve(t, kept, "b.html") != sibling.URL {
		t.Errorf("%s and %s do not share a server", kept.URL, sibling.URL)
	}
	sibling.Release()
	sibling.Release()

	var addresses sync.Map
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for i := worker; i < folders; i += 4 {
				page, err := servers.Serve(fmt.Sprintf("%d/index.html", i), Bounds{})
				if _, reused := addresses.LoadOrStore(page.URL, true); err != nil || reused {
					t.Errorf("folder %d: address reused %v, error %v", i, reused, err)
				}
				page.Release()
			}
		})
	}
	workers.Wait()
	if count := len(servers.running); count != maxIdle+1 || get(t, kept.URL).body != "a" {
		t.Errorf("%d servers run, want the one in use and %d idle", count, maxIdle)
	}

	listener := servers.running[serverKey{site: kept.files.site}].listener
	must(t, servers.Close())
	kept.Release()
	if conn, err := listener.Accept(); err == nil || !strings.Contains(err.Error(), net.ErrClosed.Error()) {
		t.Errorf("after Close, Accept gave %v, %v", conn, err)
	}
	if _, err := servers.Serve("kept/a.html", Bounds{}); err == nil {
		t.Error("Serve worked after Close")
	}
}

package mcpserver_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestOnlyTheFilesInItsFolderAreOpened(t *testing.T) {
	top := write(t, t.TempDir(), files{
		"other/page.html": head + tooWide, "other/wide.css": "p { width: 400px; background: teal }", "other/deep/empty.css": "",
		"app/climbs.html":   head + `<link rel="stylesheet" href="../other/wide.css"><p>Text</p>`,
		"app/site/own.html": head + "<p>Fine</p>", "app/site/link.html": "-> ../../other/page.html", "app/out": "-> ../other/deep",
		"app/mapped.html":    head + `<link rel="stylesheet" href="mapped.css"><p>Text</p>`,
		"app/mapped.css":     "p { width: 400px; background: teal }\n/*# sourceMappingURL=mapped.css.map */",
		"app/mapped.css.map": `{"version": 3, "sources": ["../other/wide.css"], "names": [], "mappings": "AAAA,IAAI"}`,
		"app/sitemap.xml":    "<urlset/>", "app/koder.toml": "[audit]\nroot = '..'\ncategory = ['A']\n",
	})
	folder, outside := filepath.Join(top, "app"), filepath.Join(top, "other", "page.html")
	a := start(t, top, "--folder", "app")
	for _, target := range []string{"../other/page.html", "..", outside, "file://" + outside, "FILE://" + outside, "site/link.html", "out", "out/../page.html", "../other/missing.html"} {
		a.check(target).is("FAILED").has("--allow-folder")
	}
	a.check("sitemap.xml").is("FAILED").has("one by one")
	a.check("ftp://localhost/").is("FAILED").has("not a page's address")
	a.check("file://" + folder + "/site/own.html").is("PASSED")
	a.check("site").is("INCONCLUSIVE").has("link.html", "--allow-folder").lacks("#wide")
	a.check("climbs.html").is("INCONCLUSIVE").has("resource-failed", "--allow-folder").lacks("viewport-overflow")
	a.check("mapped.html").is("ERRORS").has("mapped.css:1:5").lacks("wide.css")

	allowed := start(t, folder, "--allow-folder", "../other")
	allowed.check(outside).is("ERRORS").has("#wide")
	allowed.check("climbs.html").is("ERRORS").has("wide.css")
	allowed.check("mapped.html").is("ERRORS").has("wide.css:1:5")
}

func TestOnlyLoopbackIsReached(t *testing.T) {
	var reached, loggedIn atomic.Bool
	// This spelling leads to the test's own server, and does not count as loopback.
	foreign := strings.Replace(serve(t, func(w http.ResponseWriter, r *http.Request) {
		reached.Store(true)
		loggedIn.Store(loggedIn.Load() || r.Header.Get("X-Token") != "")
		fmt.Fprint(w, head+"<p>Fine</p>")
	}), "127.0.0.1", "0.0.0.0", 1)
	api := strings.Replace(serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		fmt.Fprint(w, tooWide)
	}), "127.0.0.1", "localhost", 1)
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/app":
			fmt.Fprintf(w, head+`<main>Loading</main><script>fetch(%q).then(r => r.text()).then(html => document.querySelector("main").innerHTML = html)</script>`, api)
		case "/asks":
			fmt.Fprintf(w, head+`<p>Fine</p><img alt="" src="%s/a.png"><script>fetch("%[1]s/data", {mode: "no-cors"}).catch(() => {}); new WebSocket("ws%s")</script>`, foreign, foreign[len("http"):])
		default:
			http.Redirect(w, r, foreign, http.StatusFound)
		}
	})
	folder := write(t, t.TempDir(), files{"koder.toml": "[audit]\ncategory = ['A']\nheader = ['X-Token: for-our-own-app']\n"})
	a := start(t, folder)
	a.check(site + "/app").is("ERRORS").has("#wide")
	a.check(foreign).is("FAILED").has("--allow-origin "+foreign, "--allow-network")
	a.check(strings.Replace(foreign, "//", "//localhost@", 1)).is("FAILED").has("--allow-network")
	a.check(site + "/moved").is("FAILED").has("--allow-origin")
	a.check(site + "/asks").is("INCONCLUSIVE").has("--allow-origin " + foreign)
	if reached.Load() {
		t.Fatal("a request left loopback")
	}

	if start(t, folder, "--allow-network").check(foreign).is("PASSED"); loggedIn.Load() {
		t.Error("the login went to a host that only the agent had named")
	}
	if start(t, folder, "--allow-origin", foreign).check(foreign).is("PASSED"); !loggedIn.Load() {
		t.Error("the login did not go to an origin that the user had named")
	}
}

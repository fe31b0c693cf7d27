package localsite

import (
	"net/http"
	"path/filepath"
	"testing"
)

const app = `<script type=module src=/assets/app.js></script>`

func as(destination, accept string) func(*http.Request) {
	return func(r *http.Request) {
		r.Header.Set("Sec-Fetch-Dest", destination)
		r.Header.Set("Accept", accept)
	}
}

var asPage = as("document", "text/html,*/*")

func TestAnIndexIsOpenedWhereItWasBuiltToBe(t *testing.T) {
	for _, c := range []struct{ name, file, markup, script, root, path, loads string }{
		{"at the root", "dist/index.html", app, "1", "", "/", "/assets/app.js"},
		{"in a subfolder", "dist/docs/index.html", app, "1", "", "/docs/", "/assets/app.js"},
		{"base path", "dist/index.html", `<script src=/my/app/assets/app.js></script>`, "1", "", "/my/app/", "/my/app/assets/app.js"},
		{"base path and --root", "dist/index.html", `<script src=/app/assets/app.js></script>`, "1", "dist", "/app/", "/app/assets/app.js"},
		{"base element", "dist/index.html", `<base href=/app/><script src=assets/app.js></script>`, "1", "", "/app/", "assets/app.js"},
		{"one wrong reference", "dist/index.html", `<script src=/old/assets/app.js></script>` + app, "1", "", "/", "/assets/app.js"},
		{"a bundle that names a file outside", "dist/index.html", app, `"../../package.json"`, "", "/", "/assets/app.js"},
	} {
		t.Run(c.name, func(t *testing.T) {
			page := serve(t, enter(t, disk{c.file: c.markup, "dist/assets/app.js": c.script, "package.json": "{}"}), c.file, c.root)
			if page.URL != resolve(t, page, c.path) || get(t, page.URL).body != c.markup {
				t.Fatalf("the page is at %s, want it served at %s", page.URL, c.path)
			}
			script := resolve(t, page, c.loads)
			if file, _ := page.File(script); get(t, script).body != c.script || file != filepath.FromSlash("dist/assets/app.js") {
				t.Errorf("%s is %q, and gave %v", script, file, get(t, script))
			}
			if file, route, _ := page.Navigate(page.URL + "a%2Fb/7"); file != c.file || route != "a%2Fb/7" {
				t.Errorf("Navigate = %q, %q", file, route)
			}
		})
	}
}

func TestOnlyANavigationToARouteGetsTheApp(t *testing.T) {
	const admin = "<script>admin()</script>"
	servers := enter(t, disk{
		"dist/index.html": app, "dist/assets/app.js": "1", "dist/about.html": "about", "dist/blog/index.html": "blog", "dist/admin/index.html": admin,
		"static/index.html": `<script type="application/ld+json">{}</script>`,
	})
	page := serve(t, servers, "dist/index.html", "")
	for path, want := range map[string]string{
		"/orders": app, "/orders/7/": app, "/users/j.doe": app, "/assets": app, "/blog/7": app,
		"/about": "about", "/blog": "blog", "/admin/users": admin, "/gone.html": "", "/gone.js": "", "/gone.png": "",
	} {
		if got := get(t, resolve(t, page, path), asPage); want == "" && got.status != http.StatusNotFound || want != "" && got.body != want {
			t.Errorf("%s gave %v, want %q", path, got, want)
		}
	}
	route := resolve(t, page, "/api/x")
	for _, edit := range []func(*http.Request){as("empty", "*/*"), as("empty", "text/html"), as("iframe", "text/html"), as("image", "image/*"), as("", "")} {
		if got := get(t, route, edit); got.status != http.StatusNotFound {
			t.Errorf("a request that is no navigation gave %v", got)
		}
	}
	if got := get(t, route, asPage); got.header.Get("Vary") == "" || !Serves(t.Context(), route) {
		t.Errorf("a route gave %v, and must be known as ours and vary", got.header)
	}
	if got := get(t, page.Route("cart?step=2")); got.body != app {
		t.Errorf("a relayed request for a route gave %v", got)
	}
	if got := get(t, serve(t, servers, "static/index.html", "").URL+"orders", asPage); got.status != http.StatusNotFound {
		t.Errorf("a site with no script gave %v", got)
	}
}

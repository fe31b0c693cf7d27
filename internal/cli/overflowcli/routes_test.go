package overflowcli_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// router draws the page for a path, with links to the given addresses. unknown is the expression for any other path.
func router(path, unknown string, links ...string) string {
	nav := ""
	for _, link := range links {
		nav += fmt.Sprintf(`<p><a href="%s">Link</a></p>`, link)
	}
	return fmt.Sprintf(`const nav = '%s', path = %s;
const pages = { "/": "Home", "/home": "Home", "/login": "Log in", "/orders": '<div id="wide">Orders</div>', "/checkout": "<button>Pay</button>" };
document.body.insertAdjacentHTML("beforeend", path in pages ? nav + pages[path] : %s);`, nav, path, unknown)
}

const appHead = head + "\n<style>#wide { width: 400px }</style>\n"

func expectAudited(t *testing.T, result clitest.Result, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, audited(result)); diff != "" {
		t.Error(diff, result.Stderr)
	}
}

func TestACrawlOfAFolderFollowsItsRoutes(t *testing.T) {
	p := newProject(t, map[string]string{
		"koder.toml":      oneCell + "[audit.states.paying]\npages = ['checkout']\nsteps = [{ click = { role = 'button', name = 'Pay' } }]",
		"dist/index.html": appHead + `<script src="/app/assets/app.js"></script>`, "dist/about.html": head + "About",
		"dist/assets/app.js": router(`location.pathname.slice("/app".length)`, `nav + "There is nothing at " + location.pathname + "."`,
			"/app", "/app/orders", "/app/orders/", "/app/checkout", "/app/about", "/app/gone", "/app/gone.html", "/app/logout", "/app/private"),
	})
	result := p.run("--offline", "--crawl", "dist", "--exclude", "private", "--format", "json")
	expectAudited(t, result, "dist/about.html", "dist/index.html", "dist/orders", "dist/checkout", "skipped dist/logout", "skipped dist/gone", "skipped dist/gone.html")
	if !foundTooWide(result, "dist/orders") || len(result.Findings) != 1 {
		t.Fatal(result.Stdout)
	}
	if source := result.Findings[0].Source; source == nil || source.File != "dist/index.html" || source.Line != 2 {
		t.Errorf("the source is %+v", source)
	}
	if len(result.Targets[3].States) <= len(result.Targets[2].States) {
		t.Errorf("the state was not for the checkout alone: %+v", result.Targets)
	}

	result = p.run("--offline", "dist/orders", "dist/ordres", "dist/indx.html", "dist/app.js", "--format", "json")
	if !foundTooWide(result, "dist/orders") {
		t.Error(result.Stdout)
	}
	for _, typo := range []string{"dist/ordres", "dist/indx.html", "dist/app.js"} {
		if got := failureOf(result, typo); !strings.Contains(got, "does not exist") {
			t.Errorf("%s gave %q", typo, got)
		}
	}
}

func TestACrawlFollowsHashRoutes(t *testing.T) {
	p := newProject(t, map[string]string{
		"koder.toml":      oneCell,
		"dist/index.html": appHead + "<script>" + router(`location.hash.slice(1) || "/"`, `""`, "#/", "#top", "#/orders", "#/gone") + "</script>",
	})
	const orders = "dist/index.html#/orders"
	expectAudited(t, p.run("--offline", "--crawl", "dist/index.html", "--format", "json"), "dist/index.html", orders, "skipped dist/index.html#/gone")
	expectAudited(t, p.run("--offline", "--crawl", "dist", "--include", "orders", "--exclude", "gone", "--format", "json"), orders)
	if result := p.run("--offline", orders, "--format", "json"); !foundTooWide(result, orders) {
		t.Error(result.Stdout)
	}
}

func TestRoutesThatRedirectHideNoRealPage(t *testing.T) {
	const redirects = `if (location.pathname == "/") history.replaceState(null, "", "/home");
if (!["/home", "/login"].includes(location.pathname)) history.replaceState(null, "", "/login");`
	p := newProject(t, map[string]string{
		"koder.toml":      oneCell,
		"dist/index.html": appHead + "<script>" + redirects + router("location.pathname", `""`, "/home", "/gone", "/login") + "</script>",
	})
	result := p.run("--offline", "--crawl", "dist", "--format", "json")
	expectAudited(t, result, "dist/index.html", "dist/login", "skipped dist/gone")
	if len(result.Findings) != 1 || !strings.Contains(result.Findings[0].Message, "it led to dist/home,") {
		t.Error(result.Stdout)
	}
}

func TestACrawlOfAStaticFolderLoadsOnlyItsHomePageAgain(t *testing.T) {
	var loads atomic.Int32
	counter := serve(t, map[string]http.HandlerFunc{"/": func(w http.ResponseWriter, _ *http.Request) {
		loads.Add(1)
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Content-Type", "text/javascript")
	}})
	p := newProject(t, map[string]string{
		"koder.toml": oneCell, "site/site.css": ".menu { display: none }",
		"site/index.html": head + `<link rel="stylesheet" href="site.css"><script>1</script><p class="menu">Menu</p>
			<a href="/blog/">Blog</a> <a href="/gone">Gone</a> <a href="/old/post/">Old</a>`,
		"site/blog/index.html": head + `Blog<script src="` + counter + `/count.js"></script>`,
	})
	args := []string{"--offline", "--allow-origin", counter, "site", "--format", "json"}
	p.run(args...)
	plain := loads.Swap(0)
	expectAudited(t, p.run(append(args, "--crawl")...), "site/blog/index.html", "site/index.html", "skipped site/gone", "skipped site/old/post")
	if crawled := loads.Load(); plain == 0 || crawled != plain {
		t.Errorf("the blog was loaded %d times, and %d times without --crawl", crawled, plain)
	}
}

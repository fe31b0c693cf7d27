package overflowcli_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func neverAnswer(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func script(code string) http.HandlerFunc {
	return pageHandler(tooWide + "<script>" + code + "</script>")
}

// auditAll audits each page of a site but those whose path has a dot, which are its resources.
func auditAll(t *testing.T, routes map[string]http.HandlerFunc, flags ...string) (site string, result clitest.Result) {
	t.Helper()
	site = serve(t, routes)
	args := append([]string{"--offline", "--viewport", "phone-360", "--category", "A,E", "--jobs", "3"}, flags...)
	for path := range routes {
		if !strings.Contains(path, ".") {
			args = append(args, site+path)
		}
	}
	return site, clitest.Audit(args...)
}

func TestAnAwkwardPageStillGetsATrueAudit(t *testing.T) {
	routes := map[string]http.HandlerFunc{
		"/dialogs":  script(`alert("a"); confirm("b"); prompt("c"); innerHeight; onbeforeunload = (event) => { event.preventDefault(); return "stay" }`),
		"/requests": script(`fetch("/never.txt"); setInterval(() => fetch("/never.txt"), 50)`),
		"/infinite-scroll": pageHandler(tooWide + `<main></main><p id="end">End</p><script>
new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && document.querySelector("main").insertAdjacentHTML("beforeend", "<p style='height: 900px'>More</p>")).observe(end)</script>`),
		"/restless": pageHandler(tooWide + `<p id="p">Text</p><script>(function grow(height) { p.style.height = height + "px"; requestAnimationFrame(() => grow(height + 0.5)) })(20)</script>`),
		"/tampering": script(`Element.prototype.getBoundingClientRect = () => new DOMRect(); getComputedStyle = null; JSON = null;
Object.prototype.toJSON = () => 1; Array.prototype.map = null; Map.prototype.forEach = null; requestAnimationFrame = () => {}`),
		"/rewritten": pageHandler(`<script>onload = () => { document.open(); document.write(` + fmt.Sprintf("%q", head+tooWide) + `); document.close() }</script>`),
		"/popups":    script(`open("/never.txt"); open("about:blank")`),
		"/download":  script(`onload = () => Object.assign(document.createElement("a"), { href: "/file.zip", download: "" }).click()`),
		"/strict-policy": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'nonce-a'; require-trusted-types-for 'script'; sandbox")
			fmt.Fprint(w, head+`<style nonce="a">body { margin: 0; min-height: 100vh } #wide { width: 400px }</style><div id="wide">Wide</div>`)
		},
		"/remembers": pageHandler(`<div id="wide">Wide</div><script>
innerHeight; const seen = localStorage.seen || sessionStorage.seen || document.cookie;
wide.style.width = seen ? "900px" : "400px"; localStorage.seen = sessionStorage.seen = document.cookie = "seen=1"</script>`),
		"/remembers-as-it-goes": pageHandler(`<div id="wide">Wide</div><script>
wide.style.width = localStorage.seen || sessionStorage.seen || document.cookie || window.name ? "900px" : "400px";
onresize = onpagehide = () => { localStorage.seen = sessionStorage.seen = document.cookie = window.name = "seen=1" }</script>`),
		"/stays":     script(`innerHeight; localStorage.seen; navigation.onnavigate = (event) => event.preventDefault()`),
		"/never.txt": neverAnswer,
		"/file.zip":  func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", "attachment") },
	}
	site, result := auditAll(t, routes, "--timeout", "5m", "--wait", "2s")
	for path := range routes {
		if !strings.Contains(path, ".") && !foundTooWide(result, site+path) {
			t.Errorf("%s was not audited truly: %s", path, failureOf(result, site+path))
		}
	}
	for _, finding := range result.Findings {
		if cells := finding.Cells; finding.Severity == report.Error && cells[len(cells)-1].Amount != 40 {
			t.Errorf("%s changed between cells: %+v", finding.Target, cells)
		}
	}
	undecided := map[string]bool{}
	for _, skip := range result.Skipped {
		undecided[strings.TrimPrefix(skip.Target, site)] = strings.HasPrefix(skip.Reason, "unsettled")
	}
	if !undecided["/restless"] || !undecided["/requests"] {
		t.Errorf("pages that never settle are not listed as undecided: %+v", result.Skipped)
	}
}

// wrongCauses lists the pages whose failure does not name the cause, and /good unless it was audited all the same.
func wrongCauses(site string, result clitest.Result, causes map[string]string) (wrong []string) {
	for path, cause := range causes {
		if got := failureOf(result, site+path); !strings.Contains(got, cause) {
			wrong = append(wrong, fmt.Sprintf("%s: got %q, want %q", path, got, cause))
		}
	}
	if !foundTooWide(result, site+"/good") || result.Code != report.ExitTrouble {
		wrong = append(wrong, fmt.Sprintf("/good: exit %d: %s", result.Code, result.Stdout))
	}
	return wrong
}

func TestAPageThatCannotBeAuditedGetsANamedCause(t *testing.T) {
	site, result := auditAll(t, map[string]http.HandlerFunc{
		"/good":      pageHandler(tooWide),
		"/reloads":   script(`onload = () => location.reload()`),
		"/navigates": pageHandler(`<div style="height: 3000px"></div>End<script>addEventListener("touchstart", () => { location = "/good" }); addEventListener("touchmove", (e) => e.preventDefault(), { passive: false })</script>`),
		"/too-deep":  script(`let e = document.body; for (let i = 0; i < 1001; i++) e = e.appendChild(document.createElement("div"))`),
	}, "--timeout", "5m")
	for _, wrong := range wrongCauses(site, result, map[string]string{
		"/reloads": "keeps redirecting or reloading", "/navigates": "navigated to " + site + "/good", "/too-deep": "more than 1000 deep",
	}) {
		t.Error(wrong)
	}
}

func TestAPageThatTimesOutGetsANamedCause(t *testing.T) {
	routes := map[string]http.HandlerFunc{
		"/good":         pageHandler(tooWide),
		"/endless-loop": script(`for (;;);`),
		"/silent":       neverAnswer,
		"/slow-sheet":   pageHandler(`<link rel="stylesheet" href="/never.css">`),
		"/never.css":    neverAnswer,
	}
	// The cause is what the page was doing at the deadline. On a busy machine, it may not have got that far.
	var wrong []string
	for _, timeout := range []string{"8s", "20s", "60s"} {
		site, result := auditAll(t, routes, "--timeout", timeout)
		if wrong = wrongCauses(site, result, map[string]string{
			"/endless-loop": "not responding", "/silent": "the server had not answered", "/slow-sheet": "waiting for " + site + "/never.css",
		}); wrong == nil {
			return
		}
		t.Logf("with --timeout %s:\n%s", timeout, strings.Join(wrong, "\n"))
	}
	t.Errorf("%d pages had the wrong result with the longest timeout", len(wrong))
}

func TestOfflineStopsEveryWayOut(t *testing.T) {
	var requests atomic.Int32
	outside := serve(t, map[string]http.HandlerFunc{"/": func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "text/css")
	}})
	page := writePage(t, strings.ReplaceAll(`<p>Text</p><link rel="stylesheet" href="OUT/a.css"><img src="OUT/image"><iframe src="OUT/frame"></iframe><script>
fetch("OUT/fetch", { mode: "no-cors" }).catch(() => {}); navigator.sendBeacon("OUT/beacon"); new EventSource("OUT/events"); new WebSocket("OUT/socket".replace("http", "ws"));
new Worker(URL.createObjectURL(new Blob(["fetch('OUT/worker')"])))</script>`, "OUT", outside))
	flags := []string{page, "--viewport", "desktop-1280", "--offline", "--timeout", "5m", "--wait", "1m"}
	result := clitest.Audit(flags...)
	blocked := "--allow-origin " + outside + " would let it through"
	namesTheFlag := func(rule string) bool {
		return slices.ContainsFunc(result.Findings, func(f report.Finding) bool { return f.Rule == rule && strings.Contains(f.Message+f.Hint, blocked) })
	}
	if requests.Load() != 0 || !namesTheFlag("resource-failed") || !namesTheFlag("request-failed") {
		t.Errorf("%d requests got out: %s%s", requests.Load(), result.Stdout, result.Stderr)
	}
	result = clitest.Audit(append(flags, "--allow-origin", outside)...)
	var undecided []string
	for _, skip := range result.Skipped {
		undecided = append(undecided, string(skip.Kind)+" "+skip.Rule)
	}
	if requests.Load() < 8 || len(result.Findings) != 0 || !slices.Equal(undecided, []string{"undecided viewport-overflow", "undecided no-scroll", "undecided text-overlap"}) {
		t.Errorf("%d of 8 requests reached the allowed origin, whose frame should be undecided in A, E and F: %s%s", requests.Load(), result.Stdout, result.Stderr)
	}
}

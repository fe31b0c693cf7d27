package engine_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
)

// countingServer serves a page that reads its width, so that each viewport loads it.
type countingServer struct {
	url   string
	mutex sync.Mutex
	asked map[string]int
}

// serveCounting tells answer how often it has been asked for a path, this time included. Nothing may be cached.
func serveCounting(t *testing.T, body string, answer func(w http.ResponseWriter, r *http.Request, times int)) *countingServer {
	t.Helper()
	s := &countingServer{asked: map[string]int{}}
	s.url = serve(t, func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		s.asked[r.Method+" "+r.URL.Path]++
		times := s.asked[r.Method+" "+r.URL.Path]
		s.mutex.Unlock()
		w.Header().Set("Cache-Control", "no-store")
		if strings.HasPrefix(r.URL.Path, "/page") {
			fmt.Fprint(w, head+`<link rel="icon" href="data:,"><p>Orders</p><script>innerWidth</script>`+showScript+body)
		} else {
			answer(w, r, times)
		}
	})
	return s
}

func (s *countingServer) times(request string) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.asked[request]
}

func (s *countingServer) want(t *testing.T, want map[string]int) {
	t.Helper()
	got := map[string]int{}
	for request := range want {
		got[request] = s.times(request)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("requests (-want +got):\n%s", diff)
	}
}

// threeLoads has one tab load each page three times, on two kinds of device.
func threeLoads(t *testing.T) engine.Options {
	t.Helper()
	options := optionsFor(t, "tablet-768", "tablet-768l", "desktop-1280")
	options.Jobs = 1
	return options
}

func everywhere(id, state string) string {
	return fmt.Sprintf("%s %[2]s@tablet-768 %[2]s@tablet-768l %[2]s@desktop-1280", id, state)
}

func wantNoWarnings(t *testing.T, result *report.Report) {
	t.Helper()
	for _, f := range result.Findings {
		if f.Severity != report.Error {
			t.Errorf("got the warning %s: %s", f.Rule, f.Message)
		}
	}
}

func TestTheServerIsAskedOnceForWhatOnlyReadsAndEachTimeForWhatMayChangeIt(t *testing.T) {
	t.Parallel()
	const body = `<script src="/app.js"></script><script>
		const post = (path, query) => fetch(path, { method: "POST", body: JSON.stringify({ query }) }).then((r) => r.text());
		post("/visits"), post("/graphql/write", "mutation { seen }"), post("/graphql/read", "query { orders }").then(show);
		fetch("/moved").then((r) => r.text()).then(show);
		(async () => { const poll = () => fetch("/job").then((r) => r.text()); await poll(); show(await poll()) })();
	</script>`
	for _, fresh := range []bool{false, true} {
		server := serveCounting(t, body, func(w http.ResponseWriter, r *http.Request, times int) {
			switch r.URL.Path {
			case "/app.js":
				w.Header().Set("Content-Encoding", "gzip")
				zipped := gzip.NewWriter(w)
				defer zipped.Close()
				fmt.Fprint(zipped, `show("script")`)
			case "/moved":
				http.Redirect(w, r, "/data", http.StatusFound)
			case "/job":
				fmt.Fprint(w, []string{"done", "running"}[times%2])
			default:
				fmt.Fprint(w, r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:])
			}
		})
		options := threeLoads(t)
		options.Access.Fresh = fresh
		result := audit(t, options, server.url+"/page")
		wantShown(t, result, 3, "data", "done", "read", "script")
		loads := server.times("POST /visits")
		reads := map[bool]int{false: 1, true: loads}[fresh]
		if loads < 3 {
			t.Errorf("the page was loaded %d times", loads)
		}
		server.want(t, map[string]int{
			"POST /graphql/write": loads, "POST /graphql/read": reads, "GET /app.js": reads, "GET /moved": reads, "GET /data": reads, "GET /job": 2 * reads,
		})
	}
}

// wantShown checks that each of the wide elements was an error in so many layouts.
func wantShown(t *testing.T, result *report.Report, layouts int, ids ...string) {
	t.Helper()
	got, want := map[string]int{}, map[string]int{}
	for _, id := range ids {
		want[id] = layouts
	}
	for _, f := range result.Findings {
		if f.Severity == report.Error {
			for _, element := range append([]report.Element{f.Element}, f.Related...) {
				got[element.ID] += len(f.Cells)
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || len(result.Failures) > 0 {
		t.Errorf("layouts with each error (-want +got):\n%s\nfailures: %v", diff, result.Failures)
	}
}

func TestPagesShareTheirAssetsButNotTheirDataOrStorage(t *testing.T) {
	t.Parallel()
	const body = `<script src="/app.js"></script><script>
		if (localStorage.seen || sessionStorage.seen || document.cookie || window.name) show("leaked");
		fetch("/data").then(() => { localStorage.seen = sessionStorage.seen = window.name = document.cookie = "seen=1" })</script>`
	server := serveCounting(t, body, func(w http.ResponseWriter, _ *http.Request, _ int) { fmt.Fprint(w, "0") })
	wantErrors(t, audit(t, threeLoads(t), server.url+"/page1", server.url+"/page2"))
	// A page is asked for once for each kind of device.
	server.want(t, map[string]int{"GET /app.js": 1, "GET /data": 2, "GET /page1": 2, "GET /page2": 2})
}

func TestAnAnswerThatVariesByDeviceOrByCookieIsAskedForAgain(t *testing.T) {
	t.Parallel()
	const body = `<script>(async () => {
		const ask = (path) => fetch(path).then((r) => r.text()).then((id) => id && show(id));
		await ask("/device"); document.cookie = "width=" + screen.width; await ask("/cookie") })()</script>`
	server := serveCounting(t, body, func(w http.ResponseWriter, r *http.Request, _ int) {
		w.Header().Set("Vary", "User-Agent")
		if r.URL.Path == "/device" && !strings.Contains(r.UserAgent(), "Android") {
			fmt.Fprint(w, "desktop")
		} else if r.Header.Get("Cookie") == "width=1024" {
			fmt.Fprint(w, "landscape")
		}
	})
	wantErrors(t, audit(t, threeLoads(t), server.url+"/page"), "landscape default@tablet-768l", "desktop default@desktop-1280")
}

func TestAStepThatChangesTheServerGetsAFreshTokenAndFreshData(t *testing.T) {
	t.Parallel()
	const body = `<button id="buy">Buy</button><script>
		const token = fetch("/token").then((r) => r.text());
		buy.onclick = async () => (await fetch("/buy", { method: "POST", body: await token })).ok && show(await (await fetch("/cart")).text())</script>`
	var spent sync.Map
	server := serveCounting(t, body, func(w http.ResponseWriter, r *http.Request, times int) {
		token, _ := io.ReadAll(r.Body)
		if r.URL.Path != "/buy" {
			fmt.Fprint(w, map[string]any{"/token": times, "/cart": "cart"}[r.URL.Path])
		} else if _, isSpent := spent.LoadOrStore(string(token), true); isSpent {
			w.WriteHeader(http.StatusForbidden)
		}
	})
	options := threeLoads(t)
	options.Jobs, options.States = 2, []plan.State{{Name: "bought", Steps: []contract.Step{{Action: contract.Click, Selector: "#buy"}}}}
	result := audit(t, options, server.url+"/page")
	wantErrors(t, result, everywhere("cart", "bought"))
	wantNoWarnings(t, result)
	server.want(t, map[string]int{"GET /cart": server.times("POST /buy")})
}

func TestAReplayedPageHasItsCookiesItsBytesAndItsWayToOtherServers(t *testing.T) {
	t.Parallel()
	api := serveCounting(t, "", func(w http.ResponseWriter, r *http.Request, _ int) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Headers", "x-app")
		// A server's failure is not kept.
		if r.Method == http.MethodGet && r.URL.Path == "/down" {
			w.WriteHeader(http.StatusBadGateway)
		}
		fmt.Fprint(w, r.URL.Path[1:])
	})
	server := serveCounting(t, `<script>(async () => {
		for (const path of ["/down", "/up"]) show(await (await fetch("`+api.url+`" + path, { headers: { "x-app": "1" } })).text());
		const bytes = new Uint8Array(await (await fetch("/latin")).arrayBuffer());
		if (bytes.join() === "233" && document.cookie === "a=1; b=2") show("same");
		const stream = (await fetch("/stream")).body.getReader();
		if ((await stream.read()).value) show("stream") })()</script>`, func(w http.ResponseWriter, r *http.Request, _ int) {
		w.Header().Set("Content-Type", "text/plain; charset=iso-8859-1")
		w.Header()["Set-Cookie"] = []string{"a=1", "b=2"}
		fmt.Fprint(w, "\xe9")
		if r.URL.Path == "/stream" {
			fmt.Fprint(w, strings.Repeat(" ", 2000))
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		}
	})
	wantShown(t, audit(t, threeLoads(t), server.url+"/page"), 3, "down", "up", "same", "stream")
	if pages, loads := server.times("GET /page"), server.times("GET /stream"); pages >= loads {
		t.Errorf("the page was asked for in %d of its %d loads", pages, loads)
	}
	api.want(t, map[string]int{"GET /up": 1, "OPTIONS /up": 1, "GET /down": server.times("GET /stream")})
}

func TestTheNextRunOfAWarmBrowserAsksAgain(t *testing.T) {
	t.Parallel()
	server := serveCounting(t, `<script src="/app.js"></script>`, func(w http.ResponseWriter, _ *http.Request, times int) {
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprintf(w, `show("build%d")`, times)
	})
	options := threeLoads(t)
	warm := engine.NewWarm(options, nil)
	defer warm.Close()
	for _, id := range []string{"build1", "build2"} {
		warm.Run(options, func(runner *engine.Runner) {
			wantErrors(t, runner.Audit(t.Context(), pagesAt([]string{server.url + "/page"}), nil), everywhere(id, "default"))
		})
	}
}

func TestAPageThatMindsHowSlowItsDataIsKeepsWaitingForIt(t *testing.T) {
	t.Parallel()
	const body = `<script>let hasData; fetch("/data").then(() => { hasData = true }); setTimeout(() => hasData || show("stale"), 700)</script>`
	server := serveCounting(t, body, func(w http.ResponseWriter, _ *http.Request, _ int) {
		time.Sleep(1500 * time.Millisecond)
		fmt.Fprint(w, "{}")
	})
	wantErrors(t, audit(t, threeLoads(t), server.url+"/page"), everywhere("stale", "default"))
	server.want(t, map[string]int{"GET /data": 1})
}

func TestOtherPagesGetSlowDataAtOnce(t *testing.T) {
	t.Parallel()
	const body = `<script>fetch("/data").then((r) => r.text()).then(show).then(() => performance.now() < 1900 && navigator.sendBeacon("/quick"))</script>`
	server := serveCounting(t, body, func(w http.ResponseWriter, _ *http.Request, _ int) {
		time.Sleep(2 * time.Second)
		fmt.Fprint(w, "data")
	})
	wantErrors(t, audit(t, threeLoads(t), server.url+"/page"), everywhere("data", "default"))
	if quick := server.times("POST /quick"); quick < 2 {
		t.Errorf("only %d loads had their data at once", quick)
	}
}

func TestOneStateIsNotGivenTheDataOfAnother(t *testing.T) {
	t.Parallel()
	const body = `<button id="a">A</button><button id="b">B</button><script>
		onclick = async ({ target }) => { await fetch("/choose?" + target.id); show(await (await fetch("/chosen")).text()) }</script>`
	var chosen atomic.Value
	server := serveCounting(t, body, func(w http.ResponseWriter, r *http.Request, _ int) {
		if r.URL.Path == "/choose" {
			chosen.Store(r.URL.RawQuery)
		}
		fmt.Fprint(w, "chose-", chosen.Load())
	})
	options := threeLoads(t)
	for _, name := range []string{"a", "b"} {
		options.States = append(options.States, state(name, contract.Step{Action: contract.Click, Selector: "#" + name}))
	}
	wantErrors(t, audit(t, options, server.url+"/page"), everywhere("chose-a", "a"), everywhere("chose-b", "b"))
}

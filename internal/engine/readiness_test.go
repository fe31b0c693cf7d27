package engine_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// longWait is for a test in which the wait must not run out, even on a busy machine.
const longWait = 50 * time.Second

// serveBodies gives each page's address, in order. /data answers slowly, /never does not, and /broken fails.
func serveBodies(t *testing.T, bodies ...string) (site string, pages []string) {
	t.Helper()
	site = serve(t, func(w http.ResponseWriter, r *http.Request) {
		var page int
		switch _, err := fmt.Sscanf(r.URL.Path, "/page%d", &page); {
		case err == nil:
			fmt.Fprint(w, head+showScript+bodies[page])
		case r.URL.Path == "/data":
			time.Sleep(900 * time.Millisecond)
			fmt.Fprint(w, "{}")
		case r.URL.Path == "/never":
			<-r.Context().Done()
		default:
			http.Error(w, "no", http.StatusServiceUnavailable)
		}
	})
	for i := range bodies {
		pages = append(pages, fmt.Sprint(site, "/page", i))
	}
	return site, pages
}

// wantUndecided takes a part of each reason, with the element's selector before it.
func wantUndecided(t *testing.T, result *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, skip := range result.Skipped {
		if line := skip.Reason; skip.Kind == report.Undecided {
			if skip.Element != nil {
				line = skip.Element.Selector + " " + line
			}
			got = append(got, line)
		}
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("undecided:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWhatArrivesLateIsWaitedFor(t *testing.T) {
	t.Parallel()
	_, pages := serveBodies(t,
		`<script>fetch("/data").then((r) => r.json()).then(() => fetch("/data?more")).then(() => show("waterfall"))</script>`,
		`<script>const request = new XMLHttpRequest(); request.onload = () => show("xhr"); request.open("GET", "/data"); request.send()</script>`,
		`<script>const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms)); sleep(700).then(() => sleep(700)).then(() => show("timers"))</script>`,
		`<p id="list" aria-busy="true">Orders</p><script>let ticks = 0; setInterval(() => { if (++ticks === 6) { list.ariaBusy = false; show("busy") } }, 250)</script>`,
		`<script>new Worker(URL.createObjectURL(new Blob(["setTimeout(postMessage, 1200, 1)"]))).onmessage = () => show("worker")</script>`,
		`<p style="height: 3000px">Top</p><p id="end">End</p><script>
			new IntersectionObserver(([{ isIntersecting }], observer) => isIntersecting && !observer.disconnect() && fetch("/data").then(() => show("lazy"))).observe(end)</script>`,
	)
	options := optionsFor(t, "desktop-1280")
	options.Access.Wait = longWait
	result := audit(t, options, pages...)
	wantFailures(t, result)
	wantUndecided(t, result)
	wantErrors(t, result, "waterfall default@desktop-1280", "xhr default@desktop-1280", "timers default@desktop-1280", "busy default@desktop-1280",
		"worker default@desktop-1280", "lazy default@desktop-1280")
}

func TestPollsBeaconsAndLongTimersDoNotHoldAPage(t *testing.T) {
	t.Parallel()
	_, pages := serveBodies(t, `<p>Ready</p><script>
		setInterval(() => fetch("/never"), 400);
		(function poll() { fetch("/data?" + Date.now()).then(() => setTimeout(poll, 100)) })();
		fetch("/never?beacon", { keepalive: true }); navigator.sendBeacon("/never?ping");
		setTimeout(() => show("much-later"), 3600_000);
	</script>`)
	options := optionsFor(t, "desktop-1280")
	// A page that was held would run out of its minute first.
	options.Access.Wait = time.Hour
	result := audit(t, options, pages...)
	wantFailures(t, result)
	wantUndecided(t, result)
	wantErrors(t, result)
}

func TestAPageThatIsNotReadyInTimeIsUndecidedAndItsCauseNamed(t *testing.T) {
	t.Parallel()
	site, pages := serveBodies(t,
		wide("still")+`<script>fetch("/never")</script>`,
		`<h1>Orders</h1><p id="list" aria-busy="true" style="height: 50px"></p><script>setInterval(() => {}, 100)</script>`,
		`<h1>News</h1><div id="slider" style="width: 2000px">Wide</div><script>(function move(x) { slider.style.marginLeft = x + "px"; requestAnimationFrame(() => move(x + 1)) })(0)</script>`,
		`<script>new Date()</script>`,
	)
	options := optionsFor(t, "desktop-1280")
	options.Access.Wait = time.Second
	result := audit(t, options, pages...)
	wantFailures(t, result)
	wantErrors(t, result, "still default@desktop-1280")
	wantUndecided(t, result, "still waiting for "+site+"/never", "#list this placeholder was still showing", "still moving #slider", "the page is blank")
	if result.FailIfUndecided(); result.ExitCode() != report.ExitTrouble || len(result.Targets) != 3 {
		t.Errorf("the exit code is %d, and the targets are %v", result.ExitCode(), result.Targets)
	}
}

func TestAPageThatDidNotRenderFailsWithItsCause(t *testing.T) {
	t.Parallel()
	other := servePage(t, "Orders")
	site, pages := serveBodies(t,
		`<div id="root"></div><script>render()</script>`,
		`<p>Loading…</p><script>fetch("/broken")</script>`,
		`<div class="skeleton" style="height: 300px; background: #eee"></div><script src="/app.js"></script>`,
		`<div id="root"></div><script>console.error(new TypeError("no setup"))</script>`,
		`<h1>Shop</h1><vite-error-overlay style="position: fixed; inset: 0; background: black">Failed to resolve import</vite-error-overlay><script>0</script>`,
		`<div role="progressbar" style="height: 4px"></div><script>fetch("`+other+`").catch(() => {})</script>`,
	)
	options := optionsFor(t, "desktop-1280")
	options.Access.Offline, options.Access.Wait = true, longWait
	wantFailures(t, audit(t, options, pages...),
		`it is blank, because a script threw "ReferenceError: render is not defined"`,
		"it shows only a placeholder, because the request for "+site+"/broken failed (HTTP 503 Service Unavailable)",
		"the request for "+site+"/app.js failed", `a script threw "TypeError: no setup"`, `an error screen in place of the page: "Failed to resolve import"`,
		"--allow-origin "+strings.TrimSuffix(other, "/")+" would let it through")
}

func TestAStateKeepsTheToastThatItWaitsFor(t *testing.T) {
	t.Parallel()
	// A stall uses up only one timer of the countdown. Each has its own code, so that none is taken for a poll.
	page := servePage(t, showScript+`<button onclick="show('toast'); countDown(30)">Save</button>
		<script>function countDown(left) { left ? setTimeout(new Function("countDown(" + (left - 1) + ")"), 1000) : toast.remove() }</script>`)
	options := optionsFor(t, "desktop-1280")
	options.Access.Wait = longWait
	options.States = []plan.State{state("saved", contract.Step{Action: contract.Click, Name: "Save"}, contract.Step{Action: contract.WaitFor, Selector: "#toast"})}
	wantErrors(t, audit(t, options, page), "toast saved@desktop-1280")
}

func TestAnErrorThatDoesNotHappenAgainIsAWarning(t *testing.T) {
	t.Parallel()
	var loads atomic.Int32
	page := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if fmt.Fprint(w, head+showScript+wide("always")); r.URL.Path == "/" && loads.Add(1) == 1 {
			fmt.Fprint(w, `<section><p id="once" style="width: 1500px">Wide</p></section>`)
		}
	})
	result := audit(t, optionsFor(t, "desktop-1280"), page)
	wantErrors(t, result, "always default@desktop-1280")
	if last := result.Findings[len(result.Findings)-1]; last.Element.ID != "once" || !strings.HasSuffix(last.Message, "it did not happen again on a freshly loaded page") {
		t.Errorf("the findings are %+v", result.Findings)
	}
}

func TestAnExperimentSendsNoData(t *testing.T) {
	t.Parallel()
	var sent, tried atomic.Int32
	page := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			sent.Add(1)
		} else if r.URL.Path == "/tried" {
			tried.Add(1)
		}
		fmt.Fprint(w, head+`<div id="row" style="overflow: hidden; height: 99px"><p id="far" style="width: 2000px; text-align: right">Archive</p></div><script>
			row.onpointerdown = () => { fetch("/tried"); fetch("/archive", { method: "POST" }); navigator.sendBeacon("/archive") }</script>`)
	})
	wantErrors(t, audit(t, optionsFor(t, "desktop-1280"), page), "far default@desktop-1280")
	if sent.Load() > 0 || tried.Load() == 0 {
		t.Errorf("%d drags sent %d requests with data", tried.Load(), sent.Load())
	}
}

func TestWhatWasNotMeasuredIsListedUnderEachCategory(t *testing.T) {
	t.Parallel()
	page := servePage(t, `<p>Map</p><iframe src="`+servePage(t, "Tiles")+`"></iframe>`)
	for category, rule := range map[matrix.Category]string{
		matrix.Overflow: "viewport-overflow", matrix.Overlap: "control-under-chrome", matrix.Proportion: "decorative-size",
		matrix.Collision: "decorative-collision", matrix.Reach: "no-scroll",
	} {
		options := optionsFor(t, "phone-360")
		options.Audit.Categories = []matrix.Category{category}
		if skipped := audit(t, options, page).Skipped; len(skipped) != 1 || skipped[0].Rule != rule || !strings.Contains(skipped[0].Reason, "another origin") {
			t.Errorf("category %s lists %+v", category, skipped)
		}
	}
}

package engine_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// placesOf lists the layouts that have an error, by their viewport and their bars or text size.
func placesOf(result *report.Report) (places []string) {
	for _, f := range result.Findings {
		for _, cell := range f.Cells {
			if f.Severity == report.Error {
				places = append(places, strings.TrimSuffix(cell.Viewport+" "+cell.Chrome, " none"))
			}
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func TestAPageIsResizedOnlyWhereThatGivesWhatALoadWould(t *testing.T) {
	t.Parallel()
	// The button sinks past the edge when its script says so. Each load is counted by a request that is never replayed.
	const page = `<button id="pay" style="position: fixed; top: 100px; height: 40px">Pay</button><div id="room" style="position: fixed; inset: 0; visibility: hidden"></div>
		<script>navigator.sendBeacon("/loaded"); addEventListener("resize", () => {}); const sink = (is) => { pay.style.top = is ? "calc(100%% - 15px)" : "100px" }; %s</script>`
	short := []string{"phone-360 gesture-bar", "phone-360 nav-bar", "phone-360 notch", "phone-360 url-bar"}
	for name, test := range map[string]struct {
		script string
		want   []string
		// mostLoads includes those that try the error with input and confirm it. A load for every layout takes 13 or more.
		mostLoads int
	}{
		"it follows an element's size":  {`new ResizeObserver(() => sink(room.offsetHeight < 760)).observe(room)`, short, 9},
		"it follows the height":         {`(onresize = () => sink(innerHeight < 760))()`, short, 10},
		"it measures an element once":   {`sink(room.offsetHeight < 760)`, short, 20},
		"it follows only a new width":   {`let width; new ResizeObserver(() => width !== (width = room.offsetWidth) && sink(room.offsetHeight < 760)).observe(room)`, short, 20},
		"it reads the height once":      {`sink(innerHeight < 740)`, []string{"phone-360 nav-bar", "phone-360 notch"}, 20},
		"it never undoes its change":    {`(onresize = () => innerHeight < 740 && sink(true))()`, []string{"phone-360 nav-bar", "phone-360 notch"}, 20},
		"it singles out one viewport":   {`room.offsetHeight; sink(screen.width === 412)`, []string{"phone-412", "phone-412 gesture-bar", "phone-412 nav-bar", "phone-412 notch", "phone-412 url-bar"}, 10},
		"it follows after a long delay": {`let timer; (onresize = () => { clearTimeout(timer); timer = setTimeout(() => sink(innerHeight < 760), 300) })()`, short, 10},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			loads := make(chan bool, 100)
			site := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/loaded" {
					loads <- true
				}
				fmt.Fprintf(w, head+page, test.script)
			})
			options := optionsFor(t, "phone-360", "phone-412")
			options.Jobs, options.Audit.Categories = 1, []matrix.Category{matrix.Overflow, matrix.Overlap}
			result := audit(t, options, site)
			if diff := cmp.Diff(test.want, placesOf(result)); diff != "" || len(result.Failures) > 0 || len(loads) > test.mostLoads {
				t.Errorf("it was loaded %d times; errors (-want +got):\n%s\nfailures: %v", len(loads), diff, result.Failures)
			}
		})
	}
}

func TestTimersThatHaveFiredOnceAreBroughtForwardWithTheClock(t *testing.T) {
	t.Parallel()
	// The timeline is the one clock that keeps real time.
	const body = `<script>(async () => {
		const [date, now] = [new Date(), performance.now()];
		const timeout = setTimeout(() => show("timedOut"), 2500);
		await new Promise((wake) => setTimeout(wake, 2000));
		clearTimeout(timeout);
		if (Math.min(Date.now() - date, new Date() - date, performance.now() - now) > 1990 && date instanceof Date) show("late");
		await new Promise(requestAnimationFrame);
		if (performance.now() - document.timeline.currentTime > 500) navigator.sendBeacon("/skipped");
	})(); %s</script>`
	for ticker, wantsSkip := range map[string]bool{"": true, "setInterval(() => {}, 1000)": false} {
		server := serveCounting(t, fmt.Sprintf(body, ticker), func(http.ResponseWriter, *http.Request, int) {})
		wantErrors(t, audit(t, threeLoads(t), server.url+"/page"), everywhere("late", "default"))
		if skips := server.times("POST /skipped"); skips > 0 != wantsSkip {
			t.Errorf("with the interval %q, time was skipped in %d loads", ticker, skips)
		}
	}
}

func TestAScriptThatMeasuresOnlyOnAResizeEventIsLoadedForOtherInsetsAndText(t *testing.T) {
	t.Parallel()
	const page = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover"><body style="margin: 0">
		<p id="box" style="overflow: hidden"><button id="pay" style="display: block; height: 2rem">Pay</button></p>
		<i id="inset" style="position: fixed; height: env(safe-area-inset-bottom)"></i>
		<button id="buy" style="position: fixed; height: 40px">Buy</button>
		<script>(onresize = () => { box.style.height = pay.offsetHeight + "px"; buy.style.bottom = inset.offsetHeight + "px" })()</script>`
	options := optionsFor(t, "phone-360")
	options.Jobs, options.Audit.Categories = 1, nil
	result := audit(t, options, serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	for _, f := range result.Findings {
		if f.Element.ID == "buy" || f.Element.ID == "pay" && f.Category != string(matrix.Overlap) {
			t.Errorf("%s: %s", f.Element.ID, f.Message)
		}
	}
	if len(result.Targets) != 1 {
		t.Errorf("it was not audited: %v", result.Failures)
	}
}

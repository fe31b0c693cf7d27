package webdriver_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

// listenForStrangers gives an address that counts all who connect to it.
func listenForStrangers(t *testing.T) (string, *atomic.Int32) {
	listener, calls := must(net.Listen("tcp", "127.0.0.1:0"))(t), new(atomic.Int32)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			calls.Add(1)
			connection.Close()
		}
	}()
	return listener.Addr().String(), calls
}

func TestOfflineReachesOnlyTheAllowedOrigins(t *testing.T) {
	inEachEngine(t, func(t *testing.T, e *engine) {
		stranger, calls := listenForStrangers(t)
		secure, tunnels := listenForStrangers(t)
		friend := serve(t, routes{"/": sheet("#box { width: 12px }")})
		site := serve(t, routes{
			"/away": http.RedirectHandler("http://"+stranger, http.StatusFound).ServeHTTP,
			"/": page(head + strings.ReplaceAll(`<link rel=stylesheet href=`+friend+`><link rel=stylesheet href="http://THEM/a.css"><p id=box>
				<link rel=preconnect href="http://THEM"><img src="https://THEM/"><img src=/away><iframe src="http://THEM/"></iframe><img src="https://`+secure+`">
				<script>new WebSocket("ws://THEM/"); new WebSocket("wss://THEM/"); navigator.sendBeacon("http://THEM/"); fetch("http://THEM/").catch(() => {});
				new Worker(URL.createObjectURL(new Blob(['fetch("http://THEM/")'])));
				if (window.RTCPeerConnection) {
					const peer = new RTCPeerConnection({ iceServers: [{ urls: "turn:THEM?transport=tcp", username: "a", credential: "b" }] });
					peer.createDataChannel("a"); peer.setLocalDescription();
				}</script>`, "THEM", stranger)),
		})
		target := contract.Target{Location: site, Offline: true, AllowedOrigins: []string{friend, "https://" + secure}}
		m, named := measure(t, e.open(t, target), plain(phone))
		blocked := contract.Notice{Kind: contract.ResourceFailed, Subject: "http://" + stranger + "/a.css", Detail: "blocked by --offline; --allow-origin http://" + stranger + " would let it through"}
		if width := m.Tree.Nodes[named["box"]].Box.Width(); width != 12 || tunnels.Load() == 0 || len(m.Notices) == 0 || m.Notices[0] != blocked {
			t.Errorf("the allowed origins gave a width of %v and %d tunnels, with the notices %v", width, tunnels.Load(), m.Notices)
		}
		target.Location = site + "/away"
		_, err := e.open(t, target).Measure(t.Context(), plain(phone))
		expectError(t, err, "it redirects to "+stranger+", which --offline blocks")
		if calls.Load() != 0 {
			t.Errorf("%d connections got out", calls.Load())
		}
	})
}

func TestAFrameThatFailsIsNoFailureOfItsPage(t *testing.T) {
	hangsUp, _ := listenForStrangers(t)
	framesFailed := make(chan struct{})
	site := serve(t, routes{
		// The last script holds the page back until the frames have failed. Firefox then shows error pages, which have
		// an origin of their own. WebKit gives no sign, so later requests for the same addresses stand in for one.
		"/": page(head + `<iframe src="http://` + hangsUp + `"></iframe><iframe src=/refuses></iframe><script>(async () => {
			const iframes = [...document.querySelectorAll("iframe")];
			await Promise.allSettled(iframes.map(({ src }) => fetch(src)));
			while (navigator.userAgent.includes("Firefox") && iframes.some((frame) => frame.contentDocument)) await new Promise((wake) => setTimeout(wake, 20));
			fetch("/failed", { method: "POST" });
			})()</script><script src=/held></script><p id=last>`),
		"/refuses": func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("X-Frame-Options", "DENY") },
		"/failed": func(_ http.ResponseWriter, r *http.Request) {
			select {
			case framesFailed <- struct{}{}:
			case <-r.Context().Done():
			}
		},
		"/held": func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-framesFailed:
			case <-r.Context().Done():
			case <-time.After(2 * time.Minute):
				t.Error("the frames never failed")
			}
		},
	})
	inEachEngine(t, func(t *testing.T, e *engine) {
		for _, offline := range []bool{true, false} {
			if _, named := measure(t, e.open(t, contract.Target{Location: site, Offline: offline}), plain(phone)); named["last"] == 0 {
				t.Errorf("offline %v: the page was read before its end: %v", offline, named)
			}
		}
	})
}

func TestTheLastVisitHasNoSayInTheNext(t *testing.T) {
	inEachEngine(t, func(t *testing.T, e *engine) {
		var broken atomic.Bool
		var delay atomic.Int64
		stranger, _ := listenForStrangers(t)
		site := serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
			if broken.Load() {
				panic(http.ErrAbortHandler)
			}
			time.Sleep(time.Duration(delay.Load()))
			page(head+`<img src="http://`+stranger+`"><div id=box></div><script>
				box.style.width = document.cookie ? "1px" : innerWidth + "px";
				onresize = onpagehide = () => { document.cookie = "a=b"; };
				setInterval(() => history.replaceState(null, "", "/"), 100);
				</script>`)(w, r)
		}})
		session := e.open(t, contract.Target{Location: site, Offline: true})
		measure(t, session, plain(phone))
		// If the first document lives on, its timer fires during this delay.
		delay.Store(int64(3 * time.Second))
		if m, named := measure(t, session, plain(desktop)); m.Tree.Nodes[named["box"]].Box.Width() != float64(desktop.Width) {
			t.Errorf("the second visit has a box of %v, with the notices %v", m.Tree.Nodes[named["box"]].Box, m.Notices)
		}
		broken.Store(true)
		_, err := session.Measure(t.Context(), plain(phone))
		expectError(t, err, "it did not load")
	})
}

func TestEachLoadIsAFirstVisitAndIsWaitedFor(t *testing.T) {
	site := serve(t, routes{
		"/slow": func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(700 * time.Millisecond)
			fmt.Fprint(w, 100)
		},
		"/": http.RedirectHandler("/landing", http.StatusFound).ServeHTTP, "/moves": page(head + `<script>location.replace("/still")</script>`),
		"/still": page(head + "<p id=still>"),
		"/landing": page(head + `<script src=/missing.js></script><div id=box></div><script>
			alert("hello");
			const seen = document.cookie + (localStorage.seen ?? "") + (sessionStorage.seen ?? "");
			document.cookie = localStorage.seen = sessionStorage.seen = "a=b";
			fetch("/slow").then((response) => response.text()).then((more) => { box.style.width = seen ? "1px" : innerWidth + Number(more) + "px"; });
			</script>`),
	})
	want := []contract.Notice{
		{Kind: contract.ResourceFailed, Subject: site + "/missing.js", Detail: "missing, refused or of the wrong type"},
		{Kind: contract.Redirected, Subject: site + "/landing"},
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		for _, cell := range []int{0, 1} {
			viewport := phone
			viewport.Width += cell
			m, named := measure(t, session, plain(viewport))
			if width, diff := m.Tree.Nodes[named["box"]].Box.Width(), cmp.Diff(want, m.Notices); width != float64(viewport.Width+100) || diff != "" {
				t.Errorf("at %d the box is %v wide; notices (-want +got):\n%s", viewport.Width, width, diff)
			}
		}
		if m, named := measure(t, e.open(t, contract.Target{Location: site + "/moves"}), plain(phone)); named["still"] == 0 || !slices.Contains(m.Notices, contract.Notice{Kind: contract.Redirected, Subject: site + "/still"}) {
			t.Errorf("a script's redirect led to %v, with the notices %v", named, m.Notices)
		}
	})
}

func TestAPageThatCannotBeMeasuredGetsAnErrorThatNamesTheCause(t *testing.T) {
	hangsUp, _ := listenForStrangers(t)
	site := serve(t, routes{
		"/styles": sheet("a {}"), "/hangs": page("<script>for (;;);</script>"), "/fine": page(head),
		"/half": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "9000")
			page(head+"<p>Half")(w, r)
		},
	})
	inEachEngine(t, func(t *testing.T, e *engine) {
		for address, cause := range map[string]string{
			site + "/missing": "HTTP 404", site + "/styles": "text/css, not HTML", "http://" + hangsUp: "it did not load",
			site + "/half": map[string]string{"firefox": "broke off", "webkit": "it did not load"}[e.name],
		} {
			_, err := e.open(t, contract.Target{Location: address}).Measure(t.Context(), plain(phone))
			expectError(t, err, cause)
		}
		hung := e.open(t, contract.Target{Location: site + "/hangs"})
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		_, err := hung.Measure(ctx, plain(phone))
		expectError(t, err, "the time ran out")
		// It must not hold up the next.
		measure(t, e.open(t, contract.Target{Location: site + "/fine"}), plain(phone))
	})
}

func TestASelfSignedServerNeedsItsOption(t *testing.T) {
	server := httptest.NewUnstartedServer(page(head + `<p id="text">Preview`))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	inEachEngine(t, func(t *testing.T, e *engine) {
		_, err := e.open(t, contract.Target{Location: server.URL}).Measure(t.Context(), plain(phone))
		expectError(t, err, "--ignore-https-errors")
		trusting := &engine{Surface: e.create()}
		must(trusting.Start(t.Context(), contract.Settings{Options: map[string]string{webdriver.IgnoreHTTPSErrorsOption: "true"}}))(t)
		t.Cleanup(func() { trusting.Surface.(io.Closer).Close() })
		if _, nodes := measure(t, trusting.open(t, contract.Target{Location: server.URL}), plain(phone)); nodes["text"] == 0 {
			t.Error("the page was not measured")
		}
	})
}

// A document lives on until the next one arrives, and has nothing left to do meanwhile. It must not pass for ready.
func TestAPageThatKeepsReloadingIsNamedHoweverLateTheNextDocumentComes(t *testing.T) {
	inEachEngine(t, func(t *testing.T, e *engine) {
		for _, script := range []string{"location.reload()", "location.search = Math.random()"} {
			for _, delay := range []time.Duration{0, 300 * time.Millisecond} {
				site := serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
					time.Sleep(delay)
					page("<script>setTimeout(() => { "+script+" }, 50)</script>")(w, r)
				}})
				t.Run(fmt.Sprint(script, " after ", delay), func(t *testing.T) {
					_, err := e.open(t, contract.Target{Location: site}).Measure(t.Context(), plain(phone))
					expectError(t, err, "keeps redirecting or reloading")
				})
			}
		}
	})
}

func TestAWrongProgramOrServerIsNamed(t *testing.T) {
	notADriver := strings.Replace(serve(t, nil), "//", "//user:s3cret@", 1)
	hangsUp, _ := listenForStrangers(t)
	inEachEngine(t, func(t *testing.T, e *engine) {
		for _, each := range [][3]string{
			{"browser", "no-such-program", `can be run at "no-such-program"`},
			{"browser", "false", "did not start"},
			{"browser-url", "http://" + hangsUp, "use --webdriver-url"},
			{"webdriver-url", "s3cret", "not an HTTP URL"},
			{"webdriver-url", notADriver, "not as a WebDriver server does"},
			{"webdriver-url", "http://" + hangsUp + "/s3cret", "no WebDriver server answered at " + hangsUp},
		} {
			_, err := e.create().Start(t.Context(), contract.Settings{Options: map[string]string{each[0]: each[1]}})
			if expectError(t, err, each[2]); err != nil && strings.Contains(err.Error(), "s3cret") {
				t.Errorf("the secret shows in %q", err)
			}
		}
	})
}

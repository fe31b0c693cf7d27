package chromium_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// The end of a swipe reaches the page a frame or more after the browser has accepted it, so one round proves little.
func TestATrialSwipeLeavesTheScrollerWhereItWas(t *testing.T) {
	const page = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0"><div style="height: 2456px"></div>
<div style="height: 200px; overflow: auto"><div style="height: 2400px"></div><button>End</button></div>`
	for name, markup := range map[string]string{"fitting page": page, "wide page": page + `<p style="width: 900px">Wide</p>`} {
		t.Run(name, func(t *testing.T) {
			session := open(t, contract.Target{Location: serve(t, map[string]string{"/": markup})})
			for round := range 8 {
				if err := session.(contract.Experimenter).Reset(t.Context()); err != nil {
					t.Fatal(err)
				}
				_, before := heights(t, session, cellOf(0, "none", 1))
				for _, clip := range before.Tree.Clips {
					if result, err := session.(contract.ScrollProber).TryScroll(t.Context(), clip.Node, geometry.Bottom); err != nil || result != contract.Moved {
						t.Fatalf("round %d: the swipe on node %d gave %v, %v", round, clip.Node, result, err)
					}
				}
				for _, chrome := range []string{"url-bar", "nav-bar"} {
					if _, after := heights(t, session, cellOf(0, chrome, 1)); after.Tree.Clips[1].Room(geometry.Top) != 0 {
						t.Fatalf("round %d: the list was left scrolled by %v px", round, after.Tree.Clips[1].Room(geometry.Top))
					}
				}
			}
		})
	}
}

// Each listener lets the swipe through at the first phone, and stops it at the second.
func TestAListenerThatCanTellViewportsApartIsTriedAtEach(t *testing.T) {
	const page = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<style>body { margin: 0 } p { display: none; margin: 0; height: 900px } @media (min-width: 380px) { p { display: block } .held { overflow: hidden !important } }</style>
<div id="list" style="height: 200px; overflow: auto"><p>Wide</p><div style="height: 900px"></div></div>
<script>list.addEventListener("touchstart", (event) => { %s }, { passive: false })</script>`
	for name, listener := range map[string]string{
		"the width":        `if (innerWidth > 380) event.preventDefault()`,
		"the finger":       `if (event.touches[0].clientX > 190) event.preventDefault()`,
		"the target":       `if (event.target.localName === "p") event.preventDefault()`,
		"a class it added": `list.className = "held"; for (const end = Date.now() + 20; Date.now() < end;);`,
	} {
		t.Run(name, func(t *testing.T) {
			session := open(t, contract.Target{Location: serve(t, map[string]string{"/": fmt.Sprintf(page, listener)})})
			for phone, want := range []contract.ScrollResult{contract.Moved, contract.Stuck} {
				_, measured := heights(t, session, cellOf(phone, "none", 1))
				if got, err := session.(contract.ScrollProber).TryScroll(t.Context(), measured.Tree.Clips[1].Node, geometry.Bottom); err != nil || got != want {
					t.Fatalf("phone %d: got %v, %v, want %v", phone, got, err, want)
				}
			}
		})
	}
}

func TestAListenerThatIgnoresTheViewportIsTriedOnce(t *testing.T) {
	var touches atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			touches.Add(1)
			return
		}
		_, _ = io.WriteString(w, `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<div id="list" style="height: 200px; overflow: auto"><div style="height: 900px"></div></div>
<script>list.addEventListener("touchstart", () => { const request = new XMLHttpRequest(); request.open("POST", "/", false); request.send() }, { passive: false })</script>`)
	}))
	defer server.Close()
	session := open(t, contract.Target{Location: server.URL})
	for phone := range 3 {
		_, measured := heights(t, session, cellOf(phone, "none", 1))
		if got, err := session.(contract.ScrollProber).TryScroll(t.Context(), measured.Tree.Clips[1].Node, geometry.Bottom); err != nil || got != contract.Moved {
			t.Fatalf("phone %d: got %v, %v", phone, got, err)
		}
	}
	if touches.Load() != 1 {
		t.Errorf("the list was touched %d times", touches.Load())
	}
}

package chromium_test

import (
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

package chromium_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

func serve(t *testing.T, files map[string]string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".css") {
			w.Header().Set("Content-Type", "text/css")
		}
		fmt.Fprint(w, files[r.URL.Path])
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, target contract.Target) contract.Session {
	t.Helper()
	surface := chromium.New()
	t.Cleanup(func() { surface.(io.Closer).Close() })
	if _, err := surface.Start(t.Context(), contract.Settings{}); err != nil {
		t.Fatal(err)
	}
	session, err := surface.Open(t.Context(), target)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func cellOf(row int, chrome string, textScale float64) matrix.Cell {
	viewport := matrix.Viewports()[row]
	for _, state := range matrix.ChromeStates(viewport) {
		if state.ID == chrome {
			return matrix.Cell{Viewport: viewport, Chrome: state, State: matrix.DefaultState, TextScale: textScale}
		}
	}
	panic("no chrome state " + chrome)
}

// heights measures a cell, and gives the height of each element that has an id.
func heights(t *testing.T, session contract.Session, cell matrix.Cell) (map[string]float64, *contract.Measurement) {
	t.Helper()
	measurement, err := session.Measure(t.Context(), cell)
	if err != nil {
		t.Fatal(err)
	}
	var nodes []geometry.NodeID
	for id, node := range measurement.Tree.Nodes {
		if !node.Is(geometry.Text) {
			nodes = append(nodes, geometry.NodeID(id))
		}
	}
	details, err := session.(contract.Inspector).Inspect(t.Context(), nodes, nil)
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]float64{}
	for i, detail := range details {
		if detail.ID != "" {
			byID[detail.ID] = measurement.Tree.Nodes[nodes[i]].Box.Height()
		}
	}
	return byID, measurement
}

func gauges(t *testing.T, meta string) string {
	page := `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1` + meta + `"><div id="fixed" style="position: fixed; inset: 0"></div>`
	for id, height := range map[string]string{
		"vh": "100vh", "lvh": "100lvh", "dvh": "100dvh", "svh": "100svh", "vw": "100vw", "percent": "100%", "rem": "1rem",
		"top": "env(safe-area-inset-top)", "right": "env(safe-area-inset-right)", "bottom": "env(safe-area-inset-bottom)",
		"left": "env(safe-area-inset-left)", "keyboard": "env(keyboard-inset-height, 0px)",
	} {
		page += fmt.Sprintf(`<div id="%s" style="position: absolute; top: 0; width: 9px; height: %s"></div>`, id, height)
	}
	return serve(t, map[string]string{"/": page})
}

func TestEachChromeStateGivesThePageItsTable(t *testing.T) {
	type reading struct {
		VH, DVH, VW, Rem, Keyboard float64
		SafeArea, Overlay          geometry.Insets
		Pannable                   bool
	}
	type state struct {
		cell matrix.Cell
		want reading
	}
	const portrait, landscape = 0, 3
	insets := geometry.NewInsets
	covered := func(in geometry.Insets, width, height float64) reading {
		return reading{VH: height, DVH: height, VW: width, SafeArea: in, Overlay: in}
	}
	plain := state{cellOf(portrait, "none", 1), reading{VH: 800, DVH: 800, VW: 360}}
	for meta, states := range map[string][]state{
		"": {
			{cellOf(portrait, "url-bar", 1), reading{VH: 800, DVH: 744, VW: 360}},
			{cellOf(portrait, "nav-bar", 1), reading{VH: 728, DVH: 728, VW: 360}},
			{cellOf(portrait, "gesture-bar", 1), reading{VH: 752, DVH: 752, VW: 360}},
			{cellOf(portrait, "notch", 1), reading{VH: 719, DVH: 719, VW: 360}},
			{cellOf(portrait, "keyboard", 1), reading{VH: 800, DVH: 800, VW: 360, Overlay: insets(0, 0, 320, 0), Pannable: true}},
			{cellOf(portrait, "none", 2), reading{VH: 800, DVH: 800, VW: 360, Rem: 32}},
			{cellOf(landscape, "url-bar", 1), reading{VH: 360, DVH: 304, VW: 800}},
			{cellOf(landscape, "nav-bar", 1), reading{VH: 336, DVH: 336, VW: 752}},
			{cellOf(landscape, "notch", 1), reading{VH: 339, DVH: 339, VW: 706}},
		},
		", viewport-fit=cover, interactive-widget=overlays-content": {
			{cellOf(portrait, "nav-bar", 1), covered(insets(24, 0, 48, 0), 360, 800)},
			{cellOf(portrait, "gesture-bar", 1), covered(insets(24, 0, 24, 0), 360, 800)},
			{cellOf(portrait, "notch", 1), covered(insets(47, 0, 34, 0), 360, 800)},
			{cellOf(landscape, "nav-bar", 1), covered(insets(24, 48, 0, 0), 800, 360)},
			{cellOf(landscape, "notch", 1), covered(insets(0, 47, 21, 47), 800, 360)},
			{cellOf(portrait, "keyboard", 1), reading{VH: 800, DVH: 800, VW: 360, Keyboard: 320, Overlay: insets(0, 0, 320, 0)}},
		},
		", interactive-widget=resizes-content": {
			{cellOf(portrait, "keyboard", 1), reading{VH: 480, DVH: 480, VW: 360}},
			{cellOf(landscape, "keyboard", 1), reading{VH: 162, DVH: 162, VW: 800}},
		},
	} {
		session := open(t, contract.Target{Location: gauges(t, meta)})
		for _, each := range states {
			// The plain cell follows each state, to show that none leaves a trace.
			for _, s := range []state{each, plain} {
				h, m := heights(t, session, s.cell)
				got := reading{h["vh"], h["dvh"], h["vw"], h["rem"], h["keyboard"], insets(h["top"], h["right"], h["bottom"], h["left"]), m.Overlay, m.Pannable}
				s.want.Rem = max(s.want.Rem, 16)
				if got != s.want || h["lvh"] != got.VH || h["svh"] != got.DVH || h["percent"] != got.DVH || h["fixed"] != got.DVH {
					t.Errorf("%q in %s after %s:\n got %+v\nwant %+v\nfrom %v", meta, s.cell, each.cell, got, s.want, h)
				}
			}
		}
	}
}

func TestVHKeepsItsSizeUnderTheURLBarWhereverItIsWritten(t *testing.T) {
	other := serve(t, map[string]string{
		"/other.css":  `@import "deeper.css"; #other { height: 100vh } .h-\[100vh\] { height: calc(50vh + 50vh) }`,
		"/deeper.css": `#otherImport { height: 100vh }`,
	})
	site := serve(t, map[string]string{
		"/linked.css":   `@import "imported.css"; #linked { height: 100vh } @media (min-width: 1px) { body { & #nested { height: 100VH } } }`,
		"/imported.css": `#imported { height: 100lvh }`,
		"/": `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="linked.css"><link rel="stylesheet" href="` + other + `/other.css">
<style>
:root { --full: 100vh; --none: 0px }
#variable { height: var(--full) }
#shorthand { padding: calc(100vh - var(--none)) 0 0 }
#largest { height: 100vmax }
#untouched[style="height:100vh"] + #witness { height: 7px }
</style>
<div id="linked"></div><div id="imported"></div><div id="nested"></div><div id="other"></div><div id="otherImport"></div>
<div id="escaped" class="h-[100vh]"></div><div id="variable"></div><div id="shorthand"></div><div id="largest"></div>
<div id="inserted"></div><div id="adopted"></div><div id="untouched" style="height:100vh"></div><div id="witness"></div>
<div><template shadowrootmode="open"><style>div { height: 100vh }</style><div id="shadow"></div></template></div>
<script>
document.head.appendChild(document.createElement("style")).sheet.insertRule("#inserted { height: 100vh }");
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("#adopted { height: 100vh }");
</script>`,
	})
	for _, fresh := range []bool{false, true} {
		session := open(t, contract.Target{Location: site, Fresh: fresh})
		for _, step := range []struct {
			chrome string
			vh     float64
		}{{"none", 800}, {"url-bar", 800}, {"notch", 719}, {"url-bar", 800}, {"gesture-bar", 752}} {
			got, _ := heights(t, session, cellOf(0, step.chrome, 1))
			want := map[string]float64{"witness": 7}
			for id := range strings.FieldsSeq("linked imported nested other otherImport escaped variable shorthand largest inserted adopted untouched shadow") {
				want[id] = step.vh
			}
			if step.chrome == "url-bar" {
				want["witness"] = got["witness"]
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("in %s, fresh %v (-want +got):\n%s", step.chrome, fresh, diff)
			}
		}
	}
}

func TestAScriptReadsTheShortenedHeightAsThePageLoads(t *testing.T) {
	session := open(t, contract.Target{Location: serve(t, map[string]string{
		"/": `<!doctype html><meta name="viewport" content="width=device-width"><div id="app"></div><script>app.style.height = innerHeight + "px"</script>`,
	})})
	for chrome, want := range map[string]float64{"none": 800, "url-bar": 744, "notch": 719} {
		if got, _ := heights(t, session, cellOf(0, chrome, 1)); got["app"] != want {
			t.Errorf("in %s the script read %v, want %v", chrome, got["app"], want)
		}
	}
}

func TestOnlyMobileRowsAreTouchDevices(t *testing.T) {
	session := open(t, contract.Target{Location: serve(t, map[string]string{
		"/": `<!doctype html><meta name="viewport" content="width=device-width"><div id="input"></div><style>
@media (hover: none) and (pointer: coarse) { #input { height: 1px } } @media (hover: hover) and (pointer: fine) { #input { height: 2px } }</style>`,
	})})
	for _, row := range []int{6, 0, 4, 7} {
		cell := cellOf(row, "none", 1)
		if got, _ := heights(t, session, cell); got["input"] != map[bool]float64{true: 1, false: 2}[cell.Viewport.Mobile()] {
			t.Errorf("%s answered %v", cell, got)
		}
	}
}

package webdriver_test

import (
	"bytes"
	"image/png"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestEachCellHasItsTrueSize(t *testing.T) {
	const body = `<style>::-webkit-scrollbar { width: 15px } html { overflow-y: scroll; font-size: 100% } div { height: 1rem }</style>
		<div id=vh style="height: 100vh; background: red"></div><div id=dvh style="height: 100dvh"></div><div id=rem></div>`
	site := serve(t, routes{"/bare": page("<!doctype html>" + body), "/": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		page(head+body)(w, r)
	}})
	urlBar, largeText := plain(phone), plain(phone)
	urlBar.Chrome, largeText.TextScale = matrix.ChromeStates(phone)[2], 2
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		for _, each := range []struct {
			cell matrix.Cell
			// The width of a block, 100vh, 100dvh and 1rem.
			want [4]float64
		}{
			{plain(phone), [4]float64{360, 800, 800, 16}},
			{urlBar, [4]float64{360, 800, 744, 16}},
			{plain(matrix.Viewport{ID: "small", Width: 280, Height: 500, Device: matrix.Phone}), [4]float64{280, 500, 500, 16}},
			{plain(matrix.Viewports()[7]), [4]float64{1920, 1080, 1080, 16}},
			{largeText, [4]float64{360, 800, 800, 32}},
			{plain(phone), [4]float64{360, 800, 800, 16}},
		} {
			if each.cell.TextScale != 1 && !e.info.Can(contract.TextScale) {
				_, err := session.Measure(t.Context(), each.cell)
				expectError(t, err, "cannot emulate")
				continue
			}
			m, named := measure(t, session, each.cell)
			box := func(id string) geometry.Rect { return m.Tree.Nodes[named[id]].Box }
			if got := [4]float64{box("vh").Width(), box("vh").Height(), box("dvh").Height(), box("rem").Height()}; got != each.want || !m.Fit.Adapts || m.Notices != nil {
				t.Errorf("%v: got %v, %+v and %v, want %v", each.cell, got, m.Fit, m.Notices, each.want)
			}
		}

		photo := must(session.(contract.Photographer).Screenshot(t.Context(), contract.Shot{Nodes: []geometry.NodeID{geometry.Root}}))(t)
		picture := must(png.Decode(bytes.NewReader(photo.PNG)))(t)
		if red, green, _, _ := picture.At(355, 795).RGBA(); picture.Bounds().Dx() != 360 || photo.Area != geometry.XYWH(0, 0, 360, 800) || red < 0xf000 || green > 0x1000 {
			t.Errorf("the picture of %v is %v, with %v in its corner", photo.Area, picture.Bounds(), picture.At(355, 795))
		}

		if m, _ := measure(t, e.open(t, contract.Target{Location: site + "/bare"}), plain(phone)); m.Fit.Adapts || m.Tree.Page.Width() != 980 {
			t.Errorf("a page with no viewport meta tag is %v wide, with %+v", m.Tree.Page.Width(), m.Fit)
		}
	})
}

func TestTheWinningDeclarationIsFoundInItsSource(t *testing.T) {
	other := serve(t, routes{"/": sheet("#overruled#overruled { height: 7px }")})
	site := serve(t, routes{
		"/site.css": sheet("@import 'imported.css';\r\n@layer low { #layered { height: 1px } #urgent { height: 2px !important } }\r\n" +
			"div { height: 3px }\r\n#fallback { height: 100dvh; /* height: 4px */\r\n  HEIGHT: 100vh; height: 5nonsense; } /* allowed-by:SPEC-1 */\r\n" +
			"@media (width > 600px) { #fallback { height: 6px } }\r\n#overruled { height: 100vh }"),
		"/imported.css": sheet("#logical { height: 1px; block-size: calc(var(--tall) - 1px) }"),
		"/": page(head + `<link rel=stylesheet href=site.css><link rel=stylesheet href=` + other + `>
<style>:root { --tall: 9vh }
#urgent { height: 8px !important } body { & #nested { height: 9px } }</style>
<div id=layered><p id=child></div><div id=urgent style="height: 1px"></div><div id=fallback></div><div id=logical></div>
<div id=nested></div><div id=inline style="height:10px"></div><div id=overruled></div><div id=adopted></div>
<script>const made = new CSSStyleSheet(); made.replaceSync("#adopted { height: 11px }"); document.adoptedStyleSheets = [made];</script>`),
	})
	want := map[string][]contract.Declaration{
		"layered":   {{Name: "height", Value: "3px", URL: site + "/site.css", Line: 3, Column: 7}},
		"urgent":    {{Name: "height", Value: "2px", URL: site + "/site.css", Line: 2, Column: 49}},
		"fallback":  {{Name: "HEIGHT", Value: "100vh", URL: site + "/site.css", Line: 5, Column: 3, AllowedBy: "SPEC-1"}},
		"logical":   {{Name: "block-size", Value: "calc(var(--tall) - 1px)", Variables: map[string]string{"--tall": "9vh"}, URL: site + "/imported.css", Line: 1, Column: 25}},
		"nested":    {{Name: "height", Value: "9px", URL: site + "/", Line: 4, Column: 55}},
		"inline":    {{Name: "height", Value: "10px", URL: site + "/"}},
		"adopted":   {{Name: "height", Value: "11px", URL: site + "/"}},
		"child":     nil,
		"overruled": nil,
	}
	for _, declarations := range want {
		for i := range declarations {
			declarations[i].Property = "height"
		}
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site + "/"})
		m, named := measure(t, session, plain(phone))
		got := map[string][]contract.Declaration{}
		for id := range want {
			got[id] = must(session.(contract.Inspector).Inspect(t.Context(), []geometry.NodeID{named[id]}, []string{"height"}))(t)[0].Declarations
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		if len(m.Notices) != 1 || m.Notices[0].Kind != "unread-styles" {
			t.Errorf("the notices are %v", m.Notices)
		}
	})
}

func TestALogicalPropertySetsTheSideThatTheDirectionGivesIt(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<style>div { position: relative; left: 1px; right: 2px; inset-inline-end: 3px }</style>
<div id=ltr></div><div id=rtl dir=rtl></div>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site + "/"})
		_, named := measure(t, session, plain(phone))
		for id, want := range map[string]string{"ltr": "1px 3px", "rtl": "3px 2px"} {
			won := must(session.(contract.Inspector).Inspect(t.Context(), []geometry.NodeID{named[id]}, []string{"left", "right"}))(t)[0].Declarations
			if len(won) != 2 || won[0].Value+" "+won[1].Value != want {
				t.Errorf("left and right of #%s are set by %v, want %s", id, won, want)
			}
		}
	})
}

func TestTheWheelStandsInForAFingerOnlyWhereThePageCannotTell(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<style>div { height: 80px; overflow: auto } p { width: 3000px } body { height: 3000px }</style>
		<div id=free><p>a</div><div id=cropped style="overflow: hidden"><p>a</div><div id=barred style="touch-action: pan-y"><p>a</div><div id=cancelled><p>a</div>
		<script>cancelled.addEventListener("wheel", (event) => event.preventDefault())</script>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		for viewport, want := range map[matrix.Viewport]map[string]contract.ScrollResult{
			phone:   {"free": contract.Moved, "cropped": contract.Stuck, "barred": contract.Untried, "cancelled": contract.Untried},
			desktop: {"free": contract.Moved, "cropped": contract.Stuck, "barred": contract.Moved, "cancelled": contract.Stuck},
		} {
			_, named := measure(t, session, plain(viewport))
			for id, result := range want {
				if got := must(session.(contract.ScrollProber).TryScroll(t.Context(), named[id], geometry.Right))(t); got != result {
					t.Errorf("%s at %s: got %d, want %d", id, viewport.ID, got, result)
				}
			}
			if got := must(session.(contract.ScrollProber).TryScroll(t.Context(), geometry.Root, geometry.Bottom))(t); got != contract.Moved {
				t.Errorf("the page at %s: got %d", viewport.ID, got)
			}
		}
	})
}

package webdriver_test

import (
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

// inEachBrowser adds Chromium, since all share the code of the variants and start it in a way of their own.
func inEachBrowser(t *testing.T, test func(*testing.T, *engine)) {
	t.Run("chromium", func(t *testing.T) {
		e := &engine{name: "chromium", create: chromium.New}
		surface := e.started(t)
		t.Cleanup(func() { surface.(io.Closer).Close() })
		test(t, e)
	})
	inEachEngine(t, test)
}

func inVariant(name matrix.VariantName) matrix.Cell {
	return plain(desktop).With(matrix.Variant{Name: name})
}

func keysOf(tree *geometry.Tree) (keys []uint64) {
	for _, node := range tree.Nodes {
		keys = append(keys, node.Key)
	}
	return keys
}

// monospace makes an element's width count its letters.
const monospace = `<style>body, input, button, code { font: 20px monospace } body > * { display: block; width: max-content; padding: 0; border: 0 }</style><b id=letter>x</b>`

func TestLongTextGrowsEachTextOnceAndKeepsItsNodes(t *testing.T) {
	site := serve(t, routes{"/": page(head + monospace + `<p id=short>Orders</p><p id=middle>Your recent orders</p><p id=long>Your orders will be sent within the week</p>
		<p id=number>$12.50</p><p id=initials>JD</p><code id=code>install</code><p id=brand translate=no><b>Acme</b></p><i id=icon style="font-family: Some Icons, monospace">home</i>
		<input id=value type=button value=Submit><div id=host></div><p id=split></p><p id=copied></p><p id=rewritten>Soon</p><p id=measured></p><p id=gauge>&nbsp;</p>
		<p id=hydrated>Server</p><button id=more>Show more</button><p id=shown>1</p>
		<iframe srcdoc="<span id=framed style='font: 20px monospace'>Framed</span>"></iframe><p id=japanese>&#x6ce8;&#x6587;</p><script>
		host.attachShadow({ mode: "open" }).append("Shadow");
		split.append("Your ", "recent", " orders");
		measured.textContent = "Settle";
		gauge.style.width = measured.offsetWidth + "px";
		more.onclick = () => {
			if (hydrated.firstChild.nodeValue !== "Server" || hydrated.innerHTML !== "Server") hydrated.textContent = "0";
			copied.append(short.firstChild.cloneNode());
			rewritten.firstChild.data = "Later";
			rewritten.firstChild.appendData("s");
			shown.textContent = "Opened";
		};
		</script>`)})
	want := map[string]float64{
		"short": 12, "middle": 29, "long": 52, "number": 6, "initials": 2, "code": 7, "brand": 4, "icon": 4, "value": 12, "host": 12, "split": 28,
		"copied": 12, "rewritten": 12, "hydrated": 12, "shown": 12, "gauge": 12, "framed": 12,
	}
	inEachBrowser(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site, Steps: []contract.Step{{Action: contract.Click, Role: "button", Name: "Show more"}}})
		long, named := measure(t, session, inVariant(matrix.LongText))
		for id, letters := range want {
			got := math.Round(long.Tree.Nodes[named[id]].Box.Width() / long.Tree.Nodes[named["letter"]].Box.Width())
			// In WebKit the text grows after the load, and is not hidden from the page's scripts.
			if got != letters && (id != "gauge" && id != "hydrated" || e.info.Name != "webkit") {
				t.Errorf("#%s has %g letters, want %g", id, got, letters)
			}
		}
		if said := must(session.(contract.Inspector).Inspect(t.Context(), []geometry.NodeID{named["long"]}, nil))(t)[0].Text; said != "Your orders will be sent within the week" {
			t.Errorf("#long is quoted as %q", said)
		}
		after, _ := measure(t, session, plain(desktop))
		if diff := cmp.Diff(keysOf(after.Tree), keysOf(long.Tree)); diff != "" || len(long.Notices) > 0 {
			t.Errorf("notices %v, keys (-plain +long):\n%s", long.Notices, diff)
		}
		for _, id := range []string{"short", "japanese"} {
			if ratio := long.Tree.Nodes[named[id]].Box.Width() / after.Tree.Nodes[named[id]].Box.Width(); math.Abs(ratio-2) > 0.05 {
				t.Errorf("#%s is %g times as wide as on the plain page", id, ratio)
			}
		}
	})
}

func TestRightToLeftComesBeforeThePagesScriptsAndStays(t *testing.T) {
	site := serve(t, routes{"/": page(`<!doctype html><html dir=ltr><script>const first = document.dir</script><p id=box style="width: 100px">Text</p><script>
		if (first === "rtl") box.style.width = "200px";
		addEventListener("keydown", () => document.dir === "rtl" && box.remove());
		const turnBack = () => { if (document.dir !== "ltr") document.documentElement.setAttribute("dir", "ltr"); };
		new MutationObserver(turnBack).observe(document.documentElement, { attributes: true });
		turnBack();
		</script>`)})
	inEachBrowser(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		if !e.info.Can(contract.VariantCapability(matrix.RightToLeft)) {
			_, err := session.Measure(t.Context(), inVariant(matrix.RightToLeft))
			expectError(t, err, "cannot show the variant")
			return
		}
		m, named := measure(t, session, inVariant(matrix.RightToLeft))
		if box := m.Tree.Nodes[named["box"]].Box; box.Width() != 200 || box[geometry.X].Hi != 1272 || len(m.Notices) > 0 {
			t.Errorf("the box lies at %v, with the notices %v", box, m.Notices)
		}
		// An experiment runs on a second copy of the page.
		if got := must(session.(contract.Experimenter).TryDismiss(t.Context(), named["box"], []contract.Input{contract.EscapeInput}))(t); got.By != contract.EscapeInput {
			t.Errorf("the copy is not right to left: %+v", got)
		}
	})
}

func TestTextSpacingOnlyAddsToWhatThePageHas(t *testing.T) {
	site := serve(t, routes{"/": page(head + monospace + `<style>#tight { line-height: 1 !important; transition: all 9s } @media (width > 1000px) { #loose { line-height: 2 } }</style>
		<div id=tight>x</div><div id=loose>x</div><div id=wide style="letter-spacing: 1em">x</div><p id=paragraph>x</p><div id=next>x</div>
		<div id=host><template shadowrootmode=open><div style="line-height: 1">x</div></template></div>`)})
	inEachBrowser(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		for _, c := range []struct {
			viewport matrix.Viewport
			loose    float64
		}{{desktop, 40}, {phone, 30}} {
			m, named := measure(t, session, plain(c.viewport).With(matrix.Variant{Name: matrix.TextSpacing}))
			box := func(id string) geometry.Rect { return m.Tree.Nodes[named[id]].Box }
			got := []float64{
				box("tight").Height(), box("loose").Height(), box("host").Height(), box("next")[geometry.Y].Lo - box("paragraph")[geometry.Y].Hi,
				math.Round(box("wide").Width() - box("tight").Width()),
			}
			if diff := cmp.Diff([]float64{30, c.loose, 30, 40, 18}, got); diff != "" {
				t.Errorf("at %s (-want +got):\n%s", c.viewport.ID, diff)
			}
		}
	})
}

func TestWhatAVariantCouldNotReachIsUndecided(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<style>@media (width < 400px) { button { display: none } }</style><p>Text</p><button>Menu</button>`)})
	zoomed, _ := matrix.Zoom400.Viewport()
	inEachBrowser(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site, Steps: []contract.Step{{Action: contract.Click, Selector: "button", Cautious: true}}})
		m, _ := measure(t, session, matrix.NewCell(zoomed).With(matrix.Variant{Name: matrix.Zoom400}))
		if notices := fmt.Sprint(m.Notices); !strings.Contains(notices, "zoom-400 did not reach this state") {
			t.Errorf("the notices are %s", notices)
		}
	})
}

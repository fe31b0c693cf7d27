package webdriver_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestAMapIsDraggedAndAPopupIsDismissed(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<style>.frame { width: 400px; height: 150px; overflow: hidden } .frame div { width: 900px; height: 150px; text-align: right }
		aside { position: fixed; right: 50px; width: 200px; height: 100px; background: gray }</style>
		<div class=frame id=map><div id=tiles><span id=pin>Pin</span></div></div><div class=frame id=picture><div><span id=lost>Lost</span></div></div>
		<aside id=popup style="top: 0">Offer</aside><aside id=banner style="top: 200px">Banner</aside><script>
		let x = 0, last;
		map.addEventListener("mousedown", (event) => { last = event.clientX; });
		addEventListener("mousemove", (event) => {
			if (last === undefined || event.buttons !== 1) return;
			tiles.style.translate = (x += event.clientX - last) + "px";
			last = event.clientX;
		});
		addEventListener("mouseup", () => { last = undefined; });
		addEventListener("keydown", (event) => event.key === "Escape" && popup.remove());
		</script>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site})
		_, named := measure(t, session, plain(desktop))
		experimenter := session.(contract.Experimenter)
		for _, each := range []struct {
			node, clipper string
			reached       bool
		}{{"pin", "map", true}, {"lost", "picture", false}} {
			attempt := contract.Reach{Node: named[each.node], Clipper: named[each.clipper], Stuck: geometry.Screen, Towards: geometry.Right, Distance: 500}
			if got := must(experimenter.TryReach(t.Context(), attempt))(t); !got.Tried || got.Moved >= 500 != each.reached || got.Stalled == each.reached {
				t.Errorf("#%s: got %+v", each.node, got)
			}
		}
		for _, each := range []struct {
			node string
			by   contract.Input
		}{{"popup", contract.EscapeInput}, {"banner", ""}} {
			if got := must(experimenter.TryDismiss(t.Context(), named[each.node], []contract.Input{contract.ClickInput, contract.EscapeInput}))(t); !got.Tried || got.By != each.by {
				t.Errorf("#%s: got %+v", each.node, got)
			}
		}
		// The page that is measured has had no part in it.
		expectMarks(t, session, "popup")
	})
}

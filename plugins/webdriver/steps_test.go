package webdriver_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// markScript lets a page say what has happened to it, by adding an element with that id.
const markScript = `<script>const mark = (id) => { document.body.appendChild(document.createElement("hr")).id = id; };</script>`

func expectMarks(t *testing.T, session contract.Session, wanted ...string) *contract.Measurement {
	t.Helper()
	m, named := measure(t, session, plain(desktop))
	for _, id := range wanted {
		if named[id] == 0 {
			t.Errorf("#%s is not among %v, with the notices %v", id, named, m.Notices)
		}
	}
	return m
}

const controls = head + markScript + `<style>#tip { display: none } #help:hover + #tip { display: block }</style>
	<button id=go onclick="event.isTrusted && mark('clicked'); setTimeout(() => mark('late'), 700); setTimeout(() => busy.remove(), 900)">Go on</button>
	<p id=busy role=status aria-label=Busy>…</p>
	<label>Name <input id=who value=old oninput="this.value === 'Ann O\'Neil-2 @_' && event.isTrusted && mark('typed')"></label>
	<textarea id=note aria-label=Note oninput="this.value === '\u00e9\n\u65e5\u672c' && mark('inserted')">old</textarea>
	<input id=code aria-label=Code value=old oninput="this.value || mark('emptied')">
	<select id=size aria-label=Size onchange="mark('size-' + this.value)"><option value=s>Small<option value=l>Large</select>
	<a id=more href=#more onfocus="mark('focused')">More</a>
	<input id=find type=search aria-label=Find onkeydown="mark('key-' + (event.shiftKey ? 'Shift-' : '') + event.key)">
	<button id=help>Help</button><p id=tip>Tip</p>
	<script>new MutationObserver(() => window.late?.setAttribute("aria-label", "Late")).observe(document.body, { childList: true })</script>`

func TestEachActionFindsItsElementByRoleAndBySelector(t *testing.T) {
	site := serve(t, routes{"/": page(controls)})
	steps := []contract.Step{
		{Action: contract.Click, Selector: "#go", Role: "button", Name: "Go on"},
		{Action: contract.WaitFor, Selector: "#late", Role: "separator", Name: "Late"},
		{Action: contract.WaitForGone, Selector: "#busy", Role: "status", Name: "Busy"},
		{Action: contract.Fill, Selector: "#who", Role: "textbox", Name: "Name", Value: "Ann O'Neil-2 @_"},
		{Action: contract.Fill, Selector: "#note", Role: "textbox", Name: "Note", Value: "é\n日本"},
		{Action: contract.Fill, Selector: "#code", Role: "textbox", Name: "Code"},
		{Action: contract.Select, Selector: "#size", Role: "combobox", Name: "Size", Value: "Large"},
		{Action: contract.Focus, Selector: "#more", Role: "link", Name: "More"},
		{Action: contract.Press, Selector: "#find", Role: "searchbox", Name: "Find", Value: "Shift+ArrowDown"},
		{Action: contract.Press, Value: "Enter"},
		{Action: contract.Hover, Selector: "#help", Role: "button", Name: "Help"},
	}
	byRole, bySelector := slices.Clone(steps), slices.Clone(steps)
	for i := range steps {
		byRole[i].Selector, bySelector[i].Role, bySelector[i].Name = "", "", ""
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		// They run side by side, as two workers do, and neither window may take the other's focus.
		for name, steps := range map[string][]contract.Step{"role": byRole, "selector": bySelector} {
			session := e.open(t, contract.Target{Location: site, Steps: steps})
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				expectMarks(t, session, "clicked", "late", "typed", "inserted", "emptied", "size-l", "focused", "key-Shift-ArrowDown", "key-Enter", "tip")
			})
		}
	})
}

func TestAHoverHoldsOnEachLoadAndIsNotLeftOver(t *testing.T) {
	site := serve(t, routes{"/": page(head + `<style>#tip { display: none } #help:hover + #tip { display: block }</style><button id=help>Help</button><p id=tip>Tip</p>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		session := e.open(t, contract.Target{Location: site, Steps: []contract.Step{{Action: contract.Hover, Selector: "#help", Rows: []string{desktop.ID}}}})
		expectMarks(t, session, "tip")
		if _, named := measure(t, session, plain(phone)); named["tip"] != 0 {
			t.Error("the mouse still hovers in a viewport that has no such step")
		}
		expectMarks(t, session, "tip")
	})
}

func TestDiscoveryOpensWhatIsOfferedAndSendsNothing(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, e *engine) {
		var strays atomic.Int32
		site := serve(t, routes{
			"/sent": func(http.ResponseWriter, *http.Request) { strays.Add(1) },
			"/": page(head + `<p id=menu hidden style="width: 2000px; text-align: right">Menu</p><form action=/sent method=post>
				<button type=button aria-expanded=false onclick="menu.hidden = false; this.form.requestSubmit(); fetch('/sent', { method: 'POST' }).catch(() => {});
					new Worker(window.URL.createObjectURL(new Blob(['fetch(location.origin + \'/sent\', { method: \'POST\' }).catch(() => {})'])))">Menu</button>
				<button type=button aria-haspopup=true onclick="location = '/sent'">Leave</button></form>`),
		})
		result := clitest.Audit("--renderer", e.name, "--discover", "--viewport", desktop.ID, "--jobs", "1", "--timeout", "5m", "--wait", "1m", site)
		if len(result.Findings) != 1 || result.Findings[0].Element.ID != "menu" || result.Findings[0].Cells[0].State != "open Menu" || len(result.Failures) > 0 ||
			!strings.Contains(fmt.Sprint(result.Skipped), "leads to another page") || strays.Load() > 0 {
			t.Errorf("%d requests got out:\n%s%s", strays.Load(), result.Stdout, result.Stderr)
		}
	})
}

func TestWhatComesLateIsWaitedForAndWhatFailsIsNoticed(t *testing.T) {
	slowly := func(handler http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(700 * time.Millisecond)
			handler(w, r)
		}
	}
	site := serve(t, routes{"/data": slowly(page("")), "/late.css": slowly(sheet("#styled { display: block !important }")), "/": page(head + markScript + `<p id=styled hidden>a</p><script>
		setTimeout(async () => {
			mark("timer");
			await fetch("/data");
			mark("fetched");
			const request = new XMLHttpRequest();
			request.onload = () => document.head.insertAdjacentHTML("beforeend", "<link rel=stylesheet href=/late.css>");
			request.open("GET", "/data?again");
			request.send();
		}, 900);
		fetch("/gone");
		setTimeout(() => { throw new Error("broken"); });
		</script>`)})
	want := []contract.Notice{{Kind: contract.RequestFailed, Subject: site + "/gone", Detail: "HTTP 404 Not Found"}, {Kind: contract.ScriptError, Detail: "Error: broken"}}
	inEachEngine(t, func(t *testing.T, e *engine) {
		if m := expectMarks(t, e.open(t, contract.Target{Location: site}), "timer", "fetched", "styled"); !slices.Equal(m.Notices, want) {
			t.Errorf("the notices are %v, want %v", m.Notices, want)
		}
	})
}

func TestARouterThatTakesOverANavigationIsNotWaitedFor(t *testing.T) {
	site := serve(t, routes{"/": page(head + markScript + `<a href=/next>Next</a><a href=/other target=_blank>Other</a><script>
		if (window.navigation) navigation.onnavigate = (event) => event.intercept({ handler: async () => mark("routed") });
		else document.links[0].onclick = () => { mark("routed"); return false; };
		</script>`)})
	inEachEngine(t, func(t *testing.T, e *engine) {
		steps := []contract.Step{{Action: contract.Click, Name: "Other"}, {Action: contract.Click, Name: "Next"}}
		if m := expectMarks(t, e.open(t, contract.Target{Location: site, Steps: steps}), "routed"); m.Notices != nil {
			t.Errorf("the notices are %v", m.Notices)
		}
	})
}

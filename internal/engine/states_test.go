package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const showScript = `<script>function show(id) { document.body.insertAdjacentHTML("beforeend", '<div id="' + id + '" style="width: 2000px">Wide</div>') }</script>`

func state(name string, steps ...contract.Step) plan.State {
	for i := range steps {
		steps[i].Label = fmt.Sprint("step ", i+1)
	}
	return plan.State{Name: name, Steps: steps}
}

func TestEachActionReachesItsState(t *testing.T) {
	page := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/next" {
			fmt.Fprint(w, head+showScript+`<button onclick="show('arrived')">Go on</button>`)
			return
		}
		fmt.Fprint(w, head+showScript+`<style>#hovered { display: none } b:hover + #hovered { display: block }</style>
			<button aria-label="Open menu" onclick="event.isTrusted && show('clicked')">☰</button><button>Open menu settings</button>
			<label>Name <input value="old" oninput="this.value == 'né' && show('filled')" onkeydown="event.key == 'Tab' && event.shiftKey && show('pressed')"></label>
			<select aria-label="Size" onchange="this.value == 'l' && show('selected')"><option>Small<option value="l">Large</select>
			<a id="skip" href="/next" onfocus="show('focused')">Next</a><b>Tip</b>`+wide("hovered")+`
			<p id="spinner">Loading</p><button id="slow" onclick="setTimeout(() => { spinner.remove(); show('waited') }, 900)">Slow</button>
			<p id="host"></p><script>host.attachShadow({ mode: "closed" }).innerHTML = '<button onclick="show(&quot;shadowed&quot;)">Inner</button>'</script>
			<iframe srcdoc="<button id=framed onclick=&quot;parent.show('framed')&quot;>Framed</button>" style="margin-top: 2000px"></iframe>`)
	})
	options := optionsFor(t, "desktop-1280")
	options.States = []plan.State{
		state("click", contract.Step{Action: contract.Click, Role: "button", Name: "open MENU"}),
		state("fill", contract.Step{Action: contract.Fill, Name: "Name", Value: "né"}),
		state("press", contract.Step{Action: contract.Press, Role: "textbox", Value: "Shift+Tab"}),
		state("select", contract.Step{Action: contract.Select, Role: "combobox", Name: "Size", Value: "Large"}),
		state("focus", contract.Step{Action: contract.Focus, Selector: "#skip"}),
		state("hover", contract.Step{Action: contract.Hover, Name: "Tip"}),
		state("wait", contract.Step{Action: contract.Click, Selector: "#slow"}, contract.Step{Action: contract.WaitForGone, Selector: "#spinner"}),
		state("shadow", contract.Step{Action: contract.Click, Role: "button", Name: "Inner"}),
		state("frame", contract.Step{Action: contract.Click, Selector: "iframe >>> #framed"}),
		state("link", contract.Step{Action: contract.Press, Role: "link", Value: "enter"}, contract.Step{Action: contract.Click, Name: "Go"}),
	}
	result := audit(t, options, page)
	wantFailures(t, result)
	wantErrors(t, result, "clicked click@desktop-1280", "filled fill@desktop-1280", "pressed press@desktop-1280", "selected select@desktop-1280",
		"focused focus@desktop-1280", "hovered hover@desktop-1280", "waited wait@desktop-1280", "shadowed shadow@desktop-1280",
		"framed frame@desktop-1280", "arrived link@desktop-1280")
	if len(result.Findings) != 10 {
		t.Errorf("following a link in a step drew a warning: %v", result.Findings)
	}
}

func TestSetupRunsBeforeEveryStateAndAStateKeepsToItsRows(t *testing.T) {
	page := servePage(t, showScript+`<style>@media (min-width: 600px) { #burger { display: none } }</style>
		<button id="burger" style="margin-top: 1500px" ontouchend="show('drawer')">Menu</button>
		<div id="consent" style="position: fixed; inset: 0; background: white">`+wide("notice")+`<button onclick="consent.remove()">Accept</button></div>`)
	options := optionsFor(t, "phone-360", "phone-390", "desktop-1280")
	options.Setup = []contract.Step{{Action: contract.Click, Role: "button", Name: "Accept"}, {Action: contract.Click, Selector: "#survey", Optional: true}}
	options.States = []plan.State{state("open", contract.Step{Action: contract.Click, Selector: "#burger"})}
	options.States[0].Viewports = []string{"phone"}
	result := audit(t, options, page)
	wantFailures(t, result)
	wantErrors(t, result, "drawer open@phone-360 open@phone-390")
}

func TestAStepThatFailsIsNamedAndTheOtherStatesGoOn(t *testing.T) {
	page := servePage(t, showScript+`<button>Twin</button><button>Twin</button><button id="fine" onclick="show('opened')">Fine</button>
		<p style="position: relative"><button id="under">Under</button><i id="lid" style="position: absolute; inset: 0"></i></p>`)
	// An optional step is not waited for as long, and fails all the same when its element is there.
	options := optionsFor(t, "desktop-1280")
	options.States = []plan.State{
		state("missing", contract.Step{Action: contract.Focus, Selector: "#fine"}, contract.Step{Action: contract.Click, Role: "button", Name: "Menu"}),
		state("twins", contract.Step{Action: contract.Click, Name: "Twin", Optional: true}),
		state("covered", contract.Step{Action: contract.Click, Selector: "#under", Optional: true}),
		state("misspelt", contract.Step{Action: contract.Click, Selector: "#a["}),
		state("key", contract.Step{Action: contract.Press, Value: "Escap"}),
		state("fine", contract.Step{Action: contract.Click, Selector: "#fine"}),
	}
	result := audit(t, options, page)
	wantFailures(t, result, `in the state missing: step 2 (click button "Menu") failed at desktop-1280: there is no such element`,
		"2 shown elements match", "#lid lies over it", "#a[ is not a CSS selector", `no key is called "Escap"`)
	wantErrors(t, result, "opened fine@desktop-1280")
}

func TestDiscoveryOpensWhatIsOfferedAndSubmitsNothing(t *testing.T) {
	var strays atomic.Int32
	page := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sent" {
			strays.Add(1)
		}
		fmt.Fprint(w, head+showScript+`<button aria-expanded="false" onclick="show('menu')">Menu</button>
			<button popovertarget="tip">Tip</button><div id="tip" popover style="overflow: visible; margin: 0; width: 2000px; text-align: right">Tip</div>
			<details><summary>More</summary>`+wide("more")+`</details>
			<button aria-haspopup="menu" style="position: fixed; left: -500px" onclick="show('parked')">Parked</button>
			<form action="/sent" onsubmit="fetch('/sent')"><button aria-expanded="false">Submit</button>
			<button type="button" aria-haspopup="true" onclick="this.form.requestSubmit(); fetch('/sent', { method: 'POST' })">Ask</button>
			<button type="button" aria-haspopup="true" onclick="this.form.submit()">Force</button></form>`)
	})
	options := optionsFor(t, "desktop-1280")
	options.Discover = true
	result := audit(t, options, page)
	wantFailures(t, result)
	wantErrors(t, result, "menu open Menu@desktop-1280", "tip open Tip@desktop-1280", "more open More@desktop-1280")
	if len(result.Skipped) != 1 || !strings.Contains(result.Skipped[0].Reason, "open Force") || !strings.Contains(result.Skipped[0].Reason, "leads to another page") {
		t.Errorf("skipped: %v", result.Skipped)
	}
	if strays.Load() > 0 {
		t.Errorf("%d requests sent the form", strays.Load())
	}
}

func TestAnAllowanceSparesOnlyItsOwnMarkupAndRule(t *testing.T) {
	page := servePage(t, `<div class="vendor"><p>`+wide("theirs")+`</div>`+wide("ours"))
	options := optionsFor(t, "desktop-1280")
	options.Audit.Allowed = []audits.Allowance{{Selector: "body > .vendor", Rule: "viewport-overflow", Reference: "T-1"}, {Selector: "#ours", Rule: "no-scroll", Reference: "T-2"}}
	result := audit(t, options, page)
	wantErrors(t, result, "ours default@desktop-1280")
	var listed []string
	for _, exemption := range result.Exemptions {
		listed = append(listed, exemption.Reference+exemption.Target)
	}
	if got, want := strings.Join(listed, " "), "T-1 T-2 T-1"+page; got != want {
		t.Errorf("exemptions are %q, want %q", got, want)
	}
}

func TestAChromeStateOfTheUsersOwnIsJudged(t *testing.T) {
	page := servePage(t, `<button id="low" style="position: fixed; top: 600px; padding: 0; border: 0; height: 40px">Low</button>`)
	options := optionsFor(t, "phone-360")
	options.Audit.Categories = []matrix.Category{matrix.Overlap}
	options.Chrome = []plan.ChromeState{{ID: "in-app", Kind: matrix.URLBar, Portrait: geometry.NewInsets(180, 0, 0, 0)}}
	found := audit(t, options, page).Findings
	if want := (report.Cell{Viewport: "phone-360", Chrome: "in-app", State: "default", Amount: 20, Unit: "px"}); len(found) != 1 || len(found[0].Cells) != 1 || found[0].Cells[0] != want {
		t.Errorf("got %v", found)
	}
}

func TestAButtonInTheBrowsersFontFollowsTheTextScale(t *testing.T) {
	options := optionsFor(t, "phone-360", "tablet-768")
	options.Jobs, options.Audit.Categories = 1, []matrix.Category{matrix.Content}
	result := audit(t, options, servePage(t, `<style>body { font: 16px sans-serif } button { height: 26px }</style><button>Daily</button>`))
	var got []matrix.CellID
	for _, finding := range result.Findings {
		for _, cell := range finding.Cells {
			got = append(got, cell.ID())
		}
	}
	want := matrix.NewCell(options.Viewports[0]).With(matrix.Variant{TextScale: matrix.LargeText}).ID()
	if len(got) != 1 || got[0] != want {
		t.Errorf("the label leaves its button in %v, want only in %v", got, want)
	}
}

package mcpserver_test

import (
	"fmt"
	"image"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
)

func TestTheToolsAreReadOnlyAndExplainRules(t *testing.T) {
	a := start(t, t.TempDir())
	var names []string
	for tool, err := range a.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint || *tool.Annotations.OpenWorldHint {
			t.Fatalf("%v: %+v", err, tool)
		}
		names = append(names, tool.Name)
	}
	if got := strings.Join(names, " "); got != "audit_page explain_rule show_problem" {
		t.Errorf("the tools are %s", got)
	}
	a.call("explain_rule", arguments{"rule": "static-vh"}).has("This fails:", "100dvh")
	a.call("explain_rule", nil).has("viewport-overflow", "text-clipped")
	a.call("explain_rule", arguments{"rule": "static-wh"}).has(`did you mean "static-vh"`)
	a.call("show_problem", arguments{"id": "abc"}).has("call audit_page")
	a.call("audit_page", arguments{"target": "a.html", "viewports": []string{"huge"}}).is("FAILED").has("unknown viewport")
	a.call("audit_page", arguments{"target": "a.html", "state": "open"}).is("FAILED").has("no state")
	a.call("audit_page", arguments{"target": "a.html", "steps": []arguments{{"action": "click"}}}).is("FAILED").has("names no element")
	if r := a.call("audit_page", arguments{"target": "a.html", "fix": true}); !r.isError || !strings.Contains(r.text, "fix") {
		t.Errorf("an unknown argument gave %s", r.text)
	}
}

func hasColour(picture image.Image, red, green, blue uint32) bool {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); r>>8 == red && g>>8 == green && b>>8 == blue {
				return true
			}
		}
	}
	return false
}

func TestAnAgentFindsFixesAndChecksAgain(t *testing.T) {
	const css = "p { height: 600px; margin: 0 }\n.banner {\n  width: 400px;\n  background: teal;\n}\n"
	folder := write(t, t.TempDir(), files{
		"page.html": head + `<link rel="stylesheet" href="app.css"><p>Above</p><div class="banner" data-testid="banner">Sale</div>`, "app.css": css,
		"koder.toml": "[audit]\nformat = ['html=report.html']\nsnapshots = 'snapshots'\nrenderer = 'terminal'\ncrawl = true\n",
	})
	a := start(t, folder)
	first := a.call("audit_page", arguments{"target": "page.html", "pictures": 1}).is("ERRORS").
		has("1 problem,", "[viewport-overflow", "by 40 px", "at: phone-360", "locator: getByTestId('banner')",
			"source (proved by experiment): app.css:3:3", "origin: page.html:1:", "fix (tried in the page", "+   max-width: ").lacks("untried")
	if len(first.pictures) != 1 || first.pictures[0].Bounds().Dy() > 400 || !hasColour(first.pictures[0], 0, 128, 128) {
		t.Fatalf("expected one picture, cropped to the banner:\n%s", first.text)
	}
	id := regexp.MustCompile(`\nerror (\w+) `).FindStringSubmatch(first.text)[1]
	shown := a.call("show_problem", arguments{"id": id}).has("on: page.html", "phone-360: 40 px")
	isMarked := func(picture image.Image) bool { return hasColour(picture, 220, 38, 38) }
	if p := shown.pictures; len(p) != 2 || !isMarked(p[0]) || isMarked(p[1]) || !hasColour(p[1], 0, 128, 128) {
		t.Fatalf("expected the banner with its fault, and then without:\n%s", shown.text)
	}

	a.call("audit_page", arguments{"target": "page.html", "viewports": []string{"desktop-1280"}}).is("PASSED").has("not shown to be gone", id).lacks("gone since")
	if err := os.Remove(folder + "/app.css"); err != nil {
		t.Fatal(err)
	}
	a.check("page.html").is("INCONCLUSIVE").has("resource-failed", "(new)").lacks("gone since")
	write(t, folder, files{"app.css": strings.Replace(css, "width", "max-width", 1)})
	a.check("page.html").is("PASSED").has("gone since the last audit: ", id+" (viewport-overflow)")

	if left, _ := os.ReadDir(folder); len(left) != 3 {
		t.Errorf("the server wrote files: %v", left)
	}
}

func TestWhatWasNotCheckedIsNoPass(t *testing.T) {
	site := serve(t, http.NotFound)
	a := start(t, write(t, t.TempDir(), files{
		"clean.html": head + "<p>Fine</p>",
		"frame.html": head + `<p>Fine</p><iframe sandbox srcdoc="<p>Unread</p>"></iframe>`,
	}))
	a.check(site).is("FAILED").has("404", "not a pass")
	a.check("missing.html").is("FAILED").has("does not exist")
	a.check("frame.html").is("INCONCLUSIVE").has("not a pass", "\nundecided")
	a.call("audit_page", arguments{"target": "clean.html", "viewports": []string{"desktop-1280"}, "categories": []string{"C"}}).is("FAILED")
}

func TestStatesAndSteps(t *testing.T) {
	var mutex sync.Mutex
	posts := 0
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		if r.Method == http.MethodPost {
			posts++
		}
		fmt.Fprint(w, head+`<button onclick="menu.hidden = false">Open</button><button id="buy" onclick="fetch('/', {method: 'POST'})">Buy</button>`+
			`<div id="menu" hidden>`+tooWide+`</div>`)
	})
	sent := func() int {
		mutex.Lock()
		defer mutex.Unlock()
		return posts
	}
	folder := write(t, t.TempDir(), files{"koder.toml": "[audit]\ncategory = ['A']\n[audit.states.open]\nsteps = [{ click = 'button:first-of-type' }]\n"})
	a := start(t, folder)
	a.call("audit_page", arguments{"target": site, "fixes": false, "state": "open"}).is("ERRORS").has("phone-360 [open]")
	open := []arguments{{"action": "click", "role": "button", "name": "Open"}, {"action": "wait-for", "selector": "#wide"}}
	a.call("audit_page", arguments{"target": site, "fixes": false, "steps": open}).is("ERRORS").has("phone-360 [after-steps]").lacks("[open]")
	a.call("audit_page", arguments{"target": site, "steps": []arguments{{"action": "click", "selector": "#none"}}}).is("FAILED").has("step 1")

	buy := arguments{"target": site, "steps": []arguments{{"action": "click", "selector": "#buy"}}}
	if a.call("audit_page", buy).has("--allow-submit"); sent() != 0 {
		t.Error("a step sent data")
	}
	if start(t, folder, "--allow-submit").call("audit_page", buy).is("PASSED"); sent() == 0 {
		t.Error("--allow-submit let nothing through")
	}
}

func TestAnswersAreBoundedAndParallelCallsStayApart(t *testing.T) {
	pages := files{}
	for count := 1; count <= 4; count++ {
		page := head
		for i := range count {
			page += fmt.Sprintf(`<h%d id="n%d-of-%d" style="width: %dpx; background: teal">Wide</h%[1]d>`, i+1, i, count, 400+10*i)
		}
		pages[fmt.Sprint(count, ".html")] = page
	}
	a := start(t, write(t, t.TempDir(), pages), "--category", "A")
	var calls sync.WaitGroup
	for count := 1; count <= 4; count++ {
		calls.Go(func() {
			r := a.call("audit_page", arguments{"target": fmt.Sprint(count, ".html"), "fixes": false, "limit": 2}).
				is("ERRORS").has(fmt.Sprintf("ERRORS: %d problem", count), fmt.Sprintf("-of-%d", count), "hint (untried")
			if count > 2 {
				r.has(fmt.Sprintf("left out: %d problem", count-2))
			}
			if got := strings.Count(r.text, "\nerror "); got != min(count, 2) {
				t.Errorf("%d problems are described in:\n%s", got, r.text)
			}
		})
	}
	calls.Wait()
}

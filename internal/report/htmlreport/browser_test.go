package htmlreport

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// reader has a report open from a file.
type reader struct {
	*testing.T
	tab  context.Context
	file string
}

func (r reader) save(content *report.Report) {
	if err := os.WriteFile(r.file, []byte(written(r.T, content)), 0o644); err != nil {
		r.Fatal(err)
	}
}

func (r reader) do(actions ...chromedp.Action[chromedp.Void]) {
	r.Helper()
	if err := chromedp.Do(r.tab, actions...); err != nil {
		r.Fatal(err)
	}
}

// open loads the file anew, as a link from elsewhere does.
func (r reader) open(hash string) {
	r.Helper()
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(r.file)}
	r.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address.String()+hash))
	r.expect("[location.protocol, document.readyState]", "file:,complete")
}

// reload waits for the new document itself, since the report's changes to its address also count as navigations.
func (r reader) reload() {
	r.Helper()
	r.eval("window.isOld = true, setTimeout(() => location.reload())")
	r.expect("[window.isOld, document.readyState]", ",complete")
}

func (r reader) click(selector string) {
	r.Helper()
	r.do(chromedp.Click(chromedp.CSS(selector)))
}

func (r reader) try(expression string) (string, error) {
	return chromedp.Run(r.tab, chromedp.Evaluate[string](`{
		const $ = (selector) => document.querySelector(selector);
		const top = (id) => Math.round(document.getElementById(id).getBoundingClientRect().top);
		const shown = () => [...document.querySelectorAll(".entry:not([hidden])")];
		String((`+expression+`));
	}`))
}

func (r reader) eval(expression string) string {
	r.Helper()
	value, err := r.try(expression)
	if err != nil {
		r.Fatalf("%s: %v", expression, err)
	}
	return value
}

// expect waits until an expression has a value. It may fail while a document loads.
func (r reader) expect(expression, want string) {
	r.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := r.try(expression)
		if err == nil && got == want {
			return
		} else if time.Now().After(deadline) {
			r.Fatalf("%s is %q, want %q (error: %v)", expression, got, want, err)
		}
	}
}

// view is all that Back and reload must bring back.
const view = `[location.hash, scrollY, $("[name=page]").value, $("[name=text]").value, shown().map((entry) => entry.querySelector("h3").textContent)]`

func TestInABrowser(t *testing.T) {
	path, err := browserpath.Find("")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path))...)
	defer closeBrowser()
	tab, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	for name, test := range map[string]func(reader, []display.Entry){
		"links": followLinks, "history": goBackAndReload, "pages": choosePages, "pictures": reservePictures,
	} {
		t.Run(name, func(t *testing.T) {
			r, content := reader{t, tab, filepath.Join(t.TempDir(), "layout report.html")}, site("http://localhost:4001")
			r.save(content)
			r.do(chromedp.EmulateViewport(1280, 800))
			test(r, display.Problems(content))
		})
	}
}

func followLinks(r reader, problems []display.Entry) {
	wanted := problems[4]
	at := fmt.Sprintf(`[top(%q), location.hash, $(".linked")?.id, $(".notice").hidden]`, wanted.ID)
	arrived := fmt.Sprintf("16,#%s,%[1]s,true", wanted.ID)
	r.open("")
	r.click(fmt.Sprintf("[id='%s'] .permalink", wanted.ID))
	r.expect(at, arrived)

	// The next run has another port and another order, and one problem is fixed.
	next := site("http://localhost:5002")
	next.Findings = slices.Delete(next.Findings, 1, 2)
	slices.Reverse(next.Findings)
	r.save(next)
	for _, hash := range []string{wanted.ID, wanted.Aliases[0], wanted.ID + "?page=a.html&text=header"} {
		r.open("#" + hash)
		r.expect(at, arrived)
	}
	r.open("#" + problems[1].ID)
	r.expect(`[$(".notice").innerText.includes("not in this report"), scrollY, shown().length]`, "true,0,6")
	r.open("#problems?rule=gone&page=docs/a.html")
	r.expect(`[$(".notice").innerText.includes("the rule “gone”"), $("[name=page]").value]`, "true,a.html")

	// An address that is pasted over the open report loads nothing.
	r.eval(fmt.Sprintf("location.hash = %q", wanted.Aliases[0]))
	r.expect(at, arrived)
}

func goBackAndReload(r reader, problems []display.Entry) {
	r.open("")
	views := []string{r.eval(view)}
	scrollInto := func(problem display.Entry, filters string) {
		r.eval(fmt.Sprintf("scrollBy(0, top(%q) + 123)", problem.ID))
		r.expect("location.hash", "#"+problem.ID+filters)
	}
	r.click("tr[data-page^=b] th a")
	scrollInto(problems[4], "?page=b+%26+c.html")
	views = append(views, r.eval(view))
	r.eval(`$("[name=text]").focus({ preventScroll: true })`)
	r.do(chromedp.KeyEvent("box-1"))
	r.expect("shown().length", "3")
	r.eval("history.back()")
	r.expect(`[$("[name=text]").value, shown().length]`, ",4")
	scrollInto(problems[4], "?page=b+%26+c.html")
	r.eval("history.forward()")
	r.expect("shown().length", "3")
	scrollInto(problems[5], "?text=box-1&page=b+%26+c.html")
	views = append(views, r.eval(view))

	for _, step := range []struct{ by, to int }{{0, 2}, {-1, 1}, {-1, 0}, {1, 1}, {0, 1}, {1, 2}} {
		if step.by == 0 {
			r.reload()
		} else {
			r.eval(fmt.Sprintf("history.go(%d)", step.by))
		}
		r.expect(view, views[step.to])
	}

	// The address alone gives the same filters and the same problem.
	r.open(r.eval("location.hash"))
	r.expect(fmt.Sprintf("[top(%q), shown().length]", problems[5].ID), "16,3")

	// A reload after a new run stays on the problem, though one above it has gone.
	next := site("http://localhost:4001")
	next.Findings = slices.Delete(next.Findings, 5, 6)
	next.Findings = append(next.Findings, overflowOn(next.Targets[1].Target, "box-1-added-at-the-end", 9))
	r.save(next)
	r.reload()
	r.expect(fmt.Sprintf("[top(%q), shown()[0].id]", problems[5].ID), "16,"+problems[5].ID)
	r.click("[type=reset]")
	r.expect(`[location.hash.includes("?"), shown().length]`, "false,7")
}

func choosePages(r reader, problems []display.Entry) {
	const header = `[".page", "h3", "figcaption"].map((part) => shown()[0].querySelector(part).textContent).concat(shown()[0].querySelector("img").getAttribute("width"))`
	const first = "a.html,This box crosses the right edge by 14 px,phone-360 · 14 px,414"
	const second = "b & c.html,This box crosses the right edge by 61 px,phone-360 · 61 px,461"
	r.open("")
	r.expect(header, first)
	r.click("tr[data-page^=b] a.mark")
	r.expect(header, second)
	r.expect(`$("#problems h2").textContent`, "Problems on b & c.html 4 of 7")
	r.click(".enlarge")
	r.expect(`$("dialog[open] img")?.getAttribute("width")`, "461")
	r.click("dialog button")
	r.click(".pages a[data-page^=a]")
	r.expect(header, first)
	r.expect("location.hash", "#"+problems[0].ID+"?page=a.html")
}

// reservePictures compares the loaded pictures with ones that are still waiting to load.
func reservePictures(r reader, _ []display.Entry) {
	const sizes = `[...document.images].map((image) => image.offsetWidth + "×" + image.offsetHeight)`
	for _, width := range []int64{1280, 360} {
		r.do(chromedp.EmulateViewport(width, 800))
		r.open("")
		r.eval(`[...document.images].map((image) => (image.loading = "eager"))`)
		r.expect("[...document.images].every((image) => image.naturalWidth)", "true")
		loaded := r.eval(sizes)
		waiting := r.eval(`[...document.images].map((image) => (image.outerHTML = image.outerHTML.replace("eager", "lazy").replace("base64,", "a;base64,"))) && ` + sizes)
		if waiting != loaded {
			r.Errorf("at %d px, the pictures go from %s to %s as they load", width, waiting, loaded)
		}
	}
}

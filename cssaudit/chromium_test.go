package cssaudit_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
)

func TestAgreesWithChromium(t *testing.T) {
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
	// A blank page is in quirks mode, where a length needs no unit.
	if err := chromedp.Do(tab, chromedp.Navigate("data:text/html,<!doctype html>")); err != nil {
		t.Fatal(err)
	}

	for i, viewport := range []cssaudit.Viewport{portrait, landscape} {
		if err := chromedp.Do(tab, chromedp.EmulateViewport(int64(viewport.Width), int64(viewport.Height))); err != nil {
			t.Fatal(err)
		}
		for name, compare := range map[string]func(context.Context, *testing.T, generator, cssaudit.Viewport){
			"lengths": compareLengths, "floors": compareFloors, "media queries": compareQueries, "sheets": compareSheets,
		} {
			t.Run(viewport.Name+"/"+name, func(t *testing.T) {
				compare(tab, t, generator{rand.New(rand.NewPCG(uint64(i), 1))}, viewport)
			})
		}
	}
}

// inChromium calls a JavaScript function on each input, in a page with a style element and a box.
func inChromium[T any](tab context.Context, t *testing.T, function string, inputs []string) []T {
	t.Helper()
	list, err := json.Marshal(inputs)
	if err != nil {
		t.Fatal(err)
	}
	results, err := chromedp.Run(tab, chromedp.Evaluate[[]T](`{
		document.body.innerHTML = '<style></style><div class="box"></div>';
		const [sheet, box] = document.body.children;
		`+string(list)+`.map(`+function+`);
	}`))
	if err != nil || len(results) != len(inputs) {
		t.Fatalf("%d results for %d inputs: %v", len(results), len(inputs), err)
	}
	return results
}

// computedWidth hides the box, so that layout does not round its width to 1/64 px.
const computedWidth = `value => {
	box.style.cssText = "display: none; font-size: 20px; --a: 3.5rem; --b: calc(var(--a) + 2vw); width: " + value;
	const px = parseFloat(getComputedStyle(box).width);
	return isNaN(px) ? -1 : px;
}`

func envOfBox(viewport cssaudit.Viewport) cssaudit.Env {
	return cssaudit.Env{
		Width: viewport.Width, Height: viewport.Height, FontSize: 20, RootFontSize: 16,
		Var: variables(map[string]string{"--a": "3.5rem", "--b": "calc(var(--a) + 2vw)"}),
	}
}

// near allows for the six digits in which Chromium writes a length.
func near(a, b float64) bool { return math.Abs(a-b) <= 1e-3+1e-5*math.Abs(b) }

func compareLengths(tab context.Context, t *testing.T, g generator, viewport cssaudit.Viewport) {
	values := draw(2000, func() string { return g.function(3) })
	for i, want := range inChromium[float64](tab, t, computedWidth, values) {
		if got, err := cssaudit.Length(values[i], envOfBox(viewport)); err != nil || !near(max(got, 0), want) {
			t.Errorf("%s = %v (%v), but Chromium gives %v", values[i], got, err, want)
		}
	}
}

// A floor wins when taking it away makes the box narrower.
func compareFloors(tab context.Context, t *testing.T, g generator, viewport cssaudit.Viewport) {
	var values []string
	for range 500 {
		floor := g.number(200) + g.pick("px", "pt", "mm")
		preferred := fmt.Sprintf("%svw + %s%s", g.number(40), g.number(4), g.pick("px", "rem", "em"))
		values = append(values, fmt.Sprintf("clamp(%s, %s, 9000px)", floor, preferred), "calc("+preferred+")")
	}
	widths := inChromium[float64](tab, t, computedWidth, values)
	for i := 0; i < len(values); i += 2 {
		floor, stuck, err := cssaudit.StuckFloor(values[i], envOfBox(viewport))
		if err != nil || stuck != (widths[i] > widths[i+1]) || stuck && !(near(floor.Min, widths[i]) && near(floor.Preferred, widths[i+1])) {
			t.Errorf("%s gives %+v (%v), but Chromium has %v with the floor and %v without", values[i], floor, err, widths[i], widths[i+1])
		}
	}
}

func compareQueries(tab context.Context, t *testing.T, g generator, viewport cssaudit.Viewport) {
	queries := draw(1000, g.mediaList)
	for i, matches := range inChromium[bool](tab, t, `query => matchMedia(query).matches`, queries) {
		result := judgeText(t, cssaudit.NewStaticVH(viewport), "a.css", "@media "+queries[i]+" { .box { height: 100vh } }")
		if errorOnBox(result) != matches || result.Judged != 1 {
			t.Errorf("@media %s gives %+v, but in Chromium its match is %v", queries[i], result.Findings, matches)
		}
	}
}

// The sheets mix layers, nesting, conditions and mistakes, so this tests the cascade and the error recovery.
func compareSheets(tab context.Context, t *testing.T, g generator, viewport cssaudit.Viewport) {
	sheets := draw(3000, func() string { return g.rules(2) })
	const isFullHeight = `text => { sheet.textContent = text; return box.offsetHeight == innerHeight }`
	for i, full := range inChromium[bool](tab, t, isFullHeight, sheets) {
		if result := judgeText(t, cssaudit.NewStaticVH(viewport), "a.css", sheets[i]); errorOnBox(result) != full {
			t.Errorf("%q gives %+v, but in Chromium full height is %v", sheets[i], result.Findings, full)
		}
	}
}

func errorOnBox(result cssaudit.Result) bool {
	return slices.ContainsFunc(result.Findings, func(f cssaudit.Finding) bool {
		selectors := strings.Split(f.Selector, ", ")
		return f.Kind == cssaudit.Fault && (slices.Contains(selectors, ".box") || slices.Contains(selectors, "body .box"))
	})
}

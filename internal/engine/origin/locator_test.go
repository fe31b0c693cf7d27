package origin_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
)

func TestPlaywrightFindsEachElementByItsLocator(t *testing.T) {
	script, err := filepath.Abs("testdata/locate.mjs")
	check(t, err)
	workIn(t, map[string]string{"index.html": head + `
<button id="tested" data-testid="save">Keep</button>
<button id="short">Save</button><button id="long">Save all</button><button hidden>Save all</button>
<a id="quoted" href="#">It's a \ "link"</a>
<label>Born <input id="labelled" type="date"></label>
<input id="hinted" placeholder="Search"><input aria-label="Other">
<img id="picture" alt="A map" width="9" height="9">
<p id="text">Plain   words</p>
<details><summary id="summary">More</summary></details>
<section aria-label="Billing"><button id="scoped">Edit</button></section>
<section aria-label="Shipping"><button>Edit</button></section>
<button id="twin">Twin</button><button>Twin</button>
<p id="secret">Key: it's hidden</p>
<div id="host"><template shadowrootmode="open"><button id="shadowed">Inside</button></template></div>
<iframe id="frame" srcdoc="<button id=framed>Save</button>"></iframe>`})
	cases := [][2]string{
		{"#tested", `getByTestId('save')`},
		{"#short", `getByRole('button', { name: 'Save', exact: true })`},
		{"#long", `getByRole('button', { name: 'Save all' })`},
		{"#quoted", `getByRole('link', { name: 'It\'s a \\ "link"' })`},
		{"#labelled", `getByLabel('Born')`},
		{"#hinted", `getByPlaceholder('Search')`},
		{"#picture", `getByRole('img', { name: 'A map' })`},
		{"#text", `getByText('Plain words')`},
		{"#summary", `getByText('More')`},
		{"#scoped", `getByRole('region', { name: 'Billing' }).getByRole('button', { name: 'Edit' })`},
		{"#host >>> #shadowed", `getByRole('button', { name: 'Inside' })`},
		{"#frame >>> #framed", `frameLocator('#frame').getByRole('button', { name: 'Save' })`},
		{"#twin", ""},
		{"#secret", ""},
	}
	page := open(t, "index.html", "it's hidden")
	browser, err := browserpath.Find("")
	check(t, err)
	arguments, ids := []string{script, browser, page.where.Address}, []string{}
	for _, each := range cases {
		got := page.Locators(t.Context(), []geometry.NodeID{page.node(each[0])})[0]
		if got != each[1] {
			t.Errorf("%s has the locator %s, want %s", each[0], got, each[1])
		}
		if got != "" {
			arguments, ids = append(arguments, got), append(ids, each[0][strings.LastIndex(each[0], "#")+1:])
		}
	}
	output, err := exec.CommandContext(t.Context(), "node", arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("Playwright could not run, which needs Node and `npm ci`: %v\n%s", err, output)
	}
	if diff := cmp.Diff(ids, strings.Fields(string(output))); diff != "" {
		t.Errorf("Playwright found other elements (-want +got):\n%s", diff)
	}
}

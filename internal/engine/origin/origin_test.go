package origin_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin"
)

func TestElementsAreTracedToTheirComponents(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	check(t, err)
	folder := workIn(t, nil)
	check(t, os.CopyFS(folder, os.DirFS(testdata)))
	if output, err := exec.CommandContext(t.Context(), "node", filepath.Join(testdata, "build.mjs"), folder).CombinedOutput(); err != nil {
		t.Fatalf("the apps could not be built, which needs Node and `npm ci`: %v\n%s", err, output)
	}
	for _, mode := range []string{"dev", "dist"} {
		t.Run("react "+mode, func(t *testing.T) { wantReactOrigins(open(t, "react/"+mode+"/index.html")) })
		for _, app := range []string{"vue", "svelte"} {
			t.Run(app+" "+mode, func(t *testing.T) {
				page := open(t, app+"/"+mode+"/index.html")
				inPage, inCard := app+"/src/Page."+app+" ", app+"/src/Card."+app+" "
				page.wantOrigin("h1", "", "Page", inPage+"<h1")
				page.wantOrigin("p", "", "Page", inPage+"<p>Handed")
				page.wantOrigin(".w-96 > h2", "", "Card", inCard+"<h2>")
				page.wantOrigin(".w-96", "w-96", "Page", inPage+`w-96">`)
				page.wantOrigin(".w-96", "card", "Card", inCard+"card")
				page.wantOrigin("article:nth-of-type(2)", "", "Card", inCard+"<article")
				if app == "vue" {
					page.wantOrigin("li:nth-of-type(4)", "", "Page", inPage+`<li class="step">Four`)
				}
			})
		}
	}
	t.Run("a build on the user's own server", func(t *testing.T) {
		wantReactOrigins(open(t, serve(t, http.FileServer(http.Dir("react/dist")))))
	})
	t.Run("a file that has changed since the build", func(t *testing.T) {
		text, err := os.ReadFile("react/src/main.jsx")
		check(t, err)
		changed := "\ufeff// A new line\r\n" + strings.NewReplacer("\n", "\r\n", "Handed down", "Reworded").Replace(string(text))
		check(t, os.WriteFile("react/src/main.jsx", []byte(changed), 0o644))
		page := open(t, "react/dist/index.html")
		page.wantOrigin("h1", "", "Page", "react/src/main.jsx <h1")
		page.wantOrigin("p", "", "Page", "react/src/main.jsx")
	})
	t.Run("a build without its source map", func(t *testing.T) {
		check(t, os.Remove("react/dist/main.js.map"))
		open(t, "react/dist/index.html").wantOrigin("h1", "", "", "")
	})
}

func wantReactOrigins(page livePage) {
	const inPage, inParts = "react/src/main.jsx ", "react/src/parts.jsx "
	page.wantOrigin("h1", "", "Page", inPage+"<h1")
	page.wantOrigin("p", "", "Page", inPage+"<p>Handed")
	page.wantOrigin(".w-96 > h2", "", "Card", inParts+"<h2>")
	page.wantOrigin(".w-96", "w-96", "Page", inPage+`w-96">`)
	page.wantOrigin(".w-96", "card", "Card", inParts+"card ${")
	page.wantOrigin("article:nth-of-type(2)", "", "Card", inParts+"<article")
	page.wantOrigin(".rounded", "whitespace-nowrap", "Badge", inParts+`whitespace-nowrap";`)
	page.wantOrigin(".heading", "", "Modal", inParts+"<Dialog.Title")
	page.wantOrigin(".close", "", "Page", inPage+"<button")
	page.wantOrigin(".tall", "fixed", "Modal", inParts+"fixed ${")
	page.wantOrigin(".tall", "", "Page", inPage+"<Modal")
	page.wantSource("h1", "width", "react/src/page.module.css width: 300px;")
}

func TestAnElementOfAPlainPageIsTracedOnlyIfThatIsCertain(t *testing.T) {
	workIn(t, map[string]string{"site/index.html": "\ufeff" + head + "\r\n" + `<!-- <p>Comment</p> --><template><p>Template</p></template>
<P>One<p>Two</p>
<div id=named class="a">Named</div>
<ul><li>Written</li></ul>
<ol><b>First</b><b>Second</b></ol>
<script>
  named.className = "b";
  document.querySelector("ul").insertAdjacentHTML("afterbegin", "<li>Added</li>");
  document.querySelector("ol").append(document.querySelector("b"));
</script>`})
	for _, target := range []string{"site/index.html", serve(t, http.FileServer(http.Dir("site")))} {
		page := open(t, target)
		page.wantOrigin("p:nth-of-type(2)", "", "", "site/index.html <p>Two")
		page.wantOrigin("#named", "", "", "site/index.html <div id=named")
		page.wantOrigin("li:first-child", "", "", "")
		page.wantOrigin("b:first-child", "", "", "")
	}
}

func TestARendererWithoutTheCapabilityGivesThePlainAnswers(t *testing.T) {
	workIn(t, map[string]string{"index.html": head + "<style>h1 { width: 9px }</style><h1>Title</h1>"})
	page := open(t, "index.html")
	page.Page = new(origin.Tracer).On(page.session, contract.Info{}, page.where)
	page.wantOrigin("h1", "", "", "")
	page.wantSource("h1", "width", "index.html width: 9px")
}

package origin_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const (
	scss = "$wide: 420px;\n.card {\n  color: red;\n  // It's wide.\n  width: $wide;\n  height: 100vh;\n}\n"
	css  = ".card {\n  color: red;\n  width: 420px;\n  height: 100vh;\n}\n"
	card = `<div class="card">Card</div>`
)

// ruleMap maps only the start of the rule.
func ruleMap(source, content string) string {
	text, _ := json.Marshal(map[string]any{"version": 3, "sources": []string{source}, "sourcesContent": []string{content}, "mappings": "AACA"})
	return string(text)
}

func link(address string) string { return "/*# sourceMappingURL=" + address + " */\n" }

func TestASourceMapIsFollowedToTheDeclaration(t *testing.T) {
	for name, sheet := range map[string]string{
		"linked":  css + link("maps/app.css.map"),
		"inline":  css + link("data:application/json;base64,"+base64.StdEncoding.EncodeToString([]byte(ruleMap("../src/card.scss", "")))),
		"webpack": css + link("webpack.map"),
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t, map[string]string{
				"app/src/card.scss": "\ufeff" + strings.ReplaceAll(scss, "\n", "\r\n"), "other/src/card.scss": ".card { width: 420px }",
				"app/dist/index.html": head + `<link rel="stylesheet" href="app.css">` + card, "app/dist/app.css": sheet,
				"app/dist/maps/app.css.map": ruleMap("../../src/card.scss", scss), "app/dist/webpack.map": ruleMap("webpack://app/./src/card.scss?a1b2", scss),
			})
			page := open(t, "app/dist/index.html")
			page.wantSource(".card", "width", "app/src/card.scss width: $wide")
			page.wantSource(".card", "height", "app/src/card.scss height: 100vh")
		})
	}
}

func TestAMapThatLeadsNowhereLeavesTheServedFile(t *testing.T) {
	for name, sourceMap := range map[string]string{
		"not JSON": "<html>", "no such source": ruleMap("gone.scss", scss), "another rule": ruleMap("other.scss", ""),
	} {
		t.Run(name, func(t *testing.T) {
			workIn(t, map[string]string{
				"index.html": head + `<link rel="stylesheet" href="app.css">` + card, "app.css": css + link("app.map"), "app.map": sourceMap,
				"other.scss": "\n.other { width: 420px }",
			})
			open(t, "index.html").wantSource(".card", "width", "app.css width: 420px")
		})
	}
}

func TestTheUsersOwnServerIsTracedByContent(t *testing.T) {
	workIn(t, map[string]string{"src/card.scss": scss, "public/plain.css": "p { width: 9px }", "public/stale.css": "b { width: 1px }"})
	var reached atomic.Bool
	other := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Store(true) }))
	files := map[string]string{"/mapped.css": css, "/card.map": ruleMap("src/card.scss", scss), "/plain.css": "p { width: 9px }", "/stale.css": "b { width: 2px }" + link(other+"/b.map")}
	site := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.SetCookie(w, &http.Cookie{Name: "login", Value: "yes"})
			fmt.Fprint(w, head+`<link rel="stylesheet" href="mapped.css"><link rel="stylesheet" href="plain.css?v=2"><link rel="stylesheet" href="stale.css">`+card+"<p>A</p><b>B</b>")
		} else if _, err := r.Cookie("login"); err == nil {
			w.Header().Set("Content-Type", "text/css")
			if r.URL.Path == "/mapped.css" {
				w.Header().Set("SourceMap", "/card.map")
			}
			fmt.Fprint(w, files[r.URL.Path])
		}
	}))
	page := open(t, site)
	page.wantSource(".card", "width", "src/card.scss width: $wide")
	page.wantSource("p", "width", "public/plain.css width: 9px")
	page.wantSource("b", "width", site+"/stale.css")
	if reached.Load() {
		t.Error("a map was fetched from another origin, although the page is offline")
	}
}

func TestViteStylesWithNoMapAreFoundByTheirRule(t *testing.T) {
	const built = ".card{color:red;width:420px;height:100vh}p[data-v-1a2b3c4d]{width:.5rem}.w-24{width:6rem}"
	const body = card + `<p data-v-1a2b3c4d>A</p><div class="w-24">B</div>`
	folder := workIn(t, map[string]string{
		"package.json": "{}", "src/main.scss": `@use "card";`, "src/_card.scss": scss,
		"src/Note.vue":    "<template><p style='width: 1px'/></template>\n<style scoped>\np { width: 0.5rem }\n</style>",
		"dist/index.html": head + `<link rel="stylesheet" href="assets/index-CuFiWmeA.css">` + body, "dist/assets/index-CuFiWmeA.css": built,
	})
	development := serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `%s%s<script>
			const style = Object.assign(document.createElement("style"), { textContent: %q });
			style.dataset.viteDevId = %q;
			document.head.append(style);
		</script>`, head, body, built, filepath.ToSlash(filepath.Join(folder, "src/main.scss")))
	}))
	for target, utility := range map[string]string{development: "src/main.scss", "dist/index.html": "dist/assets/index-CuFiWmeA.css width:6rem"} {
		page := open(t, target)
		page.wantSource(".card", "height", "src/_card.scss height: 100vh")
		page.wantSource("p", "width", "src/Note.vue width: 0.5rem")
		page.wantSource(".w-24", "width", utility)
	}
}

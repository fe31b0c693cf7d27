package overflowcli_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestALoneCREndsALine(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	page := strings.ReplaceAll(head+`
<link rel="stylesheet" href="site.css">
<style>
#block {
  width: 1400px;
}
</style>
<div id="block">A</div><p id="linked">B</p><h1 id="attribute"
  style="width: 1420px">C</h1><section class="allowed">D</section><article id="tall">E</article>
`, "\n", "\r")
	// Taken for one line, these rules would pass for minified, and one comment would exempt them all.
	sheet := strings.ReplaceAll(".allowed { height: 100vh } /* allowed-by: WEB-1 */\n#tall { height: 100vh }\n#linked {\n  width: 1410px;\n}\n"+
		strings.Repeat(".unused {\n  color: red;\n}\n", 30), "\n", "\r")
	writeFile(t, filepath.Join(folder, "page.html"), page)
	writeFile(t, filepath.Join(folder, "site.css"), sheet)
	var places []string
	for _, f := range runIn(folder, "page.html", "--viewport", "phone-360", "--category", "A,B", "--format", "json").Findings {
		if f.Source != nil {
			places = append(places, f.Element.ID+" "+f.Source.Position())
		}
	}
	slices.Sort(places)
	if diff := cmp.Diff([]string{"attribute page.html:9:10", "block page.html:5:3", "linked site.css:4:3", "tall site.css:2:9"}, places); diff != "" {
		t.Fatal(diff)
	}
	page = strings.Replace(page, "width: 1420px", "", 1)
	writeFile(t, filepath.Join(folder, "page.html"), page)
	if fixed := quickly(folder, "page.html", "--fix"); fixed.Code != 0 {
		t.Fatalf("exit %d: %s%s", fixed.Code, fixed.Stderr, fixed.Stdout)
	}
	for name, before := range map[string]string{"page.html": page, "site.css": sheet} {
		if after := contentOf(t, folder, name); after == before || strings.Contains(after, "\n") {
			t.Errorf("--fix left %s as %q", name, after)
		}
	}
}

func TestALoneCREndsALineInAnUncachedPageOfNoEncoding(t *testing.T) {
	t.Parallel()
	site := serve(t, map[string]http.HandlerFunc{"/": func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, head+"\r<p>Crème brûlée</p>\r<style>\rp {\r  width: 1400px }\r</style>")
	}})
	if result := quickly("", site+"/", "--format", "json"); len(result.Findings) != 1 || result.Findings[0].Source.Position() != site+"/:5:3" {
		t.Error(result.Stdout, result.Stderr)
	}
}

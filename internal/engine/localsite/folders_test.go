package localsite

import (
	"net/http"
	"strings"
	"testing"
)

var withNeighbour = disk{
	"app/page.html": `<link rel=stylesheet href="../other/a.css"><link rel=stylesheet href="own.css">`, "app/own.css": "", "app/sub/x.css": "",
	"app/out": "-> $PWD/other/deep", "app/in": "-> sub", "app/linked.css": "-> ../other/a.css",
	"other/a.css": "", "other/deep/b.css": "", "app-two/c.css": "",
}

func TestFoldersHoldOnlyWhatIsInsideThem(t *testing.T) {
	enter(t, withNeighbour)
	for path, want := range map[string]bool{
		"app": true, "app/own.css": true, "app/in/x.css": true, "app/no/such/file": true, "other/../app/own.css": true,
		".": false, "app/../other/a.css": false, "app-two/c.css": false, "app/linked.css": false,
		"app/out/b.css": false, "app/out/missing.css": false, "app/out/../a.css": false,
	} {
		if (Folders{"app"}).Hold(path) != want {
			t.Errorf("%s: expected %t", path, want)
		}
	}
}

func TestNoRootReachesOutOfTheFolders(t *testing.T) {
	servers := enter(t, withNeighbour)
	servers.Within = Folders{"app"}
	site := strings.TrimSuffix(serve(t, servers, "app/page.html", ".").URL, "app/page.html")
	for path, want := range map[string]int{"app/own.css": http.StatusOK, "other/a.css": http.StatusNotFound, "app/linked.css": http.StatusNotFound} {
		answer, err := http.Get(site + path)
		must(t, err)
		must(t, answer.Body.Close())
		if answer.StatusCode != want {
			t.Errorf("%s: %s", path, answer.Status)
		}
	}
	if guessed := serve(t, servers, "app/page.html", "").URL; strings.Contains(guessed, "/app/") {
		t.Errorf("the guess reached above the folder: %s", guessed)
	}
}

package localsite

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// observed serves two pages, of which the first is asked for some paths, and gives the files that each depends on.
func observed(t *testing.T, share bool, source string, paths ...string) map[string][]string {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("site/pages", 0o755))
	for _, name := range []string{"site/pages/a.html", "site/pages/b.html", "site/pages/app.css"} {
		must(t, os.WriteFile(name, []byte(source), 0o644))
	}
	var mutex sync.Mutex
	files := map[string][]string{}
	servers := Servers{Observer: &Observer{ShareServers: share, Depends: func(page, path string) {
		mutex.Lock()
		defer mutex.Unlock()
		name, _ := filepath.Rel(absolute("."), path)
		files[page] = append(files[page], filepath.ToSlash(name))
	}}}
	defer servers.Close()
	first, err := servers.Serve("site/pages/a.html", Bounds{Page: "a"})
	must(t, err)
	for _, path := range paths {
		response, err := http.Get("http://" + first.files.host + path)
		must(t, err)
		must(t, response.Body.Close())
	}
	_, err = servers.Serve("site/pages/b.html", Bounds{Page: "b"})
	must(t, err)
	return files
}

func TestAPageDependsOnWhatItAskedForUnlessServersAreShared(t *testing.T) {
	for _, share := range []bool{false, true} {
		files := observed(t, share, "<!doctype html>", "/app.css", "/missing.png")
		for _, name := range []string{"site/pages/app.css", "site/pages/missing.png"} {
			if !slices.Contains(files["a"], name) || slices.Contains(files["b"], name) != share {
				t.Errorf("with ShareServers %v, %s is misplaced in %v", share, name, files)
			}
		}
	}
}

func TestAPageDependsOnAMissingAssetThatWouldWidenItsSite(t *testing.T) {
	files := observed(t, false, `<!doctype html><link rel="stylesheet" href="../up.css"><script src="/root.js"></script>`)
	if !slices.Contains(files["a"], "site/up.css") || !slices.Contains(files["a"], "site/root.js") {
		t.Errorf("the page depends on %v", files["a"])
	}
}

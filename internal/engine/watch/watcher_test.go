package watch_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/internal/engine/watch"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func newWatcher(t *testing.T) *watch.Watcher {
	t.Helper()
	w, err := watch.NewWatcher(func(path string) bool { return filepath.Base(path) == "report.html" }, func(err error) { t.Error(err) })
	must(t, err)
	t.Cleanup(w.Close)
	return w
}

// await gives the paths that are reported with a role, up to one that must come.
func await(t *testing.T, w *watch.Watcher, role watch.Role, last string) (paths []string) {
	t.Helper()
	for !slices.Contains(paths, last) {
		select {
		case change := <-w.Changes:
			for _, path := range change.Paths(role) {
				paths = append(paths, filepath.ToSlash(watch.ShortName(path)))
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s was not reported, only %v", last, paths)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func TestAFileIsFollowedThroughSavesByRename(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "site/app.css", "")
	w := newWatcher(t)
	w.AddFile("site/app.css", watch.Content)
	for range 2 {
		write(t, "site/other.css", "")
		write(t, "site/new", "a{}")
		must(t, os.Rename("site/new", "site/app.css"))
		if got := await(t, w, watch.Content, "site/app.css"); len(got) != 1 {
			t.Errorf("reported %v", got)
		}
	}
}

func TestAFolderIsFollowedWhenABuildMakesItAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	w := newWatcher(t)
	w.AddTree("build/site", watch.Content)
	for _, clean := range []func() error{
		func() error { return nil },
		func() error { return os.RemoveAll("build") },
		func() error { return os.Rename("build", "old") },
	} {
		must(t, clean())
		write(t, "build/site/docs/a.html", "")
		await(t, w, watch.Content, "build")
		write(t, "build/site/docs/b.html", "")
		await(t, w, watch.Content, "build/site/docs/b.html")
	}
}

func TestALinkIsFollowedToItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "v1/app.css", "")
	write(t, "v2/app.css", "")
	must(t, os.Symlink("v1", "current"))
	w := newWatcher(t)
	w.AddFile("current/app.css", watch.Content)
	write(t, "v1/app.css", "a{}")
	await(t, w, watch.Content, "v1/app.css")
	must(t, os.Symlink("v2", "next"))
	must(t, os.Rename("next", "current"))
	await(t, w, watch.Content, "current")
	write(t, "v2/app.css", "a{}")
	await(t, w, watch.Content, "v2/app.css")
}

func TestAProjectLeavesOutWhatToolsWrite(t *testing.T) {
	t.Chdir(t.TempDir())
	noise := []string{"node_modules/a/index.js", ".git/index", ".next/cache", "tmp/session", "server.log", "data.sqlite", "src/.App.jsx.swp", "src/App.jsx~", "report.html"}
	for _, path := range noise {
		write(t, path, "")
	}
	w := newWatcher(t)
	w.AddTree(".", watch.Project)
	for _, path := range append(noise, "src/node_modules/b.js", ".env", "src/App.jsx") {
		write(t, path, "new")
	}
	if got := await(t, w, watch.Project, "src/App.jsx"); !slices.Equal(got, []string{".env", "src/App.jsx"}) {
		t.Errorf("reported %v", got)
	}
}

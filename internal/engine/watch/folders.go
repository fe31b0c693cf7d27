package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"github.com/fsnotify/fsnotify"
)

// request is a path that is to be watched, as it was named.
type request struct {
	path   string
	role   Role
	isTree bool
}

// folders turns requests into the system's watches. Those are always on folders, since a watch on a file ends when an
// editor replaces it, and on real paths, since the system gives a folder one name.
type folders struct {
	events  *fsnotify.Watcher
	warn    func(error)
	working string

	requests map[request]bool
	watched  map[string]bool
	// paths holds the files that were asked for and the folders that lead to them, and trees each folder of a tree.
	paths, trees map[string]Role
	// outdated is set when a folder or a link has come or gone.
	outdated bool
}

func newFolders(events *fsnotify.Watcher, warn func(error)) folders {
	var once sync.Once
	return folders{
		events: events, warn: func(err error) { once.Do(func() { warn(err) }) }, working: absolute("."),
		requests: map[request]bool{}, watched: map[string]bool{}, paths: map[string]Role{}, trees: map[string]Role{},
	}
}

func (f *folders) add(r request) {
	if !f.requests[r] {
		f.requests[r] = true
		f.serve(r)
	}
}

// renew follows the folders that have come and gone.
func (f *folders) renew() (foundFolder bool) {
	if !f.outdated {
		return false
	}
	before := len(f.watched)
	f.outdated, f.paths, f.trees = false, map[string]Role{}, map[string]Role{}
	for r := range f.requests {
		f.serve(r)
	}
	return len(f.watched) > before
}

func (f *folders) serve(r request) {
	f.watchWayTo(r.path, r.role)
	target, err := filepath.EvalSymlinks(r.path)
	if err != nil {
		return
	}
	f.watchWayTo(target, r.role)
	if !r.isTree {
		return
	}
	_ = filepath.WalkDir(target, func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.IsDir() {
			return nil
		} else if path != target && isNoiseFolder(entry.Name(), r.role) {
			return fs.SkipDir
		}
		f.trees[path] |= r.role
		f.watch(path)
		return nil
	})
}

// watchWayTo watches the folders above a path, since a build may replace any of them. It starts from the working
// folder, or outside that, from the nearest one that exists. It goes downwards, so that no folder appears unseen.
func (f *folders) watchWayTo(path string, role Role) {
	parent := filepath.Dir(path)
	if parent == path || path == f.working {
		return
	}
	if isWithin(f.working, parent) || !exists(parent) {
		f.watchWayTo(parent, role)
	}
	if folder, err := filepath.EvalSymlinks(parent); err == nil {
		f.paths[filepath.Join(folder, filepath.Base(path))] |= role
		f.watch(folder)
	}
}

func (f *folders) watch(folder string) {
	if f.watched[folder] {
		return
	}
	switch err := f.events.Add(folder); {
	case err == nil:
		f.watched[folder] = true
	case errors.Is(err, fs.ErrNotExist):
		f.outdated = true
	case !errors.Is(err, fs.ErrPermission):
		f.warn(fmt.Errorf("cannot watch %s (%w), so some changes will be missed: name a smaller folder, or raise the system's limit on watches", folder, err))
	}
}

// note gives the roles of an event's path.
func (f *folders) note(event fsnotify.Event) Role {
	path := event.Name
	info, err := os.Lstat(path)
	isFolder := f.watched[path] || err == nil && info.IsDir()
	if isFolder && event.Op == fsnotify.Write {
		// Windows reports this for each change to a file in the folder.
		return 0
	}
	role := f.paths[path]
	for _, each := range []Role{Content, Project, Settings} {
		if name := filepath.Base(path); f.trees[filepath.Dir(path)]&each != 0 && !isNoiseFile(name) && (!isFolder || !isNoiseFolder(name, each)) {
			role |= each
		}
	}
	if f.watched[path] {
		f.forget(path)
		role |= Content
	}
	f.outdated = f.outdated || role != 0 && (isFolder || err == nil && info.Mode()&fs.ModeSymlink != 0)
	return role
}

// forget drops the watches on a folder that has been removed or replaced, and below it.
func (f *folders) forget(folder string) {
	maps.DeleteFunc(f.watched, func(path string, _ bool) bool {
		gone := isWithin(folder, path)
		if gone {
			_ = f.events.Remove(path) // The system may have dropped it already.
		}
		return gone
	})
}

func (f *folders) forgetAll() {
	f.outdated = true
	clear(f.watched)
}

// Package watch is what --watch needs: it waits for files to change, and knows which pages' results that makes outdated.
package watch

import (
	"fmt"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Role says why a path is watched. Roles combine as bits.
type Role int

const (
	// Content is a file that a page loads, or a folder that holds pages.
	Content Role = 1 << iota
	// Project is a folder from which a server of the user's own may read any file.
	Project
	// Settings is a file or a folder that bears on every page's result.
	Settings
)

// Change gives the roles of each path that was written, created or removed.
type Change map[string]Role

// Add merges a later change into this one.
func (c Change) Add(later Change) {
	for path, role := range later {
		c[path] |= role
	}
}

// Paths lists those that have a role, in no order.
func (c Change) Paths(role Role) (paths []string) {
	for path, has := range c {
		if has&role != 0 {
			paths = append(paths, path)
		}
	}
	return paths
}

// Watcher reports changes to files and folders, which need not exist yet. Any goroutine may call its methods.
type Watcher struct {
	// Changes gives one value for each save or build, once that has ended. What nobody receives is merged, not lost.
	Changes <-chan Change

	events  *fsnotify.Watcher
	running sync.WaitGroup
	isOwn   func(path string) bool

	mutex   sync.Mutex
	folders folders
}

// NewWatcher ignores the paths for which isOwn is true. It calls warn for the first folder that it cannot watch.
// It must be closed.
func NewWatcher(isOwn func(path string) bool, warn func(error)) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files (%w): close other programs that watch files, or raise the system's limit", err)
	}
	changes := make(chan Change)
	w := &Watcher{Changes: changes, events: events, isOwn: isOwn, folders: newFolders(events, warn)}
	w.running.Go(func() { w.run(changes) })
	return w, nil
}

// AddFile watches one path.
func (w *Watcher) AddFile(path string, role Role) { w.add(request{path: absolute(path), role: role}) }

// AddTree watches a folder and all that is below it, but for dependencies, caches and logs.
func (w *Watcher) AddTree(folder string, role Role) {
	w.add(request{path: absolute(folder), role: role, isTree: true})
}

func (w *Watcher) add(r request) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.folders.add(r)
}

// Close stops watching.
func (w *Watcher) Close() {
	_ = w.events.Close()
	w.running.Wait()
}

func (w *Watcher) run(changes chan<- Change) {
	var current burst
	var quiet <-chan time.Time
	ended := Change{}
	for {
		var offer chan<- Change
		if len(ended) > 0 && quiet == nil {
			offer = changes
		}
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if role := w.note(event); role != 0 {
				quiet = time.After(current.add(event.Name, role))
			}
		case _, open := <-w.events.Errors:
			if !open {
				return
			}
			// Events were lost, so anything may have changed.
			quiet = time.After(current.add(w.startOver(), Content|Project))
		case <-quiet:
			if current.mayGoOn(w.renew()) {
				quiet = time.After(buildPause)
				break
			}
			ended.Add(current.change)
			current, quiet = burst{}, nil
		case offer <- ended:
			ended = Change{}
		}
	}
}

// note gives 0 for an event that is of no interest.
func (w *Watcher) note(event fsnotify.Event) Role {
	if event.Op == fsnotify.Chmod {
		return 0
	}
	w.mutex.Lock()
	role := w.folders.note(event)
	w.mutex.Unlock()
	if role == 0 || w.isOwn(event.Name) {
		return 0
	}
	return role
}

func (w *Watcher) renew() (foundFolder bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.folders.renew()
}

func (w *Watcher) startOver() (workingFolder string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.folders.forgetAll()
	return w.folders.working
}

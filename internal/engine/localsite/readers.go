package localsite

import "sync"

// Observer learns which files each page depends on.
type Observer struct {
	// Depends is called from any goroutine, before the file is read, and also for a file that is missing. The page
	// is named as in Bounds, and the path is absolute.
	Depends func(page, path string)
	// ShareServers keeps one origin for a site, whose pages then all depend on whatever any of them asks for.
	// Otherwise each page gets a server of its own, since a request does not say which page made it.
	ShareServers bool
}

func (o *Observer) depends(page, path string) {
	if o != nil {
		o.Depends(page, path)
	}
}

// readers holds the pages of one server, and the files that it was asked for.
type readers struct {
	observer *Observer

	mu           sync.Mutex
	pages, paths map[string]bool
}

func newReaders(observer *Observer) *readers {
	if observer == nil {
		return nil
	}
	return &readers{observer: observer, pages: map[string]bool{}, paths: map[string]bool{}}
}

// join tells a page of the earlier requests too, since a cache may keep it from repeating them.
func (r *readers) join(page string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pages[page] {
		return
	}
	r.pages[page] = true
	for path := range r.paths {
		r.observer.Depends(page, path)
	}
}

func (r *readers) ask(paths []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, path := range paths {
		if r.paths[path] {
			continue
		}
		r.paths[path] = true
		for page := range r.pages {
			r.observer.Depends(page, path)
		}
	}
}

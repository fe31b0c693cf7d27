package watch

import (
	"maps"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Site keeps what is known of each page from one round to the next, for as long as the page's files stay the same.
// Any goroutine may call its methods.
type Site struct {
	watch    func(path string)
	versions versions

	mutex sync.Mutex
	pages map[string]*page
	// inRound holds the pages whose files this round has compared with the disk.
	inRound map[string]bool
	// causes holds the files that have made a page outdated since the last report.
	causes map[string]bool
	// general holds what the latest audit said of the whole run.
	general report.Report
	// secrets holds the texts in which a crawl found one. A later round may not log in, and would not know them.
	secrets map[string]bool
}

// page outlives its file, since a build may bring that back as it was.
type page struct {
	files map[string]version
	// touched holds the files that changed while the page was being loaded, or those of the project.
	touched []string
	// inProject is set when the user's own server or program draws it, so that its files are not known.
	inProject bool
	// loaded is set when this round has read its files.
	loaded  bool
	crawled *crawled
	result  *report.Report
}

// NewSite calls watch with each file that a page depends on.
func NewSite(watch func(path string)) *Site {
	return &Site{watch: watch, pages: map[string]*page{}, inRound: map[string]bool{}, causes: map[string]bool{}, secrets: map[string]bool{}}
}

// Depends notes a file that a page is about to be given, or that it asks for in vain.
func (s *Site) Depends(name, path string) {
	path = absolute(path)
	// In this order, a change is either in the version or an event.
	s.watch(path)
	now := s.versions.current(path)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	p := s.current(name)
	p.loaded = true
	if _, known := p.files[path]; !known {
		p.files[path] = now
	}
}

// Note takes in a change, which may come in the middle of a round.
func (s *Site) Note(change Change) {
	for path := range change {
		s.versions.forget(path)
	}
	inProject := change.Paths(Project)
	// An editor's temporary file is not worth naming.
	if left := slices.DeleteFunc(slices.Clone(inProject), func(path string) bool { return !exists(path) }); len(left) > 0 {
		inProject = left
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, p := range s.pages {
		if p.inProject && len(inProject) > 0 {
			p.touched = inProject
		}
	}
}

// Outdated gives those of the pages that have no result for their files as they are now, and the files to blame.
func (s *Site) Outdated(pages []targets.Page) (outdated []targets.Page, causes []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, each := range pages {
		if s.currentOf(each).result == nil {
			outdated = append(outdated, each)
		}
	}
	return outdated, slices.Sorted(maps.Keys(s.causes))
}

// AllChanged reports whether each of the pages has changed since this round first loaded it.
func (s *Site) AllChanged(pages []targets.Page) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return !slices.ContainsFunc(pages, func(each targets.Page) bool { return len(s.changedFiles(s.pages[each.Name])) == 0 })
}

// EndRound must follow each round, also one that was given up.
func (s *Site) EndRound() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for name := range s.inRound {
		p := s.pages[name]
		if !p.loaded {
			continue
		}
		p.loaded = false
		for path, seen := range p.files {
			// Though it may be the same again, the page may have met it half written, or gone.
			if !seen.isUntouched(path) {
				p.touched = []string{path}
			}
		}
	}
	clear(s.inRound)
}

func (s *Site) currentOf(target targets.Page) *page {
	p := s.current(target.Name)
	p.inProject = IsInProject(target)
	return p
}

// IsInProject reports whether a page is drawn by the user's own server or program, and not from a file that we read.
func IsInProject(target targets.Page) bool {
	return targets.Origin(target.Location) != "" || len(target.Command) > 0
}

// current gives a page, with nothing known of it if its files had changed when this round first asked.
func (s *Site) current(name string) *page {
	p := s.pages[name]
	if s.inRound[name] {
		return p
	}
	s.inRound[name] = true
	var changed []string
	if p != nil {
		changed = s.changedFiles(p)
	}
	for _, path := range changed {
		s.causes[path] = true
	}
	if p == nil || len(changed) > 0 {
		p = &page{files: map[string]version{}}
		s.pages[name] = p
	}
	// A file that was written again with the same content is not to pass for one that changes during this round.
	for path, seen := range p.files {
		if now := s.versions.current(path); now.sum == seen.sum {
			p.files[path] = now
		}
	}
	return p
}

func (s *Site) changedFiles(p *page) (paths []string) {
	for path, seen := range p.files {
		if s.versions.current(path).sum != seen.sum {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return p.touched
	}
	return paths
}

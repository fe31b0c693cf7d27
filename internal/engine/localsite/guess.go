package localsite

import (
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Bounds on the reading that a guess may cost.
const (
	maxScanBytes    = 16 << 20
	maxScannedFiles = 500
)

// guessSite finds the smallest site that holds a page and the assets that it names, directly or through other
// assets. Only files that exist and are of a kind that pages load count, and no guess is the whole disk.
func guessSite(page string, source []byte, named string, within Folders, missing func(path string)) site {
	folder := filepath.Dir(page)
	g := guess{folder: folder, top: folder, within: within, missing: missing, seen: map[string]bool{page: true}, votes: map[string]int{}}
	g.follow(folder, markupReferences(source))
	for scanned := 0; len(g.queue) > 0 && scanned < maxScannedFiles; scanned++ {
		path := g.queue[0]
		g.queue = g.queue[1:]
		if source, err := readStart(path); err == nil {
			g.follow(filepath.Dir(path), scannerFor(path)(source))
		}
	}
	base, bestVotes := g.top, 0
	if named != "" && contains(absolute(named), page) {
		base = absolute(named)
		g.widen(base)
	}
	for above := folder; !isTop(above); above = filepath.Dir(above) {
		if g.votes[above] > bestVotes {
			base, bestVotes = above, g.votes[above]
		}
	}
	g.widen(base)
	return site{top: g.top, base: base, mount: mountOf(base)}
}

type guess struct {
	// folder is the page's own.
	folder, top string
	within      Folders
	missing     func(path string)
	seen        map[string]bool
	// queue lists the assets that may name others.
	queue []string
	// votes counts the root-relative references that each folder above the page would satisfy.
	votes map[string]int
}

func (g *guess) follow(from string, references []string) {
	for _, reference := range references {
		if strings.HasPrefix(reference, "/") {
			g.followFromRoot(reference)
		} else if path := filepath.Join(from, reference); g.discover(path) && strings.Contains(reference, "../") {
			g.widen(path)
			// A URL that climbs higher than it needs to, and comes back, must find the same folders on the way.
			g.widen(filepath.Join(from, reference[:strings.LastIndex(reference, "../")+2]))
		}
	}
}

func (g *guess) followFromRoot(reference string) {
	found := false
	for above := g.folder; !isTop(above); above = filepath.Dir(above) {
		if path := filepath.Join(above, reference); contains(above, path) && isFile(path) && g.within.Hold(path) {
			g.votes[above]++
			found = g.discover(path)
		}
	}
	if found {
		return
	}
	for above, working := g.folder, absolute("."); contains(working, above) && !isTop(above); above = filepath.Dir(above) {
		g.missing(filepath.Join(above, reference))
	}
}

// discover reports whether the asset exists, and queues it the first time.
func (g *guess) discover(path string) bool {
	exists, seen := g.seen[path]
	if !seen {
		exists = isFile(path) && g.within.Hold(path)
		g.seen[path] = exists
		if !exists {
			g.missing(path)
		} else if scannerFor(path) != nil {
			g.queue = append(g.queue, path)
		}
	}
	return exists
}

func (g *guess) widen(path string) {
	for above := g.top; !isTop(above); above = filepath.Dir(above) {
		if contains(above, path) {
			g.top = above
			return
		}
	}
}

func readStart(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxScanBytes))
}

package watch

import (
	"os"
	"time"
)

// How long the files must stay as they are before a burst counts as ended.
const (
	// savePause covers an editor that renames a file and writes it anew.
	savePause = 30 * time.Millisecond
	// buildPause is for more files than one save touches.
	buildPause = 200 * time.Millisecond
	// cleanPause is for a burst that has only deleted, as a build does before it writes.
	cleanPause = time.Second
)

const (
	maxFilesOfSave = 3
	// maxBurst keeps a file that is written without end from holding up every audit.
	maxBurst = 10 * time.Second
)

// burst is the events of one save or one build.
type burst struct {
	change      Change
	first, last time.Time
}

// add says how long to wait for another event.
func (b *burst) add(path string, role Role) time.Duration {
	if b.last = time.Now(); b.change == nil {
		b.change, b.first = Change{}, b.last
	}
	switch b.change[path] |= role; {
	case b.isOverdue():
		return 0
	case len(b.change) > maxFilesOfSave:
		return buildPause
	}
	return savePause
}

// mayGoOn is asked once that time has passed. What happens in a folder that has just been found was not seen so far.
func (b *burst) mayGoOn(foundFolder bool) bool {
	return !b.isOverdue() && (foundFolder || time.Since(b.last) < cleanPause && !b.wroteAnything())
}

func (b *burst) isOverdue() bool { return time.Since(b.first) >= maxBurst }

func (b *burst) wroteAnything() bool {
	for path := range b.change {
		if regularFile(path) != nil {
			return true
		} else if entries, _ := os.ReadDir(path); len(entries) > 0 {
			return true
		}
	}
	return false
}

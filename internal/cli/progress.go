package cli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// Progress keeps one line up to date on a terminal, and writes nothing anywhere else.
type Progress struct {
	mutex       sync.Mutex
	out         io.Writer
	activity    string
	done, total int
}

const eraseLine = "\r\x1b[K"

// NewProgress shows a line such as "auditing: 0 of 12 done".
func NewProgress(stderr io.Writer, activity string, total int) *Progress {
	p := &Progress{out: io.Discard, activity: activity, total: total}
	if isTerminal(stderr) {
		p.out = stderr
	}
	p.draw()
	return p
}

// Advance counts one more as done. Any goroutine may call it.
func (p *Progress) Advance() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done++
	p.draw()
}

func (p *Progress) draw() {
	fmt.Fprintf(p.out, "%s%s: %d of %d done", eraseLine, p.activity, p.done, p.total)
}

// Clear removes the line.
func (p *Progress) Clear() { fmt.Fprint(p.out, eraseLine) }

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

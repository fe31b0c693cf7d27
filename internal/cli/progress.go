package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// logInterval keeps a short run silent, and a long one from looking hung in a CI log.
const logInterval = 10 * time.Second

const eraseLine = "\r\x1b[K"

// Progress keeps one line up to date on a terminal. Anywhere else, it prints a plain line now and then.
// Any goroutine may call its methods.
type Progress struct {
	out        io.Writer
	tool       string
	onTerminal bool
	stop       chan struct{}
	logging    sync.WaitGroup

	mutex       sync.Mutex
	activity    string
	done, total int
}

// NewProgress is for all the phases of one run, so that several short ones add up to a long run. It must be closed.
func NewProgress(stderr io.Writer, tool string) *Progress {
	p := &Progress{out: stderr, tool: tool, onTerminal: isTerminal(stderr), stop: make(chan struct{})}
	if !p.onTerminal {
		p.logging.Go(p.log)
	}
	return p
}

// Begin starts a phase, which shows as "auditing: 0 of 12 done". A total of 0 is one that is not known.
func (p *Progress) Begin(activity string, total int) {
	p.update(func() { p.activity, p.done, p.total = activity, 0, total })
}

// Advance counts one more as done.
func (p *Progress) Advance() { p.update(func() { p.done++ }) }

// Notify prints a message that stays, above the line of progress.
func (p *Progress) Notify(message string) {
	p.update(func() { Notify(p.out, p.tool, message) })
}

// Close removes the line. Nothing is written after it has returned.
func (p *Progress) Close() {
	close(p.stop)
	p.logging.Wait()
	p.Begin("", 0)
}

func (p *Progress) update(change func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.onTerminal {
		fmt.Fprint(p.out, eraseLine)
	}
	if change(); p.onTerminal {
		fmt.Fprint(p.out, p.line())
	}
}

func (p *Progress) line() string {
	switch {
	case p.total > 0:
		return fmt.Sprintf("%s: %d of %d done", p.activity, p.done, p.total)
	case p.done > 0:
		return fmt.Sprintf("%s: %d done", p.activity, p.done)
	}
	return p.activity
}

func (p *Progress) log() {
	ticker := time.NewTicker(logInterval)
	defer ticker.Stop()
	for start := time.Now(); ; {
		select {
		case <-p.stop:
			return
		case <-ticker.C:
			p.update(func() {
				Notify(p.out, p.tool, fmt.Sprintf("%s (%s so far)", p.line(), time.Since(start).Round(time.Second)))
			})
		}
	}
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

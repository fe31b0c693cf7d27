package overflowcli

import (
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"
)

// progress keeps one line up to date on a terminal, and writes nothing anywhere else.
type progress struct {
	mutex       sync.Mutex
	out         io.Writer
	done, total int
}

const eraseLine = "\r\x1b[K"

func newProgress(stderr io.Writer, total int) *progress {
	p := &progress{out: io.Discard, total: total}
	if file, isFile := stderr.(*os.File); isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.out = file
	}
	p.draw()
	return p
}

func (p *progress) advance() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done++
	p.draw()
}

func (p *progress) draw() {
	fmt.Fprintf(p.out, "%sauditing: %d of %d done", eraseLine, p.done, p.total)
}

func (p *progress) clear() { fmt.Fprint(p.out, eraseLine) }

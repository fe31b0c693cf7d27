package conformcli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// progress keeps one line up to date on a terminal, and is silent anywhere else.
type progress struct {
	out   io.Writer
	total int
}

func newProgress(stderr io.Writer, total int) progress {
	if file, isFile := stderr.(*os.File); !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		stderr = io.Discard
	}
	return progress{stderr, total}
}

func (p progress) show(done int) { fmt.Fprintf(p.out, "\r\x1b[Kplayed %d of %d", done, p.total) }
func (p progress) clear()        { fmt.Fprint(p.out, "\r\x1b[K") }

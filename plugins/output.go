package plugins

import (
	"bytes"
	"strings"
	"sync"
)

// maxLineLength bounds what is kept of a line, so that a plugin that floods its output costs no memory.
const maxLineLength = 500

// lineWriter passes on what is written to it, a line at a time. It truncates a long line without waiting for its end.
type lineWriter struct {
	handle  func(line string)
	partial []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for segment := range bytes.Lines(data) {
		if room := maxLineLength - len(w.partial); room > 0 {
			w.partial = append(w.partial, segment[:min(room, len(segment))]...)
			if len(w.partial) == maxLineLength {
				w.handle(strings.TrimSpace(string(w.partial)))
			}
		}
		if bytes.HasSuffix(segment, []byte("\n")) {
			w.flush()
		}
	}
	return len(data), nil
}

func (w *lineWriter) flush() {
	if len(w.partial) > 0 && len(w.partial) < maxLineLength {
		w.handle(strings.TrimSpace(string(w.partial)))
	}
	w.partial = w.partial[:0]
}

// lastErrorLine keeps the line of a plugin's standard error that best explains why it exited.
type lastErrorLine struct {
	mu   sync.Mutex
	line string
	// final is set once a Go program has said why it dies, since only stacks follow.
	final bool
}

func (w *lastErrorLine) note(line string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if line != "" && !w.final {
		w.line = line
		w.final = strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	}
}

func (w *lastErrorLine) String() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.line
}

package terminal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/creack/pty"
)

const (
	maxOutput = 4 << 20
	// A screen is at rest after this long with no output.
	restTime = 500 * time.Millisecond
	// maxClusterBytes is more than any emoji takes.
	maxClusterBytes = 64
	hangUpGrace     = 500 * time.Millisecond
)

// program is a command that runs in a pseudo-terminal.
type program struct {
	*screen
	command  *exec.Cmd
	terminal *os.File
	output   chan []byte
	exited   chan struct{}

	buffered []byte
	total    int
	// ended is set once all its output has been read.
	ended bool
}

func start(argv []string, columns, rows int) (*program, error) {
	p := &program{screen: newScreen(columns, rows), command: exec.Command(argv[0], argv[1:]...), output: make(chan []byte), exited: make(chan struct{})}
	p.command.Env = environment()
	var err error
	p.terminal, err = pty.StartWithSize(p.command, &pty.Winsize{Cols: uint16(columns), Rows: uint16(rows)})
	if errors.Is(err, pty.ErrUnsupported) {
		return nil, errors.New("this system has no pseudo-terminals: run the audit on Linux or macOS")
	} else if err != nil {
		return nil, fmt.Errorf("cannot run %s (%w): check the command", argv[0], errors.Unwrap(err))
	}
	go func() {
		_ = p.command.Wait() // ProcessState says how it ended.
		close(p.exited)
	}()
	go p.read()
	go p.forwardInput()
	return p, nil
}

// environment leaves the size to the terminal, as a shell does, and keeps the plugin's own token from the program.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "COLUMNS=") || strings.HasPrefix(entry, "LINES=") || strings.HasPrefix(entry, "KODER_PLUGIN") || strings.HasPrefix(entry, "PLUGIN_")
	})
	if os.Getenv("LANG")+os.Getenv("LC_ALL")+os.Getenv("LC_CTYPE") == "" {
		env = append(env, "LANG=C.UTF-8")
	}
	return append(env, "TERM=xterm-256color")
}

func (p *program) read() {
	defer close(p.output)
	for {
		chunk := make([]byte, 16<<10)
		count, err := p.terminal.Read(chunk)
		if err != nil {
			return
		}
		p.output <- chunk[:count]
	}
}

// forwardInput passes on keys, and the emulator's replies. The emulator would wait for ever on a program that reads none.
func (p *program) forwardInput() {
	replies := make(chan []byte, 1024)
	defer close(replies)
	go func() {
		for reply := range replies {
			_, _ = p.terminal.Write(reply)
		}
	}()
	for {
		reply := make([]byte, 256)
		count, err := p.Read(reply)
		if errors.Is(err, io.EOF) {
			return
		}
		select {
		case replies <- reply[:count]:
		default:
		}
	}
}

func (p *program) exceedsLimits() bool { return p.total > maxOutput || p.scrollbackFull() }

// watch draws output until the program ends or prints too much, the limit passes, or done says so at a pause. It reports
// whether the limit was not what stopped it.
func (p *program) watch(ctx context.Context, limit time.Duration, done func(quiet time.Duration) bool) (bool, error) {
	const tick = 25 * time.Millisecond
	// Quiet is counted in ticks, since time in which this process did not run says nothing of the program.
	var quiet time.Duration
	deadline, exited := time.Now().Add(limit), p.exited
	defer func() { p.buffered = p.feed(p.buffered, 0) }()
	for !p.ended && !p.exceedsLimits() {
		select {
		case <-ctx.Done():
			return false, ctx.Err()
		case chunk, open := <-p.output:
			p.buffered, p.total, p.ended, quiet = p.feed(append(p.buffered, chunk...), maxClusterBytes), p.total+len(chunk), !open, 0
		case <-exited:
			// Its last output may still be unread.
			exited, quiet = nil, 0
		case <-time.After(tick):
			p.buffered, quiet = p.feed(p.buffered, 0), quiet+tick
			// A child that it left behind may hold the terminal open.
			if p.ended = exited == nil && quiet > restTime; done(quiet) {
				return true, nil
			}
		}
		if time.Now().After(deadline) {
			return p.ended, nil
		}
	}
	return true, nil
}

func (p *program) hasExited() bool { return p.awaitExit(0) }

func (p *program) awaitExit(limit time.Duration) bool {
	select {
	case <-p.exited:
	case <-time.After(limit):
	}
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// stop hangs up, as closing a terminal's window does, and then kills what is left of the program and its children.
func (p *program) stop() {
	go func() {
		for range p.output { //nolint:revive // A program cannot exit while its output waits.
		}
	}()
	hangUp(p.command.Process)
	p.awaitExit(hangUpGrace)
	kill(p.command.Process)
	<-p.exited
	_ = p.terminal.Close()
	_ = p.Close()
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins"
)

// supervisor keeps one renderer running, and starts another when it has died or hung.
type supervisor struct {
	command  plugins.Command
	settings contract.Settings
	timeout  time.Duration

	mutex   sync.Mutex
	running *renderer
	// failure is kept, so that a renderer that cannot start is not waited for again by every target.
	failure error
}

type renderer struct {
	contract.Surface
	io.Closer
	info contract.Info
	// hung is set when we ended it ourselves, through no fault of the other targets that it was measuring.
	hung atomic.Bool
}

// leastStartTime keeps a short --timeout, which is meant for pages, from failing a cold browser.
const leastStartTime = 10 * time.Second

func (s *supervisor) current(ctx context.Context) (*renderer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.running == nil && s.failure == nil {
		s.running, s.failure = s.start(ctx)
	}
	return s.running, s.failure
}

func (s *supervisor) start(ctx context.Context) (*renderer, error) {
	limit := max(s.timeout, leastStartTime)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	process, err := plugins.Launch(ctx, s.command)
	if err != nil {
		return nil, err
	}
	info, err := process.Start(ctx, s.settings)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the renderer %s did not start within %s: check that it and its browser run on their own", s.command.Name, limit)
	}
	if err != nil {
		_ = process.Close()
		return nil, err
	}
	return &renderer{Surface: process, Closer: process, info: info}, nil
}

// discard ends a renderer. Many targets may report the same one.
func (s *supervisor) discard(failed *renderer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if failed != nil && s.running == failed {
		_ = failed.Close()
		s.running = nil
	}
}

func (s *supervisor) close() { s.discard(s.running) }

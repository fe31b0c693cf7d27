// Package supervisor keeps one renderer running, and starts another when it has died or hung.
package supervisor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins"
)

// Supervisor starts its renderer when it is first needed. It must be closed.
type Supervisor struct {
	Command  plugins.Command
	Settings contract.Settings
	// Timeout is that of each call on a page.
	Timeout time.Duration

	mutex   sync.Mutex
	running *Renderer
	// failure is kept, so that a renderer that cannot start is not waited for again by every target.
	failure error
}

// minStartTimeout keeps a short --timeout, which is meant for pages, from failing a cold browser.
const minStartTimeout = 10 * time.Second

// Current starts the renderer if it is not running.
func (s *Supervisor) Current(ctx context.Context) (*Renderer, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.running == nil && s.failure == nil {
		running, err := s.start(ctx)
		if err != nil && ctx.Err() != nil {
			// The caller gave up, which says nothing of the renderer.
			return nil, err
		}
		s.running, s.failure = running, err
	}
	return s.running, s.failure
}

// ForgetFailure lets a renderer that did not start be tried again.
func (s *Supervisor) ForgetFailure() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failure = nil
}

func (s *Supervisor) start(ctx context.Context) (*Renderer, error) {
	timeout := max(s.Timeout, minStartTimeout)
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	process, err := plugins.Launch(ctx, s.Command)
	if err != nil {
		return nil, err
	}
	info, err := process.Start(ctx, s.Settings)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the renderer %s did not start within %s: check that it and its browser run on their own", s.Command.Name, timeout)
	}
	if err != nil {
		_ = process.Close()
		return nil, err
	}
	return &Renderer{Surface: process, Info: info, process: process}, nil
}

// discard ends a renderer. Many targets may report the same one.
func (s *Supervisor) discard(failed *Renderer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if failed != nil && s.running == failed {
		_ = failed.process.Close()
		s.running = nil
	}
}

// Close ends the renderer.
func (s *Supervisor) Close() { s.discard(s.running) }

// Limit is context.WithTimeout, except that 0 sets no limit.
func Limit(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// Retry gives work one more try when the renderer dies under it. Work with a timeout of 0 bounds its own calls.
func Retry[T any](ctx context.Context, s *Supervisor, timeout time.Duration, work func(context.Context, *Renderer) (T, error)) (T, error) {
	for retried := false; ; {
		renderer, err := s.Current(ctx)
		if err != nil {
			return *new(T), err
		}
		limited, cancel := Limit(ctx, timeout)
		result, err := work(limited, renderer)
		cancel()
		switch {
		case err == nil || ctx.Err() != nil:
			return result, err
		case errors.Is(err, context.DeadlineExceeded):
			// A renderer that is working names the cause before the deadline.
			renderer.blamed.Store(true)
			s.discard(renderer)
			return result, fmt.Errorf("the renderer %s gave no answer within %s: raise --timeout if the page is merely heavy", renderer.Info.Name, cmp.Or(timeout, s.Timeout))
		case renderer.blamed.Load():
		case !errors.Is(err, contract.ErrCrashed):
			return result, err
		case renderer.blamed.Swap(true):
		case retried:
			s.discard(renderer)
			return result, fmt.Errorf("%w, and again when the target was retried", err)
		default:
			retried = true
		}
		s.discard(renderer)
	}
}

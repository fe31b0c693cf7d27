// Package conformance runs scenarios on renderers, checks what they draw, and compares them with each other.
package conformance

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/scenarios"
)

const (
	// DefaultTimeout bounds each call of a driver.
	DefaultTimeout = 10 * time.Second
	// minStartTimeout keeps a short timeout from failing a browser's cold start.
	minStartTimeout = 30 * time.Second
	// auditCalls is the timeout for the audit of one screen, as a multiple of a call's timeout.
	auditCalls = 12
	// maxCrashes is how many scenarios in a row may hang or crash a renderer before the rest are abandoned.
	maxCrashes = 3
)

// Unverified is what every report says of a renderer that has no surface.
const Unverified = "behaviour only, drawing unverified"

// Options describe one run.
type Options struct {
	Timeout time.Duration
	// Audit judges each screen, at Viewports or else at the renderer's usual viewports.
	Audit     bool
	Viewports []matrix.Viewport
	// Compared is set when the results go to Compare, which needs the stored rows behind each screen.
	Compared bool
	// Strict counts the failures of scenarios that are newer than the driver.
	Strict bool
	// UsersApps is set when the specs may be malformed, so that a refusal to mount one is not a bug in the renderer.
	UsersApps bool
}

// Runner runs many scenarios on one renderer.
type Runner struct {
	Options
	Name    string
	Support contract.Support
	// Draws is set when the renderer has a surface.
	Draws bool

	renderer Renderer
	// link is nil from a hang or crash until the next scenario.
	link    *Link
	surface *engine.MountedApp
	crashes int
	// givenUp is why no more scenarios are tried.
	givenUp error
	// judged holds the screens audited so far, by a digest of the app and of all that was observed and drawn.
	judged map[[sha256.Size]byte]engine.Judged
}

// Open connects to a renderer and asks what it supports. The runner must be closed.
func Open(ctx context.Context, renderer Renderer, options Options) (*Runner, error) {
	r := &Runner{Options: options, Name: renderer.Name, renderer: renderer, judged: map[[sha256.Size]byte]engine.Judged{}}
	return r, r.connect(ctx)
}

func (r *Runner) connect(ctx context.Context) error {
	starting, cancel := context.WithTimeout(ctx, max(r.Timeout, minStartTimeout))
	defer cancel()
	link, err := r.renderer.Connect(starting)
	if err != nil {
		return err
	}
	support, err := withTimeout(ctx, r.Timeout, "capabilities", link.Driver.Capabilities)
	if errors.Is(err, errors.ErrUnsupported) {
		err = errors.New("it has no conformance driver: see docs/extending/driver.md")
	} else if err == nil {
		err = checkSupport(support)
	}
	if err != nil {
		link.Close()
		return err
	}
	r.link, r.Support, r.Draws = link, support, link.Surface != nil
	if r.Draws {
		r.surface = engine.NewMountedApp(link.Surface, link.Info, r.Viewports)
	}
	return nil
}

// Driver is the renderer's own, for a caller that runs no scenarios.
func (r *Runner) Driver() contract.Driver { return r.link.Driver }

// Close disconnects from the renderer.
func (r *Runner) Close() {
	if r.link != nil {
		r.link.Close()
		r.link = nil
	}
}

// Run runs one scenario. A renderer that has hung or crashed is started again for the next.
func (r *Runner) Run(ctx context.Context, scenario scenarios.Scenario) Result {
	reason, err := whySkipped(scenario, r.Support)
	if reason != "" {
		return Result{Renderer: r.Name, Status: Skipped, Reason: reason}
	} else if err == nil {
		err = r.ready(ctx)
	}
	if err != nil {
		return Result{Renderer: r.Name, Status: Unjudged, Reason: err.Error()}
	}
	p := &scenarioRun{Runner: r, dispatch: driverwire.Dispatch(r.link.Driver)}
	result := p.run(ctx, scenario)
	result.isNewer = !r.Strict && scenario.Since > libraryVersion(r.Support)
	result.Advisory = result.isNewer && result.Status == Failed
	if r.crashes++; p.crashed {
		r.Close()
	} else {
		r.crashes = 0
	}
	return result
}

var errInterrupted = errors.New("the run was interrupted")

func (r *Runner) ready(ctx context.Context) error {
	switch {
	case ctx.Err() != nil:
		return errInterrupted
	case r.link != nil || r.givenUp != nil:
	case r.crashes >= maxCrashes:
		r.givenUp = fmt.Errorf("the renderer hung or crashed in %d scenarios in a row", maxCrashes)
	default:
		if err := r.connect(ctx); err != nil {
			r.givenUp = fmt.Errorf("the renderer could not be reached again: %w", err)
		}
	}
	return r.givenUp
}

// withTimeout gives up on work that passes its limit, even if the work ignores its context.
func withTimeout[T any](ctx context.Context, limit time.Duration, what string, work func(context.Context) (T, error)) (T, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if value := recover(); value != nil {
				o.err = driverwire.Errorf(driverwire.ErrBroken, "%s panicked: %v", what, value)
			}
			done <- o
		}()
		o.value, o.err = work(limited)
	}()
	select {
	case o := <-done:
		if !errors.Is(o.err, context.DeadlineExceeded) {
			return o.value, o.err
		}
	case <-limited.Done():
	}
	if ctx.Err() != nil {
		return *new(T), ctx.Err()
	}
	return *new(T), driverwire.Errorf(context.DeadlineExceeded, "%s gave no answer within %s", what, limit)
}

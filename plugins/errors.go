package plugins

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/koder-dev/koder-audit/contract"
)

const (
	// maxErrorLength bounds an error's text, which travels in a header.
	maxErrorLength = 16 << 10
	// exitGrace is how long a plugin that has dropped its connection gets to exit by itself.
	exitGrace = 2 * time.Second
	// deadlineMargin is how much sooner a renderer's deadline falls than the host's, so that its own error about what
	// took too long arrives in time.
	deadlineMargin = 100 * time.Millisecond
)

// sentinels are the errors that errors.Is finds on both sides of the wire, the most specific first.
var sentinels = []struct {
	code codes.Code
	err  error
}{
	{codes.Aborted, contract.ErrCrashed},
	{codes.DeadlineExceeded, context.DeadlineExceeded},
	{codes.Canceled, context.Canceled},
	{codes.Unimplemented, errors.ErrUnsupported},
}

// toStatus prepares a renderer's error for the wire.
func toStatus(err error) error {
	if err == nil {
		return nil
	}
	code := codes.Unknown
	for _, sentinel := range sentinels {
		if errors.Is(err, sentinel.err) {
			code = sentinel.code
			break
		}
	}
	return status.Errorf(code, "%.*s", maxErrorLength, err)
}

// remoteError has a message of its own, and wraps a sentinel.
type remoteError struct {
	message  string
	sentinel error
}

func (e *remoteError) Error() string { return e.message }
func (e *remoteError) Unwrap() error { return e.sentinel }

// callError turns the failure of a call into what the renderer itself returned, or says how the plugin ended.
func (r *Renderer) callError(ctx context.Context, method string, err error) error {
	code, message := status.Code(err), status.Convert(err).Message()
	if deadline, ok := ctx.Deadline(); ok && code == codes.DeadlineExceeded && time.Until(deadline) <= deadlineMargin {
		// Callers that get a deadline error expect to find ctx ended.
		<-ctx.Done()
	}
	switch {
	case ctx.Err() != nil && !isRendererTimeout(code, message):
		return r.unanswered(method, ctx.Err())
	case code == codes.Unavailable || r.Exited():
		return r.stopped(ctx)
	case code == codes.Unknown:
		return errors.New(oneLine(message))
	case code == codes.Unimplemented:
		message = fmt.Sprintf("renderer %q does not support %s: %s", r.name, method, message)
	}
	for _, sentinel := range sentinels {
		if code == sentinel.code {
			return &remoteError{oneLine(message), sentinel.err}
		}
	}
	return fmt.Errorf("renderer %q failed in %s: %s", r.name, method, oneLine(message))
}

// stopped ends a plugin that has lost its connection, since its sessions went with that, and says how it died.
func (r *Renderer) stopped(ctx context.Context) error {
	go r.process.stop(exitGrace)
	select {
	case <-r.process.exited:
	case <-ctx.Done():
	}
	ending := "it dropped the connection"
	if r.Exited() {
		ending = r.process.exitDescription()
	}
	return &remoteError{fmt.Sprintf("renderer %q stopped (%s)", r.name, ending), contract.ErrCrashed}
}

// isRendererTimeout tells a renderer's own timeout error from gRPC's, which says nothing new.
func isRendererTimeout(code codes.Code, message string) bool {
	return code == codes.DeadlineExceeded && message != context.DeadlineExceeded.Error() &&
		!strings.Contains(message, "RST_STREAM") && !strings.HasPrefix(message, "received context error")
}

func (r *Renderer) unanswered(method string, cause error) error {
	return fmt.Errorf("renderer %q did not finish %s: %w", r.name, method, cause)
}

func (r *Renderer) badAnswer(method string, cause error) error {
	return fmt.Errorf("renderer %q gave an answer to %s that cannot be used: %s", r.name, method, oneLine(cause.Error()))
}

func oneLine(message string) string {
	return strings.ReplaceAll(strings.TrimSpace(message), "\n", "; ")
}

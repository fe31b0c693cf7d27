package plugins

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/go-plugin"

	"github.com/koder-dev/koder-audit/contract"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/internal/protocol/wire"
)

// closeGrace is longer than the SDK's own limits on shutting down.
const closeGrace = 5 * time.Second

// Renderer is the host's end of a plugin process. It is safe for concurrent use, and checks every answer.
//
// Its sessions implement all of the contract's optional interfaces. A probe that the plugin lacks returns an
// error that wraps errors.ErrUnsupported. Once the process is gone, every call returns contract.ErrCrashed.
type Renderer struct {
	name    string
	process *process
	client  *plugin.Client
	surface pb.SurfaceClient
	driver  pb.DriverClient

	closeGrace time.Duration
	closeOnce  sync.Once
	closeErr   error
}

var _ contract.Surface = (*Renderer)(nil)

// Start readies the renderer and says what it can do.
func (r *Renderer) Start(ctx context.Context, settings contract.Settings) (contract.Info, error) {
	reply, err := r.surface.Start(ctx, &pb.StartRequest{Options: settings.Options})
	if err != nil {
		return contract.Info{}, r.callError(ctx, "Start", err)
	}
	return wire.DecodeInfo(reply), nil
}

// Open begins work on one target.
func (r *Renderer) Open(ctx context.Context, target contract.Target) (contract.Session, error) {
	reply, err := r.surface.Open(ctx, wire.EncodeTarget(target))
	if err != nil {
		return nil, r.callError(ctx, "Open", err)
	}
	return &remoteSession{renderer: r, id: reply.GetSession(), fresh: target.Fresh}, nil
}

// Exited reports whether the process has ended, for any reason.
func (r *Renderer) Exited() bool { return r.process.hasExited() }

// Close asks the process to exit, and kills it if it has not after five seconds. The error says that it did not
// shut down cleanly; either way it is gone. Further calls return the same.
func (r *Renderer) Close() error {
	r.closeOnce.Do(func() {
		defer r.client.Kill()
		switch {
		case r.Exited():
			// The call during which it exited has reported that.
		case !r.process.stop(r.closeGrace):
			r.closeErr = fmt.Errorf("renderer %q did not exit when asked, and was killed", r.name)
		case !r.process.cmd.ProcessState.Success():
			r.closeErr = fmt.Errorf("renderer %q did not shut down cleanly (%s)", r.name, r.process.exitDescription())
		}
	})
	return r.closeErr
}

package plugins

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"

	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

const (
	// launchTimeout covers the handshake only. A renderer does its slow work in Start.
	launchTimeout = 15 * time.Second
	// flowWindow lets a large tree cross without waiting for gRPC to widen its window.
	flowWindow = 4 << 20
	// maxTempDirLength leaves room for the socket's name within the 104 bytes that macOS allows its path.
	maxTempDirLength = 60
)

// Launch starts a renderer's process and connects to it. ctx bounds the launch, not the process.
// The caller calls Start next, and Close in the end.
func Launch(ctx context.Context, command Command) (*Renderer, error) {
	ctx, cancel := context.WithTimeout(ctx, launchTimeout)
	defer cancel()
	r := &Renderer{name: cmp.Or(command.Name, filepath.Base(command.Path)), closeGrace: closeGrace}
	secret := token(rand.Text())
	r.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		Plugins:          plugin.PluginSet{},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Logger:           hclog.NewNullLogger(),
		UnixSocketConfig: &plugin.UnixSocketConfig{TempDir: socketParent()},
		GRPCDialOptions: []grpc.DialOption{
			grpc.WithPerRPCCredentials(secret),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxMessage)),
			grpc.WithMaxHeaderListSize(8 * maxErrorLength),
			grpc.WithStaticStreamWindowSize(flowWindow),
			grpc.WithStaticConnWindowSize(flowWindow),
		},
		RunnerFunc: func(_ hclog.Logger, spec *exec.Cmd, socketDir string) (_ runner.Runner, err error) {
			r.process, err = startProcess(ctx, command, append(spec.Env, tokenVariable+"="+string(secret)), socketDir)
			return r.process, err
		},
	})
	if err := r.connect(ctx); err != nil {
		if r.process != nil {
			r.process.kill()
			r.client.Kill()
		}
		return nil, fmt.Errorf("renderer %q %w", r.name, err)
	}
	return r, nil
}

func (r *Renderer) connect(ctx context.Context) error {
	if _, err := r.client.Start(); err != nil {
		if pathErr, ok := errors.AsType[*os.PathError](err); ok && pathErr.Op != "fork/exec" {
			return fmt.Errorf("has no folder for its socket (%w): set TMPDIR to one that is writable", err)
		}
		return err
	}
	// Only the plugin's death interrupts go-plugin while it dials.
	cancelKill := context.AfterFunc(ctx, r.process.kill)
	protocol, err := r.client.Client()
	client, isGRPC := protocol.(*plugin.GRPCClient)
	connected := err == nil && isGRPC && becomesReady(ctx, client.Conn)
	switch {
	case !cancelKill():
		return fmt.Errorf("does not answer at the address in its handshake: %w", ctx.Err())
	case connected:
		r.surface, r.driver = pb.NewSurfaceClient(client.Conn), pb.NewDriverClient(client.Conn)
		return nil
	case r.process.stop(exitGrace):
		return fmt.Errorf("does not answer at the address in its handshake (%s)", r.process.exitDescription())
	}
	return errors.New("does not answer at the address in its handshake: it must listen before it prints that")
}

func becomesReady(ctx context.Context, conn *grpc.ClientConn) bool {
	for {
		conn.Connect()
		state := conn.GetState()
		if state == connectivity.Ready || state == connectivity.TransientFailure || !conn.WaitForStateChange(ctx, state) {
			return state == connectivity.Ready
		}
	}
}

func socketParent() string {
	if runtime.GOOS != "windows" && len(os.TempDir()) > maxTempDirLength {
		return "/tmp"
	}
	return os.TempDir()
}

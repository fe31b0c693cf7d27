package plugins

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// Limits on the steps of shutting down. With the host dead, nobody else would end a renderer that hangs.
const (
	sessionsGrace = time.Second
	surfaceGrace  = 3 * time.Second
)

// Serve offers a surface to the host that started this process. Call it from main, before printing anything.
// It does not return: when the host is done or has died, or on SIGTERM, it closes the open sessions, closes the
// surface if that is an io.Closer, and exits. Standard input belongs to Serve.
// A surface that is also a contract.Driver is offered as one.
func Serve(surface contract.Surface) {
	driver, _ := surface.(contract.Driver)
	serve(surface, driver)
}

func serve(surface contract.Surface, driver contract.Driver) {
	secret := token(os.Getenv(tokenVariable))
	if os.Getenv(handshake.MagicCookieKey) != handshake.MagicCookieValue || secret == "" {
		usage := "koder-overflow-audit --renderer %s TARGET"
		if driver != nil {
			usage = "koder-conformance run --renderer %s"
		}
		fmt.Fprintf(os.Stderr, "this is a renderer plugin, which the audit starts: run "+usage+"\n", os.Args[0])
		os.Exit(2)
	}
	// The programs that a renderer starts must not get the secret.
	_ = os.Unsetenv(tokenVariable)
	stderr, host := os.Stderr, os.Getppid()
	service := newService(surface)
	server := serveUntilStopped(&servicePlugin{service: service, driver: driver}, secret)
	err := shutDown(server, service)
	removeSocketDir()
	_ = tempdir.Remove(os.Getenv(tempdir.Variable))
	if err != nil {
		fmt.Fprintln(stderr, err)
	}
	signalOwnGroup(os.Getppid() != host)
	if err != nil || server == nil {
		os.Exit(1)
	}
	os.Exit(0)
}

// serveUntilStopped returns the server, still running, or nil if it could not listen and has printed why.
func serveUntilStopped(services *servicePlugin, secret token) *grpc.Server {
	stopped, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	// Caught and dropped: Ctrl-C is the host's to handle, and a write to a dead host must not cut the shutdown
	// short. A second SIGTERM must not either. Children would inherit signal.Ignore.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGPIPE, syscall.SIGTERM, syscall.SIGHUP)
	go func(stdin io.Reader) {
		_, _ = io.Copy(io.Discard, stdin)
		stop()
	}(os.Stdin)

	// go-plugin reroutes these through gRPC, where the last output before a crash would be lost.
	stdout, stderr := os.Stdout, os.Stderr
	restoreOutput := sync.OnceFunc(func() { os.Stdout, os.Stderr = stdout, stderr })
	authorize := func(ctx context.Context) error {
		restoreOutput()
		return secret.check(ctx)
	}
	listening := make(chan *grpc.Server, 1)
	go func() {
		plugin.Serve(&plugin.ServeConfig{
			HandshakeConfig: handshake,
			Plugins:         plugin.PluginSet{pluginName: services},
			Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error, Output: stderr, DisableTime: true}),
			GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
				server := grpc.NewServer(append(options, serverOptions(authorize)...)...)
				listening <- server
				return server
			},
		})
		close(listening)
		stop()
	}()
	server := <-listening
	<-stopped.Done()
	return server
}

func serverOptions(authorize func(context.Context) error) []grpc.ServerOption {
	return []grpc.ServerOption{
		grpc.MaxRecvMsgSize(maxMessage),
		grpc.UnaryInterceptor(func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
			if err := authorize(ctx); err != nil {
				return nil, err
			}
			return handle(ctx, request)
		}),
		grpc.StreamInterceptor(func(service any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, handle grpc.StreamHandler) error {
			if err := authorize(stream.Context()); err != nil {
				return err
			}
			return handle(service, stream)
		}),
	}
}

func shutDown(server *grpc.Server, service *service) error {
	// A session that is stuck is no reason to leave the surface open, whose closing will end it anyway.
	_ = within(sessionsGrace, func(ctx context.Context) error {
		if server != nil {
			server.Stop()
		}
		service.closeSessions(ctx)
		return nil
	})
	closer, ok := service.surface.(io.Closer)
	if !ok {
		return nil
	}
	return within(surfaceGrace, func(context.Context) error { return closer.Close() })
}

// within runs one step of shutting down, and gives up on it after the limit.
func within(limit time.Duration, step func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- recoverPanic(func() error { return step(ctx) }) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("closing took longer than %v", limit)
	}
}

// removeSocketDir does what a host that was killed cannot. It leaves anything that is not a socket.
func removeSocketDir() {
	dir := os.Getenv(plugin.EnvUnixSocketDir)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type() == os.ModeSocket {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = os.Remove(dir)
}

// servicePlugin is how go-plugin learns of the services. The host uses the connection directly.
type servicePlugin struct {
	plugin.NetRPCUnsupportedPlugin
	service *service
	// driver may be nil.
	driver contract.Driver
}

func (p *servicePlugin) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	pb.RegisterSurfaceServer(server, p.service)
	if p.driver != nil {
		pb.RegisterDriverServer(server, &driverService{service: p.service, dispatch: driverwire.Dispatch(p.driver)})
	}
	return nil
}

func (*servicePlugin) GRPCClient(context.Context, *plugin.GRPCBroker, *grpc.ClientConn) (any, error) {
	return nil, errors.ErrUnsupported
}

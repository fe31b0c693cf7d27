package conformcli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/internal/protocol/driverws"
)

type serveFlags struct {
	connectFlags
	renderer, listen string
	origins          []string
}

func serveCommand() *cobra.Command {
	var f serveFlags
	command := &cobra.Command{
		Use: "serve --renderer RENDERER [flags]", Short: "Offer a plugin's driver as JSON-RPC 2.0 on a loopback WebSocket", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return f.serve(command) },
	}
	set := command.Flags()
	set.SortFlags = false
	set.StringVar(&f.renderer, "renderer", "", "the `renderer`: "+builtInNames()+", or a plugin's name or path")
	set.StringVar(&f.listen, "listen", "127.0.0.1:0", "the loopback `address`; port 0 takes any that is free")
	set.StringSliceVar(&f.origins, "allow-origin", nil, "an `origin` whose web pages may connect, such as http://localhost:3000; repeatable")
	f.declare(set)
	return command
}

func (f *serveFlags) serve(command *cobra.Command) error {
	ctx := command.Context()
	for _, origin := range f.origins {
		if parsed, err := url.Parse(origin); err != nil || parsed.Host == "" || strings.Contains(origin, "*") || strings.Trim(parsed.Path, "/") != "" {
			return fmt.Errorf("--allow-origin %q is not an origin: write it as http://localhost:3000", origin)
		}
	}
	timeout, err := f.parseTimeout()
	if err != nil {
		return err
	}
	renderer, err := f.find(f.renderer)
	if err != nil {
		return err
	}
	listener, err := driverws.Listen(f.listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	runner, err := conformance.Open(ctx, renderer, conformance.Options{Timeout: timeout})
	if err != nil {
		return fmt.Errorf("%s: %w", renderer.Name, err)
	}
	defer runner.Close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	server := &http.Server{
		Handler: driverws.Handler(watched(runner.Driver(), stop), f.origins, timeout), ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(command.OutOrStdout(), "ws://%s\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	} else if cause := context.Cause(ctx); errors.Is(cause, contract.ErrCrashed) {
		return cause
	}
	return nil
}

// watched calls died when the renderer crashes, since there is then nothing left to serve.
func watched(driver contract.Driver, died func(error)) contract.Driver {
	dispatch := driverwire.Dispatch(driver)
	return driverwire.Call(func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
		result, err := dispatch(ctx, method, params)
		if errors.Is(err, contract.ErrCrashed) {
			died(err)
		}
		return result, err
	}).Driver()
}

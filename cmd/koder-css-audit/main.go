// Command koder-css-audit finds layout faults in stylesheets, without a browser.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/koder-dev/koder-audit/internal/cli/csscli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(csscli.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

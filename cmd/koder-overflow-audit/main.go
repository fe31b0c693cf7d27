// Command koder-overflow-audit finds layout bugs in web pages.
package main

import (
	"context"
	"os"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/overflowcli"
)

func main() { os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Standard(), overflowcli.Command)) }

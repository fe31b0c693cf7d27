// Command koder-css-audit finds layout bugs in stylesheets, without a browser.
package main

import (
	"context"
	"os"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/csscli"
)

func main() { os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Standard(), csscli.Command)) }

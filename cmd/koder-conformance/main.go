// Command koder-conformance holds renderers of declarative apps to the same behaviour, and to sound geometry.
package main

import (
	"context"
	"os"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/conformcli"
)

func main() { os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Standard(), conformcli.Command)) }

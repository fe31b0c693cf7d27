// Command koder-conformance holds renderers of declarative apps to the same behaviour, and to sound geometry.
package main

import (
	"os"

	"github.com/koder-dev/koder-audit/internal/cli/conformcli"
)

func main() { os.Exit(conformcli.Main(os.Args[1:], os.Stdout, os.Stderr)) }

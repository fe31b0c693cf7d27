// Command koder-overflow-audit finds layout faults in web pages.
package main

import (
	"os"

	"github.com/koder-dev/koder-audit/internal/cli/overflowcli"
)

func main() { os.Exit(overflowcli.Main(os.Args[1:], os.Stdout, os.Stderr)) }

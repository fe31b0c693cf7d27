package overflowcli

import "github.com/spf13/cobra"

func scaffoldCommands() []*cobra.Command { return nil }

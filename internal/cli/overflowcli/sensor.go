package overflowcli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// printSensorCommand gives the npm package the script that must run before a page's own.
func printSensorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "print-sensor", Hidden: true, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := io.WriteString(command.OutOrStdout(), inpage.Sensor)
			return err
		},
	}
}

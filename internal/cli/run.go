// Package cli is what the three commands share: their start-up, their progress meter and their common flags.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// Streams are those of the process, or of a test.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Standard is the process's own.
func Standard() Streams { return Streams{os.Stdin, os.Stdout, os.Stderr} }

// lineBreaks are in some of cobra's errors.
var lineBreaks = regexp.MustCompile(`\s*\n\s*`)

// Run runs the command that build makes, and returns the exit code that it has set. An error is printed as one line, and
// gives 2. The first interrupt ends the command's context, so that it can write its report so far.
func Run(ctx context.Context, args []string, streams Streams, build func(exitCode *int) *cobra.Command) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	limitGarbage()
	exitCode := report.ExitClean
	root := build(&exitCode)
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.HiddenDefaultCmd = true, true, true
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w: see %s --help", err, command.CommandPath())
	})
	// Cobra reads the process's own arguments when given nil.
	root.SetArgs(append([]string{}, args...))
	root.SetIn(streams.In)
	root.SetOut(streams.Out)
	root.SetErr(streams.Err)
	if err := root.ExecuteContext(ctx); err != nil {
		Notify(streams.Err, root.Name(), lineBreaks.ReplaceAllString(strings.TrimSpace(err.Error()), " "))
		return report.ExitTrouble
	}
	return exitCode
}

// Notify prints one line on standard error, in the name of the command.
func Notify(stderr io.Writer, tool, line string) {
	// Nothing is left to do when standard error itself fails; the exit code still tells.
	_, _ = fmt.Fprintln(stderr, display.Line(strings.TrimPrefix(tool+": "+line, ": ")))
}

// ParseDuration reads a flag such as --timeout, in any letter case. A bare number is in seconds.
func ParseDuration(text string) (time.Duration, error) {
	written := strings.ToLower(strings.TrimSpace(text))
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	return time.ParseDuration(written)
}

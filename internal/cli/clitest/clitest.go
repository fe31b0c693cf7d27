// Package clitest lets a test binary stand in for koder-overflow-audit and for its renderer, so that tests drive
// real processes with the race detector on in all of them.
package clitest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/overflowcli"
	"github.com/koder-dev/koder-audit/internal/report"
)

const actAsCommand = "KODER_TEST_AS_COMMAND"

// Main is a TestMain.
func Main(m *testing.M) { MainThen(m, func() {}) }

// MainThen is a TestMain with something to do after the tests.
func MainThen(m *testing.M, cleanUp func()) {
	if os.Getenv(actAsCommand) != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Standard(), overflowcli.Command))
	}
	code := m.Run()
	cleanUp()
	os.Exit(code)
}

// Process is the command, not yet started.
type Process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

// Command prepares the command with the given arguments.
func Command(args ...string) *Process {
	self, _ := os.Executable()
	p := &Process{Cmd: exec.Command(self, args...)}
	// The race detector would otherwise pause for a second at each exit.
	p.Env = append(os.Environ(), actAsCommand+"=1", "GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0 halt_on_error=1")
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	return p
}

// Result is what a run of the command left. Report is filled if its output was JSON.
type Result struct {
	report.Report
	Code           int
	Stdout, Stderr string
}

// incidentalLine is left out of a Result, since only the machine's speed or the user decides whether there is one.
var incidentalLine = regexp.MustCompile(`(?m)^.* (?:\(\w+ so far\)|has no sandbox when root .*)\n`)

// Finish starts the process if need be, and waits for it.
func (p *Process) Finish() Result {
	if p.Process == nil {
		if err := p.Start(); err != nil {
			return Result{Code: -1, Stderr: err.Error()}
		}
	}
	_ = p.Wait()
	result := Result{Code: p.ProcessState.ExitCode(), Stdout: p.stdout.String(), Stderr: incidentalLine.ReplaceAllString(p.stderr.String(), "")}
	_ = json.Unmarshal(p.stdout.Bytes(), &result.Report)
	return result
}

// Audit runs the command with a JSON report. It tries no fixes unless it is given a --fix-budget, since most tests have
// pages that are full of faults on purpose.
func Audit(args ...string) Result {
	if !slices.Contains(args, "--fix-budget") && !slices.Contains(args, "merge") {
		args = append(slices.Clip(args), "--fix-budget", "0")
	}
	return Command(append(args, "--format", "json")...).Finish()
}

// RunIn runs the command in a folder with a JSON report, and ends the test unless it exits with the wanted code.
func RunIn(t *testing.T, folder string, want int, args string) Result {
	t.Helper()
	command := Command(strings.Fields(args + " --format json --timeout 3m")...)
	command.Dir = folder
	result := command.Finish()
	if result.Code != want {
		t.Fatalf("%s: exit %d, want %d: %s%s", args, result.Code, want, result.Stdout, result.Stderr)
	}
	return result
}

// Cells names the cells of a finding, as "phone-360", "phone-360/notch" or "phone-360×2".
func Cells(finding report.Finding) (names []string) {
	for _, cell := range finding.Cells {
		name := strings.TrimSuffix(cell.Viewport+"/"+cell.Chrome, "/none")
		if cell.TextScale != 0 {
			name += fmt.Sprint("×", cell.TextScale)
		}
		names = append(names, name)
	}
	return names
}

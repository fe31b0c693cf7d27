//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
)

const asCommand = "KODER_CSS_AUDIT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	m.Run()
}

func TestASignalWritesTheReportSoFar(t *testing.T) {
	sheet := filepath.Join(t.TempDir(), "drawer.css")
	if err := os.WriteFile(sheet, []byte(".drawer { height: 100vh }"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		var stdout bytes.Buffer
		command := exec.CommandContext(t.Context(), os.Args[0], "static-vh", "--format", "json", sheet, "-")
		command.Env, command.Stdout = append(os.Environ(), asCommand+"=1"), &stdout
		stdin, err := command.StdinPipe()
		if err == nil {
			err = command.Start()
		}
		if err == nil {
			// A write larger than the pipe ends only once the command has got as far as reading it.
			_, err = stdin.Write(bytes.Repeat([]byte(" "), 2<<20))
		}
		if err == nil {
			err = command.Process.Signal(signal)
		}
		if err != nil {
			t.Fatal(err)
		}
		if err := command.Wait(); command.ProcessState.ExitCode() != report.ExitTrouble {
			t.Errorf("%v: ended with %v, want exit code 2", signal, err)
		}
		var got report.Report
		if err := json.Unmarshal(stdout.Bytes(), &got); err != nil || !got.Incomplete || len(got.Findings) != 1 || len(got.Targets) != 1 {
			t.Errorf("%v: want one finding in an incomplete report, got %v:\n%s", signal, err, &stdout)
		}
	}
}

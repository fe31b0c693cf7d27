package conformcli_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli"
	"github.com/koder-dev/koder-audit/internal/cli/conformcli"
	"github.com/koder-dev/koder-audit/internal/conformance/conformreport"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
)

const actAsCommand = "KODER_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	switch bug, isPlugin := strings.CutPrefix(filepath.Base(os.Args[0]), "koder-renderer-"); {
	case bug == "driverless":
		plugins.Serve(struct{ contract.Surface }{terminal.New()})
	case isPlugin:
		plugins.ServeDriver(buggy{terminal.New(), bug})
	case os.Getenv(actAsCommand) != "":
		os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Standard(), conformcli.Command))
	}
	m.Run()
}

// buggy is a driver with no surface. The name that it is started under selects its bug.
type buggy struct {
	contract.Driver
	bug string
}

func (f buggy) Capabilities(ctx context.Context) (contract.Support, error) {
	if f.bug == "old" {
		return contract.Support{Tags: contract.Tags(), SpecVersion: "^1.0.0"}, nil
	}
	return f.Driver.Capabilities(ctx)
}

func (f buggy) LastMessage(ctx context.Context) (*contract.Message, error) {
	message, err := f.Driver.LastMessage(ctx)
	if message != nil && (f.bug == "loud" || f.bug == "old") {
		message.Text = "<script>\x1b[2J" + message.Text
	}
	return message, err
}

func (f buggy) ClickButton(ctx context.Context, label string, occurrence int) error {
	switch f.bug {
	case "dying":
		os.Exit(3)
	case "panicking":
		panic("oh")
	}
	return f.Driver.ClickButton(ctx, label, occurrence)
}

func plugin(t *testing.T, bug string) string {
	t.Helper()
	self, _ := os.Executable()
	path := filepath.Join(t.TempDir(), "koder-renderer-"+bug)
	if err := os.Symlink(self, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func command(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	process := exec.Command(self, args...)
	// The race detector would otherwise pause for a second at each exit.
	process.Env = append(os.Environ(), actAsCommand+"=1", "GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0 halt_on_error=1")
	return process
}

type outcome struct {
	conformreport.Report
	stdout, stderr string
}

// run checks the exit code, and that each text is on standard output or error.
func run(t *testing.T, args []string, code int, texts ...string) (o outcome) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := command(args...)
	process.Stdout, process.Stderr = &stdout, &stderr
	_ = process.Run()
	o.stdout, o.stderr = stdout.String(), stderr.String()
	_ = json.Unmarshal(stdout.Bytes(), &o.Report)
	if got := process.ProcessState.ExitCode(); got != code {
		t.Fatalf("%q: exit %d, want %d\n%s%s", args, got, code, o.stdout, o.stderr)
	}
	wantIn(t, o.stdout+o.stderr, texts...)
	return o
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

// listening starts a server, and returns the address that it prints.
func listening(t *testing.T, server *exec.Cmd) string {
	t.Helper()
	server.Stderr = os.Stderr
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("%s printed no address; the Node example needs make node_modules", server.Args)
	}
	return strings.TrimSpace(address)
}

package plugins

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/plugins/internal/tempdir"
)

// logVariable, when set, shows what plugins write to standard error.
const logVariable = "KODER_PLUGIN_LOG"

// pipeGrace is how long a dead plugin's children may keep its output open.
const pipeGrace = 250 * time.Millisecond

// process is a running plugin, as a go-plugin runner. The stock runner would hand the plugin the user's terminal
// as standard input, and would miss its death for as long as a child of it held its output open.
type process struct {
	cmd *exec.Cmd
	// stdin is the plugin's standard input. The system closes it however the host dies.
	stdin         io.Closer
	handshake     string
	lastErrorLine lastErrorLine
	exited        chan struct{}
}

// startProcess returns once the plugin has printed a valid handshake. Its errors follow the renderer's name.
func startProcess(ctx context.Context, command Command, env []string, socketDir string) (*process, error) {
	p := &process{cmd: exec.Command(command.Path, command.Args...), exited: make(chan struct{})}
	firstLine := make(chan string, 1)
	var once sync.Once
	stdout := &lineWriter{handle: func(line string) { once.Do(func() { firstLine <- line }) }}
	stderr := &lineWriter{handle: p.lastErrorLine.note}
	temporary := tempdir.NewRoot()
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(env, tempdir.Variable+"="+temporary), stdout, stderr
	if os.Getenv(logVariable) != "" {
		p.cmd.Stderr = io.MultiWriter(stderr, os.Stderr)
	}
	p.cmd.SysProcAttr, p.cmd.WaitDelay = ownGroup(), pipeGrace

	var err error
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		_ = os.RemoveAll(socketDir)
		return nil, whyNotRunnable(command.Path, err)
	}
	go func() {
		_ = p.cmd.Wait() // ProcessState says how it ended.
		stdout.flush()
		stderr.flush()
		killGroup(p.cmd.Process)
		_ = os.RemoveAll(socketDir)
		_ = tempdir.Remove(temporary)
		close(p.exited)
	}()
	if err := p.awaitHandshake(ctx, firstLine); err != nil {
		p.kill()
		return nil, err
	}
	return p, nil
}

func (p *process) awaitHandshake(ctx context.Context, firstLine <-chan string) error {
	select {
	case p.handshake = <-firstLine:
	case <-p.exited:
		if len(firstLine) == 0 {
			return fmt.Errorf("ended before its handshake (%s): %s", p.exitDescription(), checkTheProgram)
		}
		p.handshake = <-firstLine
	case <-ctx.Done():
		return fmt.Errorf("printed no handshake (%w): %s", ctx.Err(), checkTheProgram)
	}
	return checkHandshake(p.handshake)
}

// exitDescription gives the exit status of a process that has exited, and its last error line.
func (p *process) exitDescription() string {
	if words := p.lastErrorLine.String(); words != "" {
		return fmt.Sprintf("%s, after printing %.200q", p.cmd.ProcessState, words)
	}
	return p.cmd.ProcessState.String()
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// stop asks the plugin to exit, and kills it if it has not within grace. It reports whether asking was enough.
func (p *process) stop(grace time.Duration) bool {
	_ = p.stdin.Close()
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		p.kill()
		return false
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// The rest is go-plugin's runner.Runner.

func (p *process) Start(context.Context) error     { return nil }
func (p *process) Diagnose(context.Context) string { return "" }
func (p *process) Name() string                    { return p.cmd.Path }
func (p *process) ID() string                      { return strconv.Itoa(p.cmd.Process.Pid) }
func (p *process) Stdout() io.ReadCloser           { return io.NopCloser(strings.NewReader(p.handshake)) }
func (p *process) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (p *process) Wait(context.Context) error {
	<-p.exited
	return nil
}

func (p *process) Kill(context.Context) error {
	p.kill()
	return nil
}

func (p *process) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (p *process) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

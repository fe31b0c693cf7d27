package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

const (
	pollInterval = 20 * time.Millisecond
	// termGrace lets a program remove its sockets and locks.
	termGrace = 300 * time.Millisecond
)

// process is a child process. It stays in the plugin's process group, which ends with the run.
type process struct {
	command *exec.Cmd
	// log is a file, since a pipe would be held open by the program's children.
	log   string
	ended chan struct{}
}

func startProcess(folder string, environment []string, path string, args ...string) (*process, error) {
	log, err := os.Create(filepath.Join(folder, filepath.Base(path)+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{command: exec.Command(path, args...), log: log.Name(), ended: make(chan struct{})}
	p.command.Env, p.command.SysProcAttr = append(os.Environ(), environment...), diesWithParent()
	p.command.Stdout, p.command.Stderr = log, log
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait()
		close(p.ended)
	}()
	return p, nil
}

// await polls until the program is ready. If it exits first, the error is its last line of output.
func (p *process) await(ctx context.Context, ready func() bool) error {
	for !ready() {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-p.ended:
			output, _ := os.ReadFile(p.log)
			if lines := strings.Split(strings.TrimSpace(string(output)), "\n"); lines[0] != "" {
				return fmt.Errorf("%.200s", lines[len(lines)-1])
			}
			return errors.New(p.command.ProcessState.String())
		case <-time.After(pollInterval):
		}
	}
	return nil
}

// awaitOutput gives the pattern's first group once the program has printed it.
func (p *process) awaitOutput(ctx context.Context, pattern *regexp.Regexp) (found string, err error) {
	err = p.await(ctx, func() bool {
		output, _ := os.ReadFile(p.log)
		if match := pattern.FindSubmatch(output); match != nil {
			found = string(match[1])
		}
		return found != ""
	})
	return found, err
}

// stop may be called on nil.
func (p *process) stop() {
	if p == nil {
		return
	}
	_ = p.command.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(termGrace):
		_ = p.command.Process.Kill()
		<-p.ended
	}
}

func findProgram(candidates ...string) (string, bool) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, true
		}
	}
	return "", false
}

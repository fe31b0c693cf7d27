//go:build unix

package plugins

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// awaitEnd takes a zombie for ended, since a container may have nothing that reaps orphans.
func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	eventually(t, fmt.Sprintf("process %d ends", pid), func() bool {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return syscall.Kill(pid, 0) != nil || bytes.Contains(stat, []byte(") Z "))
	})
}

type runningHost struct {
	*exec.Cmd
	output        *bufio.Reader
	journal, temp string
	plugin, child int
}

func startHost(t *testing.T, onClose string) runningHost {
	t.Helper()
	// t.TempDir is too long a path for a socket.
	host := runningHost{journal: filepath.Join(t.TempDir(), "journal"), temp: orPanic(os.MkdirTemp("", ""))}
	host.Cmd = exec.CommandContext(t.Context(), self().Path, "host", host.journal, onClose)
	host.Env, host.SysProcAttr = append(os.Environ(), "TMPDIR="+host.temp), ownGroup()
	host.output = bufio.NewReader(orPanic(host.StdoutPipe()))
	must(t, host.Start())
	t.Cleanup(func() {
		_ = host.Wait()
		_ = os.RemoveAll(host.temp)
	})
	_, err := fmt.Fscanln(host.output, &host.plugin, &host.child)
	must(t, err)
	return host
}

func TestNothingOutlivesAKilledHost(t *testing.T) {
	t.Parallel()
	for onClose, want := range map[string]string{"return": "session closed\nsurface closed\n", "hang": "session closed\n"} {
		host := startHost(t, onClose)
		must(t, host.Process.Kill())
		awaitEnd(t, host.plugin)
		awaitEnd(t, host.child)
		if got, left := journal(host.journal), orPanic(os.ReadDir(host.temp)); got != want || len(left) > 0 {
			t.Errorf("the plugin recorded %q, want %q; it left %v", got, want, left)
		}
	}
}

func TestCtrlCLeavesThePluginToItsHost(t *testing.T) {
	host := startHost(t, "return")
	if group := orPanic(syscall.Getpgid(host.child)); group != host.plugin {
		t.Errorf("the plugin's child is in group %d, want the plugin's own", group)
	}
	must(t, syscall.Kill(host.plugin, syscall.SIGINT))
	must(t, syscall.Kill(-host.Process.Pid, syscall.SIGINT))
	if outcome, _ := host.output.ReadString('\n'); strings.TrimSpace(outcome) != "<nil>" {
		t.Errorf("measuring and closing after Ctrl-C gave %q", outcome)
	}
	awaitEnd(t, host.child)
}

func TestChildrenEndWithASignalledPlugin(t *testing.T) {
	for signal, want := range map[syscall.Signal]string{syscall.SIGKILL: "", syscall.SIGTERM: "surface closed\n"} {
		path := filepath.Join(t.TempDir(), "journal")
		renderer, info := start(t, map[string]string{"start": "child", "journal": path})
		must(t, renderer.process.cmd.Process.Signal(signal))
		awaitEnd(t, orPanic(strconv.Atoi(info.Version)))
		eventually(t, "the host notices", renderer.Exited)
		if got := journal(path); got != want {
			t.Errorf("on %v the plugin recorded %q, want %q", signal, got, want)
		}
	}
}

func TestCloseEndsAFrozenPluginAndItsChildren(t *testing.T) {
	renderer, info := start(t, map[string]string{"start": "child"})
	renderer.closeGrace = 50 * time.Millisecond
	must(t, renderer.process.cmd.Process.Signal(syscall.SIGSTOP))
	var err error
	eventually(t, "it stops answering", func() bool {
		_, err = renderer.Open(shortly(t, 50*time.Millisecond), contract.Target{})
		return err != nil
	})
	wantError(t, err, "did not finish Open", context.DeadlineExceeded)
	wantError(t, renderer.Close(), "did not exit when asked, and was killed", nil)
	awaitEnd(t, renderer.process.cmd.Process.Pid)
	awaitEnd(t, orPanic(strconv.Atoi(info.Version)))
}

package overflowcli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

// descendants maps the id of each process below one to its command line.
func descendants(pid int) map[int]string {
	found := map[int]string{}
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", child))
			found[child] = string(line)
			for id, line := range descendants(child) {
				found[id] = line
			}
		}
	}
	return found
}

func expectAllToEnd(t *testing.T, processes map[int]string) {
	t.Helper()
	if len(processes) < 3 {
		t.Fatalf("expected a plugin and a browser among %v", processes)
	}
	deadline := time.Now().Add(2 * time.Minute)
	for pid, name := range processes {
		// A process that has ended and is not yet reaped has no command line.
		for line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); len(line) > 0; line, _ = os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) {
			if time.Now().After(deadline) {
				t.Fatalf("process %d is still running: %.80s", pid, name)
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
}

// startStalled audits two pages in turn, and returns while the first request for the second one's image is held up.
func startStalled(t *testing.T, flags ...string) (command *clitest.Process, site string) {
	t.Helper()
	stalled := make(chan struct{})
	var once sync.Once
	site = serve(t, map[string]http.HandlerFunc{
		"/first": pageHandler(tooWide), "/second": pageHandler(tooWide + `<img src="/image">`),
		"/image": func(_ http.ResponseWriter, r *http.Request) {
			first := false
			if once.Do(func() { first = true }); first {
				close(stalled)
				<-r.Context().Done()
			}
		},
	})
	command = clitest.Command(append(flags, site+"/first", site+"/second", "--jobs", "1", "--timeout", "5m", "--viewport", "phone-360", "--format", "json")...)
	command.Env = append(command.Env, "TMPDIR="+shortTempDir(t))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	select {
	case <-stalled:
	case <-time.After(3 * time.Minute):
		t.Fatal("the second page was never loaded")
	}
	return command, site
}

// shortTempDir leaves room in the path for the name of a socket.
func shortTempDir(t *testing.T) string {
	folder, err := os.MkdirTemp("", "k")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

func TestASignalWritesTheReportSoFarAndLeavesNothingRunning(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		output := writeFile(t, filepath.Join(t.TempDir(), "report.json"), "the last report")
		command, site := startStalled(t, "--output", output)
		processes := descendants(command.Process.Pid)
		if err := command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		result := command.Finish()
		expectAllToEnd(t, processes)
		expectNoTemporaryFiles(t, command)
		written, _ := os.ReadFile(output)
		if signal == syscall.SIGKILL {
			if string(written) != "the last report" {
				t.Errorf("the last report was spoilt: %q", written)
			}
			continue
		}
		if err := json.Unmarshal(written, &result.Report); err != nil || !result.Incomplete || result.Code != report.ExitTrouble || !foundTooWide(result, site+"/first") {
			t.Errorf("%s: exit %d, %v: %s%s", signal, result.Code, err, written, result.Stderr)
		}
	}
}

func expectNoTemporaryFiles(t *testing.T, command *clitest.Process) {
	t.Helper()
	if left, err := os.ReadDir(strings.TrimPrefix(command.Env[len(command.Env)-1], "TMPDIR=")); len(left) > 0 || err != nil {
		t.Errorf("%v are left: %v", left, err)
	}
}

func isTab(commandLine string) bool { return strings.Contains(commandLine, "--type=renderer") }

func killAll(t *testing.T, processes map[int]string, chosen func(commandLine string) bool) {
	t.Helper()
	killed := 0
	for pid, line := range processes {
		if chosen(line) && syscall.Kill(pid, syscall.SIGKILL) == nil {
			killed++
		}
	}
	if killed == 0 {
		t.Errorf("nothing to kill among %v", processes)
	}
}

func TestAPageIsRetriedWhenThePluginTheBrowserOrItsTabIsKilled(t *testing.T) {
	for victim, chosen := range map[string]func(string) bool{
		"tab":    isTab,
		"plugin": func(line string) bool { return strings.Contains(line, "serve-chromium") },
		"browser": func(line string) bool {
			return strings.Contains(line, "--user-data-dir") && !strings.Contains(line, "--type=")
		},
	} {
		command, site := startStalled(t)
		processes := descendants(command.Process.Pid)
		killAll(t, processes, chosen)
		if result := command.Finish(); !foundTooWide(result, site+"/first") || !foundTooWide(result, site+"/second") || result.Code != report.ExitFindings {
			t.Errorf("%s: exit %d: %s%s", victim, result.Code, result.Stdout, result.Stderr)
		}
		expectAllToEnd(t, processes)
		expectNoTemporaryFiles(t, command)
	}
}

func TestATabThatKeepsCrashingIsNamed(t *testing.T) {
	var running atomic.Pointer[clitest.Process]
	var crashes atomic.Int32
	site := serve(t, map[string]http.HandlerFunc{
		"/fatal": pageHandler(`<img src="/crash">`),
		"/crash": func(_ http.ResponseWriter, r *http.Request) {
			crashes.Add(1)
			killAll(t, descendants(running.Load().Process.Pid), isTab)
			<-r.Context().Done()
		},
	})
	command := clitest.Command(site+"/fatal", "--jobs", "1", "--viewport", "desktop-1280", "--format", "json")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	running.Store(command)
	result := command.Finish()
	if message := failureOf(result, site+"/fatal"); !strings.Contains(message, "tab crashed") || !strings.Contains(message, "again") || crashes.Load() < 2 {
		t.Errorf("after %d crashes: %s", crashes.Load(), result.Stderr)
	}
}
